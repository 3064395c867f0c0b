package io.github.gluesmith.rows.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.sql.Filter;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanStabilityTest {

    private static final AtomicInteger CALL_COUNT = new AtomicInteger();

    /** A user's transform whose fault is true only on the first call. */
    private static final class RejectFirstCall extends GlueTransform<DynamicFrame> {

        private static final Argument<DynamicFrame> FRAME = Argument.required("frame", DynamicFrame.TYPE, "The rows.");

        RejectFirstCall() {
            super(Signature.of("Rejects one row.", DynamicFrame.class, "The other rows.")
                    .taking(FRAME));
        }

        @Override
        protected DynamicFrame run(Step step) {
            UDF1<Long, Boolean> isFirstCall = id -> CALL_COUNT.getAndIncrement() == 0;
            ComputedRejects rejects = step.rejects(
                    step.get(FRAME).rows(),
                    ComputedRejects.fault(
                            udf(isFirstCall, DataTypes.BooleanType).apply(col("id")), lit("id"), lit("Timeout.")));
            return step.result(rejects.good(), rejects);
        }
    }

    private final SparkSession spark = TestSpark.session();

    private boolean isStable(Dataset<Row> data) {
        return Plans.repeat(data) != Plans.Repeat.UNSTABLE;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT current_timestamp())",
                "(SELECT max(id) FROM (SELECT id FROM range(9) LIMIT 2))",
                "curdate()",
                "unix_timestamp()",
                "CAST('now' AS TIMESTAMP)",
                "uuid()",
                "aes_encrypt('a', '0123456789abcdef')",
                "mode(id)",
                "first(id)",
                "sum(id / 3)",
                "lag(id) OVER (ORDER BY id % 2)",
                "row_number() OVER (ORDER BY id % 2)",
                "sum(id) OVER (ORDER BY id % 2 ROWS 1 PRECEDING)",
                "transform(array(id), x -> x + rand())"
            })
    void rejectsWhatDependsOnTheClockChanceOrRowOrder(String value) {
        assertThat(isStable(spark.sql("SELECT " + value + " FROM range(9)"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(DISTINCT id), sum(id), max(id / 3)",
                "avg(id)",
                "count_if(id > 1)",
                "median(id)",
                "sum(id * 1.5)",
                "rank() OVER (ORDER BY id), sum(id) OVER (ORDER BY id), max(id) OVER (PARTITION BY id % 2)",
                "nvl(id, 1), nullif(id, 2), id BETWEEN 1 AND 2, to_date('2027-01-01'), left('ab', 1), try_cast(id AS INT)",
                "to_json(struct(id)), from_json('{}', 'a INT'), get_json_object('{}', '$.a'), sha2('a', 256), base64('a')",
                "transform(array(id), x -> x + 1), explode(array(1)), url_encode('a'), encode('a', 'UTF-8'), lower('A')",
                "id IN (SELECT 1), (SELECT max(id) FROM range(3)), extract(YEAR FROM DATE '2027-01-01'), unix_timestamp('1')"
            })
    void acceptsPureFunctionsAndOrderIndependentAggregates(String values) {
        assertThat(isStable(spark.sql("SELECT " + values + " FROM range(9)"))).isTrue();
    }

    @Test
    void rejectsUserCodeUnlessItIsDeclaredPureOrCheckpointed() {
        Dataset<Row> ids = spark.range(3).toDF();
        UserDefinedFunction function = udf((UDF1<Object, String>) String::valueOf, DataTypes.StringType);
        UserDefinedFunction pure = ComputedRejects.once(function);

        assertThat(List.of(
                        ids.select(function.apply(col("id"))),
                        ids.select(pure.apply(rand())),
                        ids.filter((FilterFunction<Row>) row -> true),
                        spark.createDataFrame(ids.javaRDD(), ids.schema())))
                .noneMatch(this::isStable);
        assertThat(List.of(ids.select(pure.apply(col("id"))), ids.select(rand()).localCheckpoint(false)))
                .allMatch(this::isStable);
    }

    @Test
    void splitsTheRandomValuesOfAJavaMapIntoDisjointFrames() {
        DynamicFrame tokens = DynamicFrame.fromDF(spark.range(200).toDF())
                .map(
                        row -> RowFactory.create(
                                row.getLong(0), UUID.randomUUID().toString()),
                        StructType.fromDDL("id BIGINT, token STRING"));

        assertThat(tokens.splitRows(Map.of("token", Map.of("<", "8"))).values().stream()
                        .flatMap(frame -> frame.toDF().collectAsList().stream())
                        .map(row -> row.getLong(0)))
                .hasSize(200)
                .doesNotHaveDuplicates();
    }

    @Test
    void evaluatesTheFaultOfAnOwnTransformOnce() {
        CALL_COUNT.set(0);
        DynamicFrame kept = new RejectFirstCall().apply(Map.of("frame", spark.range(3)));

        assertThat(kept.rows().data().collectAsList()).hasSize(2).allMatch(row -> row.size() == 1);
        assertThat(kept.errorsCount()).isEqualTo(1);
    }

    @Test
    void reportsTheErrorOfAFunctionThatThrowsOnlyOnce() {
        CALL_COUNT.set(0);
        DynamicFrame kept = Filter.apply(
                DynamicFrame.fromDF(spark.range(3).toDF()),
                row -> {
                    if (CALL_COUNT.getAndIncrement() == 0) {
                        throw new IllegalStateException("timeout");
                    }
                    return true;
                },
                TransformOptions.DEFAULTS.withStageThreshold(-1));

        assertThat(kept.count()).isEqualTo(2);
        assertThat(kept.errorsCount()).isEqualTo(1);
        assertThat(kept.errorsAsDynamicFrame().toDF().collectAsList()).hasSize(1);
        assertThat(CALL_COUNT).hasValue(3);
    }
}
