package io.github.gluesmith.run.differential;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.github.gluesmith.run.TestJobs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Writes the model's rows as source files and reads sinks back, without any code of Gluesmith's. */
record ModelFiles(TestJobs jobs, SparkSession stockSpark, boolean isNested) {

    List<ModelColumn> getColumns() {
        return Stream.concat(ModelColumn.FLAT.stream(), isNested ? ModelColumn.NESTED.stream() : Stream.empty())
                .toList();
    }

    List<String> getFormats() {
        return isNested ? List.of("json", "parquet", "orc") : List.of("csv", "json", "parquet", "orc");
    }

    String getSchema() {
        return ModelColumn.FLAT.stream()
                        .map(column -> column.path() + " " + column.sqlType())
                        .collect(joining(", "))
                + (isNested ? ", n STRUCT<d: DOUBLE, s: STRING>" : "");
    }

    /** Small files have narrow statistics, so a pushed filter skips some of them. */
    void writeSource(String directory, String format, List<Map<String, Object>> rows, int fileCount) {
        if (format.equals("parquet") || format.equals("orc")) {
            stockSpark
                    .createDataFrame(rows.stream().map(this::toRow).toList(), StructType.fromDDL(getSchema()))
                    .coalesce(1)
                    .write()
                    .option("maxRecordsPerFile", rows.size() / fileCount)
                    .format(format)
                    .save(jobs.folder().resolve(directory).toString());
            return;
        }
        String header = format.equals("csv")
                ? getColumns().stream().map(ModelColumn::path).collect(joining(",", "", "\n"))
                : "";
        for (int file = 0; file < fileCount; file++) {
            String lines = rows.subList(file * rows.size() / fileCount, (file + 1) * rows.size() / fileCount).stream()
                    .map(row -> (format.equals("csv") ? toCsv(row) : toJson(row)) + "\n")
                    .collect(joining());
            jobs.write(directory + "/" + file + "." + format, header + lines);
        }
    }

    List<Map<String, Object>> readSink(String directory, String format) {
        List<Row> rows = stockSpark
                .read()
                .schema(getSchema())
                .options(
                        format.equals("csv")
                                ? Map.of(
                                        "header",
                                        "true",
                                        "multiLine",
                                        "true",
                                        "escape",
                                        "\"",
                                        "nullValue",
                                        "\0",
                                        "positiveInf",
                                        "Infinity",
                                        "negativeInf",
                                        "-Infinity")
                                : Map.of())
                .option("mode", "FAILFAST")
                .format(format)
                .load(jobs.dataFiles(directory).toArray(String[]::new))
                .select(
                        "id",
                        getColumns().stream().skip(1).map(ModelColumn::path).toArray(String[]::new))
                .collectAsList();
        return rows.stream().map(this::fromFlatRow).toList();
    }

    private Map<String, Object> fromFlatRow(Row row) {
        Map<String, Object> values = new HashMap<>();
        for (int i = 0; i < row.size(); i++) {
            values.put(getColumns().get(i).path(), row.get(i));
        }
        return values;
    }

    private Row toRow(Map<String, Object> row) {
        List<Object> values = new ArrayList<>();
        ModelColumn.FLAT.forEach(column -> values.add(row.get(column.path())));
        if (isNested) {
            values.add(RowFactory.create(row.get("n.d"), row.get("n.s")));
        }
        return RowFactory.create(values.toArray());
    }

    private String toCsv(Map<String, Object> row) {
        return getColumns().stream()
                .map(column -> row.get(column.path()))
                .map(value ->
                        value == null ? "" : '"' + ModelColumn.toText(value).replace("\"", "\"\"") + '"')
                .collect(joining(","));
    }

    private String toJson(Map<String, Object> row) {
        ObjectNode record = JsonNodeFactory.instance.objectNode();
        ObjectNode nested = isNested ? record.putObject("n") : record;
        row.forEach((path, value) -> {
            ObjectNode parent = path.startsWith("n.") ? nested : record;
            String key = path.replace("n.", "");
            String text = value == null ? "null" : ModelColumn.toText(value);
            if (value == null
                    || value instanceof Boolean
                    || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
                parent.putRawValue(key, new RawValue(text));
            } else {
                parent.put(key, text);
            }
        });
        return record.toString();
    }
}
