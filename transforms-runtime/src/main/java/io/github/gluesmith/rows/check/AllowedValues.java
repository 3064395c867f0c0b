package io.github.gluesmith.rows.check;

import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** A column holds only the listed values, each of which is read as the column's type. */
record AllowedValues(ColumnPath column, List<Scalar> allowed) implements Rule {

    private static final ValueType<List<Scalar>> VALUES =
            ValueType.of("str", AllowedValues::valueOrNull).list();

    static List<Rule> read(Node.Mapping byColumn) {
        if (byColumn.entries().isEmpty()) {
            throw new ProblemException("Expected a column and its values, as in {state: [MA, NY]}.");
        }
        return Problems.mapAll(byColumn.entries(), AllowedValues::read);
    }

    private static Rule read(Node.Entry entry) {
        List<Scalar> values = VALUES.read(entry.value());
        if (values.stream().allMatch(AllowedValues::isNull)) {
            throw new ProblemException(
                    entry.key().position(),
                    "Expected at least one value for " + entry.key().summary() + ".");
        }
        return new AllowedValues(ColumnPath.parse(entry.key()), values);
    }

    @Override
    public Position position() {
        return column.position();
    }

    @Override
    public String title() {
        return "allowed_values: " + column;
    }

    @Override
    public Probe probe(Subject subject) {
        ColumnPath.Field field = column.resolve(
                subject.rows().schema(),
                subject.frame(),
                type -> TextValues.parser(type, Spellings.ORDINARY).isPresent(),
                "text, numbers, booleans or times");
        DataType type = field.type().equals(DataTypes.NullType) ? DataTypes.StringType : field.type();
        List<Scalar> notNull = allowed.stream().filter(value -> !isNull(value)).toList();
        Object[] values = Problems.mapAll(notNull, value -> typed(value, type)).toArray();
        Column isListed = field.column().isin(values);
        boolean allowsNull = allowed.stream().anyMatch(AllowedValues::isNull);
        return new Probe(subject.rows(), allowsNull ? isListed.or(field.column().isNull()) : isListed, List.of(field));
    }

    @Override
    public String complaint(long count, long rows) {
        return "other values in " + Rule.share(count, rows);
    }

    private Column typed(Scalar value, DataType type) {
        return TextValues.parse(value.text(), type)
                .map(parsed -> lit(parsed).cast(type))
                .orElseThrow(() -> new ProblemException(
                        value.position(),
                        "Column '" + column + "' (" + type.sql() + ") can never hold " + value.summary()
                                + ". List only values of its type."));
    }

    private static Scalar valueOrNull(Node node) {
        return node instanceof Scalar scalar ? scalar : ValueType.SCALAR.read(node);
    }

    private static boolean isNull(Scalar value) {
        return value.kind() == Scalar.Kind.NULL;
    }
}
