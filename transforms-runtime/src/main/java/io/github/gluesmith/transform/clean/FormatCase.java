package io.github.gluesmith.transform.clean;

import static org.apache.spark.sql.functions.initcap;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.octet_length;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.when;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** Changes the letter case of a column, by Unicode's rules and whatever the machine's locale. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class FormatCase extends GlueTransform<DynamicFrame> {

    /** Which letters are capitals. */
    public enum CaseType {
        UPPER,
        LOWER,
        CAPITAL,
        SENTENCE
    }

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("data_frame", DynamicFrame.TYPE, "The rows to change.");
    private static final Argument<ColumnPath> SOURCE =
            Argument.required("source_column", ColumnPath.TYPE, "The text column to change.");
    private static final Argument<CaseType> CASE_TYPE = Argument.required(
            "case_type",
            ValueType.oneOf(CaseType.class),
            "UPPER, LOWER, CAPITAL (a capital first and after each space) or SENTENCE (a capital first in each sentence).");

    public FormatCase() {
        super(Signature.of("Changes the letter case of a column.", DynamicFrame.class, "The input's rows and columns.")
                .taking(FRAME, SOURCE, CASE_TYPE)
                .refusing("The column is unknown or holds no text."));
    }

    public static Dataset<Row> apply(Dataset<Row> data, String sourceColumn, CaseType caseType) {
        return apply(DynamicFrame.fromDF(data), sourceColumn, caseType).toDF();
    }

    public static DynamicFrame apply(DynamicFrame frame, String sourceColumn, CaseType caseType) {
        return new FormatCase()
                .apply(Map.of(FRAME.name(), frame, SOURCE.name(), sourceColumn, CASE_TYPE.name(), caseType.name()));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        ColumnPath.Field field =
                step.get(SOURCE).resolve(frame.schema(), frame.name(), StringType.class::isInstance, "text");
        Column text = field.column();
        // Beyond ASCII, Spark's functions follow the JVM's locale, and differ between its versions.
        Column isAscii = octet_length(text).equalTo(length(text));
        Column changed = switch (step.get(CASE_TYPE)) {
            case UPPER ->
                when(isAscii, upper(text))
                        .otherwise(Udfs.ofText(any -> any.toUpperCase(Locale.ROOT), DataTypes.StringType, text));
            case LOWER ->
                when(isAscii, lower(text))
                        .otherwise(Udfs.ofText(any -> any.toLowerCase(Locale.ROOT), DataTypes.StringType, text));
            case CAPITAL ->
                when(isAscii, initcap(text))
                        .otherwise(Udfs.ofText(FormatCase::capitalCase, DataTypes.StringType, text));
            case SENTENCE -> Udfs.ofText(FormatCase::sentenceCase, DataTypes.StringType, text);
        };
        return step.result(frame.rows().replace(Map.of(field, changed)));
    }

    private static String capitalCase(String text) {
        int[] points = text.toLowerCase(Locale.ROOT).codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            if (i == 0 || points[i - 1] == ' ') {
                points[i] = Character.toTitleCase(points[i]);
            }
        }
        return new String(points, 0, points.length);
    }

    /** A sentence ends at '.', '!' or '?' if white space comes before the next letter or digit. */
    private static String sentenceCase(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        StringBuilder result = new StringBuilder(lower.length());
        boolean afterStop = false;
        boolean atStart = true;
        while (result.length() < lower.length()) {
            int point = lower.codePointAt(result.length());
            result.appendCodePoint(atStart ? Character.toTitleCase(point) : point);
            if (Character.isLetterOrDigit(point)) {
                afterStop = false;
                atStart = false;
            } else if (point == '.' || point == '!' || point == '?') {
                afterStop = true;
            } else if (afterStop && (Character.isWhitespace(point) || Character.isSpaceChar(point))) {
                atStart = true;
            }
        }
        return result.toString();
    }
}
