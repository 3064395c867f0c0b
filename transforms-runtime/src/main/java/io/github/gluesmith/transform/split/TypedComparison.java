package io.github.gluesmith.transform.split;

import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.ColumnPath.Field;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.split.Comparisons.Comparison;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Compares a column with a constant of the column's own type. No cast is left on the column, so the result is exact,
 * the same with ANSI mode on or off, and can be pushed to the file reader.
 */
final class TypedComparison {

    private final Field field;
    private final Column operand;

    /** {@code operand} has the value of {@code field}. */
    TypedComparison(Field field, Column operand) {
        this.field = field;
        this.operand = operand;
    }

    Column toColumn(Comparison comparison) {
        DataType type = field.type();
        Operator operator = comparison.operator();
        Scalar constant = comparison.constant();
        Optional<Range> range = Range.of(type);
        if (range.isPresent()) {
            return exact(operator, number(field, constant), range.get());
        }
        Object value;
        if (type instanceof StringType || type.equals(DataTypes.NullType)) {
            value = constant.text();
        } else if (type instanceof DoubleType) {
            value = number(field, constant).doubleValue();
        } else if (type instanceof FloatType) {
            value = number(field, constant).floatValue();
        } else {
            value = converted(field, constant);
        }
        return operator.apply(operand, lit(value));
    }

    static BigDecimal number(Field field, Scalar constant) {
        return ValueType.decimal(constant.text()).orElseThrow(() -> refusal(field, constant, "Give a number."));
    }

    private static Object converted(Field field, Scalar constant) {
        DataType type = field.type();
        String remedy;
        if (type instanceof BooleanType) {
            remedy = "Give true or false.";
        } else if (type instanceof DateType) {
            remedy = "Give a date such as 2027-01-31.";
        } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            remedy = "Give a timestamp such as 2027-01-31 08:00:00.";
        } else {
            throw refusal(field, constant, "Name a column or field that holds text, a number, a boolean or a time.");
        }
        return TextValues.parse(constant.text(), type)
                .filter(value -> constant.kind() != Scalar.Kind.NUMBER)
                .orElseThrow(() -> refusal(field, constant, remedy));
    }

    /** Moves a constant that the type can't hold to the neighbour that splits the values in the same place. */
    private Column exact(Operator operator, BigDecimal constant, Range range) {
        if (constant.compareTo(range.max()) > 0) {
            return always(operator.holds(-1), range);
        } else if (constant.compareTo(range.min()) < 0) {
            return always(operator.holds(1), range);
        }
        BigDecimal floor = range.floor(constant);
        if (floor.compareTo(constant) == 0) {
            return compare(operator, floor);
        }
        return switch (operator) {
            case EQUAL -> always(false, range);
            case NOT_EQUAL -> always(true, range);
            case LESS, AT_MOST -> compare(Operator.AT_MOST, floor);
            case GREATER, AT_LEAST -> compare(Operator.GREATER, floor);
        };
    }

    /** A test with this result for every value, and null for null. */
    private Column always(boolean result, Range range) {
        return compare(result ? Operator.AT_MOST : Operator.GREATER, range.max());
    }

    private Column compare(Operator operator, BigDecimal constant) {
        return operator.apply(operand, lit(constant.toPlainString()).cast(field.type()));
    }

    private static ProblemException refusal(Field field, Scalar constant, String remedy) {
        return new ProblemException(
                constant.position(),
                "Cannot compare column '" + field + "' (" + field.type().sql() + ") with " + constant.summary() + ". "
                        + remedy);
    }

    /** The values of a whole-number or decimal type. The bounds have the type's scale. */
    private record Range(BigDecimal min, BigDecimal max) {

        static Optional<Range> of(DataType type) {
            if (type instanceof DecimalType decimal) {
                BigDecimal max = new BigDecimal(
                        BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE), decimal.scale());
                return Optional.of(new Range(max.negate(), max));
            } else if (Types.isWhole(type)) {
                BigDecimal half = new BigDecimal(BigInteger.ONE.shiftLeft(type.defaultSize() * Byte.SIZE - 1));
                return Optional.of(new Range(half.negate(), half.subtract(BigDecimal.ONE)));
            }
            return Optional.empty();
        }

        BigDecimal floor(BigDecimal number) {
            // Rescaling a number such as 1e-999999999 would write out all its zeros.
            if (number.abs().compareTo(max.ulp()) < 0) {
                return number.signum() < 0 ? max.ulp().negate() : BigDecimal.ZERO;
            }
            return number.setScale(max.scale(), RoundingMode.FLOOR);
        }
    }
}
