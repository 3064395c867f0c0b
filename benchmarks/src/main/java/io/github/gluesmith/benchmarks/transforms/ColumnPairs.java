package io.github.gluesmith.benchmarks.transforms;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.convert.ApplyMapping.Mapping;
import io.github.gluesmith.transform.convert.Unbox;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The transforms that work on columns. By hand, a cast or parse that fails stops the job, as ours does by default. */
final class ColumnPairs {

    private static final List<Mapping> MAPPINGS = List.of(
            new Mapping("id", "long", "id", "long"),
            new Mapping("key", "string", "name", "string"),
            new Mapping("pop", "long", "pop", "int"),
            new Mapping("digits", "string", "number", "long"),
            new Mapping("day", "string", "day", "date"),
            new Mapping("box.w", "long", "width", "double"));
    private static final StructType JSON = StructType.fromDDL("a BIGINT, b STRING");

    private ColumnPairs() {}

    static List<Pair> all() {
        return List.of(
                Pair.of(
                                "ApplyMapping",
                                frame -> frame.applyMapping(MAPPINGS),
                                data -> data.select(
                                        col("id"),
                                        col("key").as("name"),
                                        cast("pop", "INT").as("pop"),
                                        cast("digits", "BIGINT").as("number"),
                                        cast("day", "DATE").as("day"),
                                        cast("box.w", "DOUBLE").as("width")))
                        .asStep(
                                "mappings: [[id, id, long], [key, name, string], [pop, pop, int], [digits, number, long], "
                                        + "[day, day, date], [box.w, width, double]]"),
                Pair.of(
                                "ResolveChoice",
                                frame -> frame.resolveChoice(Map.of("digits", "cast:long")),
                                data -> data.withColumn("digits", cast("digits", "BIGINT")))
                        .asStep("specs: {digits: 'cast:long'}"),
                Pair.of(
                                "DropFields",
                                frame -> frame.dropFields(List.of("words", "box.h")),
                                data -> data.drop("words")
                                        .withColumn("box", expr("if(box IS NULL, NULL, struct(box.w AS w))")))
                        .asStep("paths: [words, box.h]"),
                Pair.of("DropNullFields", DynamicFrame::dropNullFields, ColumnPairs::dropNullColumns)
                        .asStep(""),
                Pair.of(
                                "RenameField",
                                frame -> frame.renameField("key", "name"),
                                data -> data.withColumnRenamed("key", "name"))
                        .asStep("old_name: key, new_name: name"),
                Pair.of(
                                "SelectFields",
                                frame -> frame.selectFields(List.of("id", "key", "box")),
                                data -> data.select("id", "key", "box"))
                        .asStep("paths: [id, key, box]"),
                Pair.ofMany(
                                "SplitFields",
                                frame -> frame.splitFields(List.of("id", "key"), "named", "rest"),
                                data -> List.of(data.select("id", "key"), data.drop("id", "key")))
                        .asStep("paths: [id, key]", "frame1", "frame2"),
                Pair.of(
                                "Unbox, with a schema",
                                frame -> Unbox.apply(frame, "json", "json", JSON, TransformOptions.DEFAULTS),
                                data -> parse(data, JSON))
                        .asStep("path: json, format: json, schema: 'a BIGINT, b STRING'"),
                Pair.of(
                                "Unbox, inferred",
                                frame -> frame.unbox("json", "json"),
                                data -> parse(
                                        data,
                                        data.sparkSession()
                                                .read()
                                                .json(data.select("json").as(Encoders.STRING()))
                                                .schema()))
                        .asStep("path: json, format: json"),
                Pair.of("UnnestFrame", DynamicFrame::unnest, data -> flat(data, col("list")))
                        .asStep(""),
                Pair.ofMany("Relationalize", frame -> frame.relationalize("root"), ColumnPairs::relationalize)
                        .asStep("name: root", "root", "root_list")
                        .withOtherValues());
    }

    private static Column cast(String column, String type) {
        return expr(
                "coalesce(try_cast(%1$s AS %2$s), if(%1$s IS NULL, NULL, raise_error(%1$s)))".formatted(column, type));
    }

    private static Dataset<Row> parse(Dataset<Row> data, StructType schema) {
        return data.withColumn("json", from_json(col("json"), schema, Map.of("mode", "FAILFAST")));
    }

    private static Dataset<Row> dropNullColumns(Dataset<Row> data) {
        List<String> fields = Stream.concat(Stream.of(data.drop("box").columns()), Stream.of("box.w", "box.h"))
                .toList();
        Row counts = data.select(fields.stream().map(name -> count(name)).toArray(Column[]::new))
                .first();
        return data.drop(IntStream.range(0, fields.size())
                .filter(i -> counts.getLong(i) == 0)
                .mapToObj(fields::get)
                .toArray(String[]::new));
    }

    private static Dataset<Row> flat(Dataset<Row> data, Column list) {
        Stream<Column> plain = Stream.of(data.drop("box", "list").columns()).map(name -> col(name));
        return data.select(Stream.concat(
                        plain, Stream.of(col("box.w").as("box.w"), col("box.h").as("box.h"), list.as("list")))
                .toArray(Column[]::new));
    }

    /** The key is the row's place in its file, as monotonically_increasing_id could differ between the two tables. A number of the run keeps the keys of appended runs apart. */
    private static List<Dataset<Row>> relationalize(Dataset<Row> data) {
        long ofRun = ThreadLocalRandom.current().nextLong();
        Column key = expr("xxhash64(_metadata.file_path) ^ _metadata.row_index").bitwiseXOR(ofRun);
        return List.of(
                flat(data, when(col("list").isNotNull(), key)),
                data.select(key.as("id"), expr("posexplode(list) AS (index, `list.val`)")));
    }
}
