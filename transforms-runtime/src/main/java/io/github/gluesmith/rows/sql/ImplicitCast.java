package io.github.gluesmith.rows.sql;

import io.github.gluesmith.spec.Hints;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ComplexTypeMergingExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/**
 * A cast that Spark added to an operand of {@code operator}, with the allow-list of those that preserve the value.
 *
 * @param operands all of the operator's, without their implicit casts
 */
record ImplicitCast(Cast cast, Expression operator, List<Expression> operands) {
    private enum Usage {
        EQUALITY,
        ORDERING,
        /** The operand is a possible result, as in CASE, coalesce, array or UNION. */
        RESULT,
        ARGUMENT
    }

    private static final int DOUBLE_DIGITS = 15;
    private static final int FLOAT_DIGITS = 6;
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d[T ][0:.]*[1-9]");

    private static final Set<String> EQUALITY_OPERATORS = Set.of(
            "EqualTo",
            "EqualNullSafe",
            "In",
            "InSubquery",
            "ArrayContains",
            "ArrayPosition",
            "ArrayRemove",
            "ArraysOverlap",
            "ElementAt",
            "GetMapValue");
    private static final Set<String> RESULT_OPERATORS = Set.of(
            "CreateArray", "CreateMap", "ArrayAppend", "ArrayPrepend", "ArrayInsert", "Lag", "Lead", "NaNvl", "Stack");

    /** Operators that are exact on integers and decimals, so that a DOUBLE is Spark's choice and not the user's. */
    private static final Set<String> EXACT_OPERATORS = Set.of(
            "Add",
            "Subtract",
            "Multiply",
            "Remainder",
            "Pmod",
            "Sum",
            "Abs",
            "UnaryMinus",
            "UnaryPositive",
            "Round",
            "BRound",
            "Floor",
            "Ceil");

    /** The error message, if the cast can change a value. */
    Optional<String> findRefusal() {
        if (isSafe(cast.child().dataType(), cast.dataType())) {
            return Optional.empty();
        }
        List<String> types = operands.stream()
                .map(Expression::dataType)
                .filter(type -> !(type instanceof NullType)
                        && (!(type instanceof BooleanType) || cast.dataType() instanceof BooleanType))
                .map(DataType::sql)
                .distinct()
                .toList();
        boolean mixesTypes = types.size() > 1 && getUsage() != Usage.ARGUMENT;
        return Optional.of((mixesTypes ? "The SQL mixes " + String.join(" and ", types) + ". " : "")
                + "Spark would implicitly cast " + Hints.quote(cast.child().sql()) + " from "
                + cast.child().dataType().sql() + " to " + cast.dataType().sql()
                + ", which can change the result. "
                + (getUsage() == Usage.ARGUMENT
                        ? "CAST it to the type that you mean, such as a DECIMAL for exact arithmetic."
                        : "CAST the operands to one type, such as STRING or a DECIMAL that holds them all."));
    }

    private Usage getUsage() {
        if (EQUALITY_OPERATORS.contains(operator.nodeName())) {
            return Usage.EQUALITY;
        } else if (operator instanceof BinaryComparison) {
            return Usage.ORDERING;
        }
        // The casts of a set operation or an IN subquery are in a projection of their own.
        return operator instanceof Alias
                        || operator instanceof ComplexTypeMergingExpression
                        || RESULT_OPERATORS.contains(operator.nodeName())
                ? Usage.RESULT
                : Usage.ARGUMENT;
    }

    private boolean isSafe(DataType from, DataType to) {
        if (from.equals(to) || from instanceof NullType || to instanceof StringType) {
            return true;
        } else if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return isSafe(source.elementType(), target.elementType());
        } else if (from instanceof MapType source && to instanceof MapType target) {
            return isSafe(source.keyType(), target.keyType()) && isSafe(source.valueType(), target.valueType());
        } else if (from instanceof StructType source && to instanceof StructType target) {
            return IntStream.range(0, source.size())
                    .allMatch(i -> isSafe(source.fields()[i].dataType(), target.fields()[i].dataType()));
        } else if (from instanceof StringType) {
            return isSafeFromString(to);
        } else if (from instanceof NumericType && to instanceof NumericType) {
            return isSafeBetweenNumbers(from, to);
        }
        // A function such as year() declares that it takes only a part of its argument.
        return getUsage() == Usage.ARGUMENT
                || Cast.canUpCast(from, to)
                || to instanceof TimestampType
                || to instanceof TimestampNTZType;
    }

    private boolean isSafeFromString(DataType to) {
        Usage usage = getUsage();
        Optional<String> constant = evaluateConstant(cast.child());
        if (constant.isPresent() && cast.child().dataType() instanceof StringType) {
            if (to instanceof NumericType) {
                // As a result, '01' must not become 1.
                return (isExactConstant() || (usage == Usage.ARGUMENT && isApproximateFunction(to)))
                        && (usage != Usage.RESULT
                                || constant.flatMap(ImplicitCast::parseNumber)
                                        .map(BigDecimal::toPlainString)
                                        .equals(constant));
            }
            return usage == Usage.ARGUMENT
                    || !(to instanceof DateType)
                    || !TIME_OF_DAY.matcher(constant.get()).find();
        }
        // Without ANSI mode, '1.5' is truncated to the integer 1.
        boolean truncates = isIntegral(to) && !cast.ansiEnabled();
        return switch (usage) {
            case RESULT -> false;
            // Between two columns, distinct keys such as '01' and '1' would become equal.
            case EQUALITY -> !truncates && countVariableOperands() <= 1;
            case ORDERING -> !truncates;
            case ARGUMENT -> !truncates && (!isFloatingPoint(to) || isApproximateFunction(to));
        };
    }

    private boolean isSafeBetweenNumbers(DataType from, DataType to) {
        Usage usage = getUsage();
        if (isExactConstant()) {
            return true;
        } else if (from instanceof FloatType && to instanceof DoubleType) {
            // The FLOAT 0.1 widens to 0.10000000149, which is not equal to the constant 0.1.
            return usage == Usage.ARGUMENT
                    || usage == Usage.RESULT
                    || operands.stream()
                            .filter(operand -> !(operand.dataType() instanceof FloatType))
                            .flatMap(operand -> evaluateConstant(operand).flatMap(ImplicitCast::parseNumber).stream())
                            .allMatch(number -> number.floatValue() == number.doubleValue());
        } else if (isFloatingPoint(to)) {
            return (!isFloatingPoint(from)
                            && toDecimal(from).precision() <= (to instanceof FloatType ? FLOAT_DIGITS : DOUBLE_DIGITS))
                    || (usage == Usage.ORDERING && hasOperandOf(to))
                    || (usage == Usage.ARGUMENT && isApproximateFunction(to));
        } else if (usage == Usage.ARGUMENT || (isIntegral(to) && cast.ansiEnabled())) {
            // An overflow is an error in ANSI mode, but a fraction is dropped silently.
            return !isIntegral(to)
                    || (!isFloatingPoint(from) && toDecimal(from).scale() == 0)
                    || operator.nodeName().equals("FromUnixTime");
        }
        // Where two decimals need over 38 digits, Spark 3.5 drops integer digits and Spark 4 rounds the fraction.
        return !isFloatingPoint(from) && toDecimal(to).isWiderThan(toDecimal(from));
    }

    /** Whether the operator computes in floating point whatever is cast, as division, avg and sqrt do. */
    private boolean isApproximateFunction(DataType to) {
        return isFloatingPoint(to)
                && (!EXACT_OPERATORS.contains(operator.nodeName())
                        || operands.stream().anyMatch(operand -> isFloatingPoint(operand.dataType())));
    }

    private boolean hasOperandOf(DataType type) {
        return operands.stream().anyMatch(operand -> operand.dataType().equals(type));
    }

    private long countVariableOperands() {
        return operands.stream()
                .filter(operand -> !operand.references().isEmpty()
                        || operand.nodeName().matches("ListQuery|ScalarSubquery|OuterReference|CommonExpressionRef"))
                .count();
    }

    private boolean isExactConstant() {
        Optional<BigDecimal> before = evaluateConstant(cast.child()).flatMap(ImplicitCast::parseNumber);
        return before.isPresent()
                && evaluateConstant(cast)
                        .flatMap(ImplicitCast::parseNumber)
                        .filter(after -> after.compareTo(before.get()) == 0)
                        .isPresent();
    }

    private static Optional<String> evaluateConstant(Expression expression) {
        try {
            return expression.foldable()
                    ? Optional.ofNullable(expression.eval(null)).map(Object::toString)
                    : Optional.empty();
        } catch (Exception e) {
            // The cast is invalid, or only the optimizer can evaluate the expression.
            return Optional.empty();
        }
    }

    private static Optional<BigDecimal> parseNumber(String text) {
        try {
            return Optional.of(new BigDecimal(text.strip()));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static boolean isFloatingPoint(DataType type) {
        return type instanceof DoubleType || type instanceof FloatType;
    }

    private static boolean isIntegral(DataType type) {
        return type instanceof NumericType && !isFloatingPoint(type) && !(type instanceof DecimalType);
    }

    private static DecimalType toDecimal(DataType exact) {
        if (exact instanceof DecimalType decimal) {
            return decimal;
        }
        return new DecimalType(
                exact instanceof LongType ? 19 : exact instanceof IntegerType ? 10 : exact instanceof ShortType ? 5 : 3,
                0);
    }
}
