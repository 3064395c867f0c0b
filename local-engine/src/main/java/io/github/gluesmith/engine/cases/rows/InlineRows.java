package io.github.gluesmith.engine.cases.rows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.gluesmith.engine.testfile.TestCase.GivenRows;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.csv.CsvFormat;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.Shape;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows that a case gives, read as a source reads a file's: one with a value that doesn't fit is an error record. */
public final class InlineRows {

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private record Rejected(Dataset<Row> records, Tally tally, Optional<Example> example) implements Rejects {}

    private InlineRows() {}

    /** The columns that {@code format} would find in a file of these rows. */
    public static StructType inferSchema(GivenRows given, SourceFormat format) {
        Shape shape = new Shape();
        for (Mapping row : given.rows()) {
            try (JsonParser parser = Json.FACTORY.createParser(json(row).toString())) {
                parser.nextToken();
                shape.add(parser);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        StructType schema = shape.struct();
        if (schema.isEmpty()) {
            throw new ProblemException(
                    given.name().position(),
                    "Cannot tell the columns of " + given.name().summary()
                            + ", as no row names any. Give the source a 'schema' or a 'sample'.");
        }
        return format instanceof CsvFormat
                ? Columns.distinct(Arrays.stream(schema.fieldNames()).map(Columns::text))
                : schema;
    }

    /** The rows in the order written. The {@code file} of each is its place in the test file. */
    public static Format.Scan scan(SparkSession spark, GivenRows given, StructType schema) {
        WrittenValues written = new WrittenValues(given.name().text());
        List<Row> good = new ArrayList<>();
        List<Row> bad = new ArrayList<>();
        Problems problems = new Problems();
        for (Mapping row : given.rows()) {
            String place = row.position().toString();
            problems.check(() -> {
                try {
                    List<@Nullable Object> values = SparkValues.toSpark(written.row(row, schema), schema);
                    requireValues(row, values, schema);
                    values.addAll(List.of((long) good.size(), place));
                    good.add(RowFactory.create(values.toArray()));
                } catch (Misfit e) {
                    bad.add(RowFactory.create(
                            e.column(), e.reason(), place, json(row).toString()));
                }
            });
        }
        problems.throwIfErrors();

        StructType columns = Columns.relaxed(schema)
                .add(Rows.POSITION, DataTypes.LongType, false)
                .add(Rows.FILE, DataTypes.StringType, false);
        Rejects.Tally tally = new Rejects.Tally(given.rows().size(), bad.size());
        Optional<Rejects.Example> example = bad.stream()
                .findFirst()
                .map(row -> new Rejects.Example(row.getString(0), row.getString(1), row.getString(2)));
        // Not NUMBERED, for which a search for repeats makes a first pass that only pays on many rows.
        return new Format.Scan(
                new Rows(spark.createDataFrame(good, columns), Rows.Order.SORTABLE),
                Optional.of(new Rejected(spark.createDataFrame(bad, Rejects.SCHEMA), tally, example)));
    }

    private static void requireValues(Mapping row, List<@Nullable Object> values, StructType schema) {
        for (int i = 0; i < values.size(); i++) {
            StructField column = schema.fields()[i];
            if (values.get(i) == null && !column.nullable()) {
                throw new Misfit(row.position(), column.name(), Rejects.MISSING_VALUE);
            }
        }
    }

    private static JsonNode json(Node node) {
        if (node instanceof Mapping mapping) {
            ObjectNode object = JSON.objectNode();
            mapping.entries().forEach(entry -> object.set(entry.name(), json(entry.value())));
            return object;
        } else if (node instanceof Node.Sequence list) {
            ArrayNode array = JSON.arrayNode();
            list.items().forEach(item -> array.add(json(item)));
            return array;
        }
        Scalar scalar = (Scalar) node;
        return switch (scalar.kind()) {
            case NULL -> JSON.nullNode();
            case BOOLEAN -> JSON.booleanNode(Boolean.parseBoolean(scalar.text()));
            case NUMBER ->
                ValueType.decimal(scalar.text()).<JsonNode>map(DecimalNode::new).orElse(JSON.textNode(scalar.text()));
            case TEXT -> JSON.textNode(scalar.text());
        };
    }
}
