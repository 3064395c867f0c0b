package io.github.gluesmith.run.catalog;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.TableKeys;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A source's {@code push_down_predicate} with its parameters. Spark judges it, on the real partitions as on a sample:
 * the catalog's own expressions compare differently, and take no parameters.
 */
public record PartitionFilter(SqlText predicate, Map<String, Object> parameters) {

    static Optional<PartitionFilter> of(Source source, ParameterValues parameters) {
        return source.options()
                .find(TableKeys.PREDICATE)
                .map(predicate -> new PartitionFilter(predicate, parameters.forSql()));
    }

    /** The partitions that pass. {@code values} gives the text of each key, which is empty for null. */
    public <T> List<T> keep(
            SparkSession spark, List<TableColumn> keys, List<T> partitions, Function<T, List<String>> values) {
        if (keys.isEmpty()) {
            throw new ProblemException(
                    predicate.text().position(),
                    "The table has no partition keys. Remove 'push_down_predicate', and use a Filter step.");
        }
        StructType schema = SourceColumns.struct(keys);
        List<Row> rows = IntStream.range(0, partitions.size())
                .mapToObj(i -> row(schema.fields(), values.apply(partitions.get(i)), i))
                .toList();
        Rows all = new Rows(
                spark.createDataFrame(rows, schema.add(Rows.POSITION, DataTypes.LongType)), Rows.Order.NUMBERED);
        Rows passing = onKeys(all, keys);
        Set<Long> kept = partitions.isEmpty()
                ? Set.of()
                : passing.data().select(Rows.POSITION).collectAsList().stream()
                        .map(row -> row.getLong(0))
                        .collect(toSet());
        return IntStream.range(0, partitions.size())
                .filter(i -> kept.contains((long) i))
                .mapToObj(partitions::get)
                .toList();
    }

    Rows keep(Rows rows) {
        return predicate.filter(rows, parameters);
    }

    private Rows onKeys(Rows rows, List<TableColumn> keys) {
        try {
            return keep(rows);
        } catch (ProblemException e) {
            String hint = " A predicate sees only the partition keys: "
                    + Hints.list(keys.stream().map(TableColumn::toString).toList()) + ".";
            throw e.map(problem -> Problem.error(problem.position(), problem.message() + hint));
        }
    }

    private static Row row(StructField[] keys, List<String> values, long number) {
        @Nullable Object[] cells = new Object[keys.length + 1];
        for (int i = 0; i < keys.length; i++) {
            cells[i] = value(keys[i], values.get(i));
        }
        cells[keys.length] = number;
        return RowFactory.create(cells);
    }

    /** The value of a key as its type, or null for empty text. */
    public static @Nullable Object value(StructField key, String text) {
        return text.isEmpty()
                ? null
                : TextValues.parse(text, key.dataType())
                        .orElseThrow(() -> new ProblemException("A partition has the value " + Hints.quote(text)
                                + " for '" + key.name() + "', which is "
                                + key.dataType().sql()
                                + ". Drop the partition, or change the key's type."));
    }
}
