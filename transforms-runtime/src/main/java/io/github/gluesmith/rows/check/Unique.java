package io.github.gluesmith.rows.check;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StructType;

/** No two rows have the same values in some columns. */
record Unique(List<ColumnPath> columns) implements Rule {

    @Override
    public Position position() {
        return columns.get(0).position();
    }

    @Override
    public String title() {
        return "unique: " + columns.stream().map(ColumnPath::toString).collect(joining(", "));
    }

    @Override
    public Probe probe(Subject subject) {
        StructType schema = subject.rows().schema();
        List<ColumnPath.Field> key = Problems.mapAll(
                        columns,
                        column -> column.resolve(schema, subject.frame(), Types::isSingleValue, "single values"))
                .stream()
                .distinct()
                .toList();
        Column isWhole = key.stream()
                .map(field -> field.column().isNotNull())
                .reduce(Column::and)
                .orElseThrow();
        return new Probe(subject.rows(), when(isWhole, false), key);
    }

    @Override
    public boolean offendsOnlyInPairs() {
        return true;
    }

    @Override
    public String complaint(long count, long rows) {
        return "repeated values in " + Rule.share(count, rows);
    }
}
