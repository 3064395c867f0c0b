package io.github.gluesmith.transform.convert;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.values.SpellingObserver;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.support.Attempts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Makes a step's result of columns whose conversions may fail. */
final class Converter {

    private final Step step;
    private final SpellingObserver observer;

    Converter(Step step, DynamicFrame frame) {
        this.step = step;
        this.observer = new SpellingObserver(frame.rows().data().sparkSession());
    }

    /** The step's options for parsing text. The result fails if a column that they parse mixes conventions. */
    Spellings getSpellings() {
        return Spellings.of(step.arguments()).withObserver(observer);
    }

    /** Throws for a parsing option that applies to none of {@code columns}. */
    void validateOptions(List<Derived> columns) {
        StructType resultType =
                new StructType(columns.stream().map(Derived::field).toArray(StructField[]::new));
        Spellings.validateApplicable(step.arguments(), resultType, "Cast a column to that type");
    }

    DynamicFrame apply(Rows rows, List<Derived> columns) {
        return apply(rows, columns, values -> values);
    }

    /**
     * Computes once each column that can fail, and checks only those.
     *
     * @param arrange makes the result's columns from the values of {@code columns}
     */
    DynamicFrame apply(Rows rows, List<Derived> columns, UnaryOperator<List<Column>> arrange) {
        Attempts attempts = new Attempts();
        List<Column> values = new ArrayList<>();
        for (Derived column : columns) {
            values.add(column.fault()
                    .map(fault -> attempts.add(column.value(), fault).as(column.name(), column.metadata()))
                    .orElseGet(column::column));
        }
        return attempts.result(step, rows, good -> good.select(arrange.apply(values)), observer::findConflict);
    }
}
