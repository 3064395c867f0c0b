package io.github.gluesmith.transform.derive;

import static org.apache.spark.sql.functions.date_format;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.rows.values.MonthInText;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** Adds the English name of a date's month. A timestamp's is that in the session's time zone, which in a job is UTC. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class MonthName extends Derivation {

    private static final Argument<String> DATE_FORMAT = Argument.optional(
            "dateFormat",
            ValueType.TEXT.map(TextValues::checkedPattern),
            "The pattern of dates in text, such as d/M/yyyy. Without it the usual spellings are read, and one that may be "
                    + "in either of two months, such as 03/04/2027, fails the run.");

    public MonthName() {
        super(
                Signature.of(
                                "Adds the English name of a date's month.",
                                DynamicFrame.class,
                                "The input, and a column of names from January to December. It is null for text that is no date.")
                        .taking(FRAME, TARGET, SOURCE, VALUE, DATE_FORMAT),
                Types::isTime,
                "dates, timestamps or text");
    }

    public static Dataset<Row> apply(Dataset<Row> data, String targetColumn, String sourceColumn) {
        return apply(DynamicFrame.fromDF(data), targetColumn, sourceColumn).toDF();
    }

    public static DynamicFrame apply(DynamicFrame frame, String targetColumn, String sourceColumn) {
        return new MonthName().applyTo(frame, targetColumn, sourceColumn);
    }

    @Override
    Column ofText(Column source, Step step) {
        String owner =
                step.find(SOURCE).map(path -> "The column '" + path + "'").orElse("The value") + " of '"
                        + step.context().stepName().orElse(name()) + "'";
        return Udfs.ofText(new MonthInText(step.find(DATE_FORMAT).orElse(null), owner), DataTypes.StringType, source);
    }

    @Override
    Column ofTyped(Column source, Step step) {
        return date_format(source.cast(DataTypes.DateType), "MMMM");
    }
}
