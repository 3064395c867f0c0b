package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.spark.sql.types.StructType;

/** A sink's {@code partition_by}, whose items are columns or Iceberg's transforms of them. */
final class Partitioning {

    private static final Pattern TRANSFORM =
            Pattern.compile("(\\w++)\\(\\s*+(?:(\\d{1,9})\\s*+,\\s*+)?(.*)\\)", Pattern.DOTALL);

    private static final String CHOICES = "Write a column, years(c), months(c), days(c), hours(c), \"bucket(N, c)\" or "
            + "\"truncate(N, c)\". The last two need their quotes in a [list].";

    private Partitioning() {}

    static PartitionSpec of(List<ColumnPath> items, Schema schema, String frame) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        StructType columns = SparkSchemaUtil.convert(schema);
        for (ColumnPath item : items) {
            try {
                add(spec, item, columns, frame).build();
            } catch (IllegalArgumentException | ValidationException e) {
                throw refusal(item, SparkMessages.of(e));
            }
        }
        return spec.build();
    }

    /** Refuses a write that means other partitions than the table has. One that names none follows the table. */
    static void requireFit(TableWrite write, Table table, TableName name) {
        Set<String> actual = describe(table.spec());
        String has = "The table " + name + " is " + (actual.isEmpty() ? "not partitioned" : "partitioned by " + actual);
        if (!write.partitionBy().isEmpty()) {
            Schema columns = TableColumns.schemaFor(write.rows().schema());
            Set<String> declared = describe(of(write.partitionBy(), columns, write.frame()));
            if (!declared.equals(actual)) {
                throw new ProblemException(
                        write.partitionBy().get(0).position(),
                        has + ", but the sink says " + declared + ". Change 'partition_by', or alter the table first.");
            }
        }
        if (write.mode() == SinkMode.OVERWRITE && !actual.isEmpty()) {
            throw new ProblemException(
                    has + ", so 'overwrite' could mean two things. Say overwrite_partitions or overwrite_all.");
        }
        if (write.mode() == SinkMode.OVERWRITE_PARTITIONS && hasFilesOfOtherSpec(table)) {
            throw new ProblemException(has + ", but has files from an earlier partitioning, whose rows "
                    + "overwrite_partitions would leave beside the new ones. Compact the table first.");
        }
    }

    private static PartitionSpec.Builder add(
            PartitionSpec.Builder spec, ColumnPath item, StructType columns, String frame) {
        String text = item.toString();
        Matcher call = TRANSFORM.matcher(text);
        if (Arrays.stream(columns.fieldNames()).anyMatch(text::equalsIgnoreCase) || !text.contains("(")) {
            return spec.identity(column(item, columns, frame));
        }
        if (!call.matches()) {
            throw refusal(item, CHOICES);
        }
        ColumnPath inner =
                ColumnPath.parse(new Node.Scalar(call.group(3).strip(), Node.Scalar.Kind.TEXT, item.position()));
        String transform = call.group(1).toLowerCase(Locale.ROOT) + (call.group(2) == null ? "" : " N");
        return switch (transform) {
            case "years", "year" -> spec.year(column(inner, columns, frame));
            case "months", "month" -> spec.month(column(inner, columns, frame));
            case "days", "day" -> spec.day(column(inner, columns, frame));
            case "hours", "hour" -> spec.hour(column(inner, columns, frame));
            case "bucket N" -> spec.bucket(column(inner, columns, frame), Integer.parseInt(call.group(2)));
            case "truncate N" -> spec.truncate(column(inner, columns, frame), Integer.parseInt(call.group(2)));
            default -> throw refusal(item, CHOICES);
        };
    }

    private static String column(ColumnPath path, StructType columns, String frame) {
        return String.join(
                ".",
                path.resolve(columns, frame, Types::isSingleValue, "single values")
                        .names());
    }

    private static ProblemException refusal(ColumnPath item, String why) {
        return new ProblemException(
                item.position(), "Cannot partition by " + Hints.quote(item.toString()) + ". " + why);
    }

    /** The fields as a sink would write them. A void field is what a dropped one leaves in a table of version 1. */
    private static Set<String> describe(PartitionSpec spec) {
        return spec.fields().stream()
                .filter(field -> !field.transform().isVoid())
                .map(field -> {
                    String column =
                            spec.schema().findColumnName(field.sourceId()).toLowerCase(Locale.ROOT);
                    String transform = field.transform().toString();
                    return field.transform().isIdentity()
                            ? column
                            : (transform.endsWith("]")
                                            ? transform.replace("[", "(").replace("]", ", ")
                                            : transform + "s(")
                                    + column + ")";
                })
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean hasFilesOfOtherSpec(Table table) {
        return Stream.ofNullable(table.currentSnapshot())
                .flatMap(snapshot -> snapshot.dataManifests(table.io()).stream())
                .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
                .map(ManifestFile::partitionSpecId)
                .anyMatch(id -> id != table.spec().specId());
    }
}
