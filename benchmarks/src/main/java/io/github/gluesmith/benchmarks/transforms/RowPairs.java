package io.github.gluesmith.benchmarks.transforms;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.collection.FlatMap;
import io.github.gluesmith.transform.collection.MapToCollection;
import io.github.gluesmith.transform.collection.SelectFromCollection;
import io.github.gluesmith.transform.sql.Filter;
import io.github.gluesmith.transform.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** The transforms that work on whole rows, frames and collections. */
final class RowPairs {

    private static final Map<String, Map<String, Integer>> BIG = Map.of("pop", Map.of(">", 10_000));
    private static final FilterFunction<Row> IS_BIG = row -> row.getLong(2) > 10_000;
    private static final MapFunction<Row, Row> DOUBLE = row -> RowFactory.create(row.getLong(0), row.getLong(2) * 2);
    private static final StructType DOUBLED = StructType.fromDDL("id BIGINT, twice BIGINT");
    private static final String SUMS = "SELECT key, sum(pop) AS pop FROM frame GROUP BY key";

    private static final String SPLIT = "input: rows, transform: SplitRows, comparison_dict: {pop: {'>': 10000}}";

    private RowPairs() {}

    static List<Pair> all() {
        return List.of(
                Pair.ofMany("SplitRows", frame -> frame.splitRows(BIG), RowPairs::split)
                        .asSteps(List.of(SPLIT), "frame1", "frame2"),
                Pair.of("Filter, SQL", frame -> frame.filter("pop > 10000"), data -> data.filter("pop > 10000"))
                        .asStep("f: pop > 10000"),
                Pair.of("Filter, Java", frame -> frame.filter(IS_BIG), data -> data.filter(IS_BIG)),
                Pair.of(
                                "Map, SQL",
                                frame -> frame.map(Map.of("twice", "pop * 2")),
                                data -> data.withColumn("twice", expr("pop * 2")))
                        .asStep("f: {twice: pop * 2}"),
                Pair.of(
                        "Map, Java",
                        frame -> frame.map(DOUBLE, DOUBLED),
                        data -> data.map(DOUBLE, Encoders.row(DOUBLED))),
                Pair.of("Sql", frame -> Sql.apply(SUMS, frame), data -> {
                            data.createOrReplaceTempView("frame");
                            return data.sparkSession().sql(SUMS);
                        })
                        .asStep("query: '" + SUMS.replace("frame", "rows") + "'"),
                Pair.of(
                                "Join",
                                frame -> frame.join(
                                        List.of("pop"), List.of("code"), DynamicFrame.fromDF(codes(frame.toDF()))),
                                data -> data.join(codes(data), col("pop").equalTo(col("code"))))
                        .asSteps(List.of("input: [rows, codes], transform: Join, keys1: pop, keys2: code")),
                Pair.of("Union", frame -> frame.union(frame), data -> data.unionByName(data))
                        .asSteps(List.of("input: [rows, rows], transform: Union")),
                Pair.of("Coalesce", frame -> frame.coalesce(1), data -> data.coalesce(1))
                        .asStep("num_partitions: 1"),
                Pair.of("Repartition", frame -> frame.repartition(4), data -> data.repartition(4))
                        .asStep("num_partitions: 4"),
                Pair.of("Spigot", frame -> frame.spigot(newFolder(), Map.of()), data -> {
                            data.limit(100).write().json(newFolder());
                            return data;
                        })
                        .asStep("path: '${out}/sample'"),
                Pair.of(
                                "SelectFromCollection",
                                frame -> SelectFromCollection.apply(frame.splitRows(BIG), "frame1"),
                                data -> data.filter("pop > 10000"))
                        .asSteps(List.of(SPLIT, "input: step0, transform: SelectFromCollection, key: frame1")),
                Pair.ofMany(
                                "MapToCollection",
                                frame -> MapToCollection.apply(frame.splitRows(BIG), part -> part.filter("gappy > 3")),
                                RowPairs::splitAndFilter)
                        .asSteps(
                                List.of(
                                        SPLIT,
                                        "input: step0, transform: MapToCollection, callable: {transform: Filter, f: gappy > 3}"),
                                "frame1",
                                "frame2"),
                Pair.ofMany(
                                "FlatMap",
                                frame -> FlatMap.apply(frame.splitRows(BIG), new Filter(), Map.of("f", "gappy > 3")),
                                RowPairs::splitAndFilter)
                        .asSteps(
                                List.of(
                                        SPLIT,
                                        "input: step0, transform: FlatMap, BaseTransform: Filter, base_kwargs: {f: gappy > 3}"),
                                "frame1",
                                "frame2"),
                Pair.of(
                                "ErrorsAsDynamicFrame",
                                frame -> frame.splitRows(Map.of("digits", Map.of(">", 5)))
                                        .errorsAsDynamicFrame(),
                                data -> data.filter("digits IS NOT NULL AND try_cast(digits AS DOUBLE) IS NULL")
                                        .selectExpr("input_file_name()", "to_json(struct(*))"))
                        .asSteps(List.of(
                                "input: rows, transform: SplitRows, comparison_dict: {digits: {'>': 5}}, stageThreshold: -1",
                                "input: step0.frame1, transform: ErrorsAsDynamicFrame"))
                        .withOtherValues());
    }

    private static List<Dataset<Row>> split(Dataset<Row> data) {
        return List.of(data.filter("pop > 10000"), data.filter("pop <= 10000 OR pop IS NULL"));
    }

    private static List<Dataset<Row>> splitAndFilter(Dataset<Row> data) {
        return split(data).stream().map(part -> part.filter("gappy > 3")).toList();
    }

    private static Dataset<Row> codes(Dataset<Row> beside) {
        return Input.codes(beside.sparkSession());
    }

    private static String newFolder() {
        return "output/" + UUID.randomUUID();
    }
}
