package io.github.gluesmith.rows.convert;

import static io.github.gluesmith.rows.errors.ComputedRejects.once;
import static io.github.gluesmith.rows.spark.Udfs.udf;
import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.Spellings;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** The {@link Casts} among numbers and booleans. */
final class NumberCasts {

    private static final Map<DataType, Integer> WHOLE_BITS =
            Map.of(DataTypes.ByteType, 7, DataTypes.ShortType, 15, DataTypes.IntegerType, 31, DataTypes.LongType, 63);

    /** These hold every whole number of so many bits. */
    private static final Map<DataType, Integer> MANTISSA_BITS =
            Map.of(DataTypes.FloatType, 24, DataTypes.DoubleType, 53);

    private NumberCasts() {}

    static Optional<Conversion> find(DataType from, DataType to, String path) {
        if (from instanceof BooleanType && to instanceof NumericType) {
            return Optional.of(Casts.plain(DataTypes.ByteType).then(between(DataTypes.ByteType, to, path)));
        } else if (from instanceof NumericType && to instanceof BooleanType) {
            return Optional.of(Casts.checked(
                    to,
                    number -> when(number.equalTo(1), true).when(number.equalTo(0), false),
                    path,
                    "is neither 0 nor 1."));
        }
        return from instanceof NumericType && to instanceof NumericType
                ? Optional.of(between(from, to, path))
                : Optional.empty();
    }

    private static Conversion between(DataType from, DataType to, String path) {
        return holdsAll(to, from)
                ? Casts.plain(to)
                : Casts.checked(
                        to,
                        number -> exactOrNull(number, from, to),
                        path,
                        "does not fit " + to.sql() + " exactly. Pick a wider type, or round it first with Map.");
    }

    private static boolean holdsAll(DataType to, DataType from) {
        if (to instanceof DecimalType decimal) {
            int before = decimal.precision() - decimal.scale();
            return from instanceof DecimalType source
                    ? decimal.scale() >= source.scale() && before >= source.precision() - source.scale()
                    : Types.isWhole(from)
                            && before >= String.valueOf(largest(from)).length();
        }
        return Types.isWhole(from) ? bits(from) <= bits(to) : from instanceof FloatType && to instanceof DoubleType;
    }

    private static Column exactOrNull(Column number, DataType from, DataType to) {
        Column digitByDigit = once(udf(new Exact(to), to)).apply(number);
        if (from instanceof DecimalType || to instanceof DecimalType || (!Types.isWhole(from) && !Types.isWhole(to))) {
            return digitByDigit;
        } else if (!Types.isWhole(from)) {
            double limit = Math.scalb(1.0, bits(to));
            return when(
                    number.geq(-limit).and(number.lt(limit)).and(number.mod(1).equalTo(0)), number.cast(to));
        }
        Column inRange = when(number.between(-largest(to) - 1, largest(to)), number.cast(to));
        return Types.isWhole(to) ? inRange : inRange.otherwise(digitByDigit);
    }

    private static int bits(DataType type) {
        return requireNonNull((Types.isWhole(type) ? WHOLE_BITS : MANTISSA_BITS).get(type));
    }

    private static long largest(DataType type) {
        return Long.MAX_VALUE >> (Long.SIZE - 1 - bits(type));
    }

    /** Keeps a number if it has the same digits in the new type, so 0.1 is a FLOAT as well as a DOUBLE. */
    private static final class Exact extends Parsing<Number> {

        private static final long serialVersionUID = 1L;

        Exact(DataType type) {
            super(type, Spellings.DECIMAL_POINT);
        }

        @Override
        public @Nullable Object call(@Nullable Number number) {
            Object cast = number == null ? null : parse(number.toString());
            if (number == null
                    || !(cast instanceof Double || cast instanceof Float)
                    || !Double.isFinite(number.doubleValue())) {
                return cast;
            }
            BigDecimal digits = new BigDecimal(number.toString());
            boolean isSame = digits.compareTo(new BigDecimal(cast.toString())) == 0
                    || digits.compareTo(new BigDecimal(((Number) cast).doubleValue())) == 0;
            return isSame ? cast : null;
        }
    }
}
