package io.github.gluesmith.transform.split;

import static io.github.gluesmith.rows.spark.Udfs.udf;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.spec.ValueType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Compares the number that a text spells with constants. This is a UDF because Spark's casts either round or accept
 * what is no number, such as "NaN" and "1d".
 */
record NumberInText(List<Bound> bounds) implements UDF1<@Nullable String, Integer> {

    private static final int MET = 0;
    private static final int UNMET = 1;
    private static final int NO_NUMBER = 2;

    record Bound(Operator operator, BigDecimal constant) implements Serializable {}

    Condition on(ColumnPath.Field field) {
        Column outcome = udf(this, DataTypes.IntegerType).asNonNullable().apply(field.column());
        return new Condition(
                outcome.equalTo(MET),
                outcome.notEqual(MET),
                Optional.of(ComputedRejects.fault(outcome.equalTo(NO_NUMBER), field, "is not a number")));
    }

    @Override
    public Integer call(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return UNMET;
        }
        Optional<BigDecimal> number = ValueType.decimal(text);
        if (number.isEmpty()) {
            return NO_NUMBER;
        }
        for (Bound bound : bounds) {
            if (!bound.operator().holds(number.get().compareTo(bound.constant()))) {
                return UNMET;
            }
        }
        return MET;
    }
}
