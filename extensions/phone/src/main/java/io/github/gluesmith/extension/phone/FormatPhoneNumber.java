package io.github.gluesmith.extension.phone;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static org.apache.spark.sql.functions.lit;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.support.Rewrite;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;

/** Writes phone numbers in one format, in place. A value that is no number makes its row an error record. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class FormatPhoneNumber extends GlueTransform<DynamicFrame> {

    /** How a number is written. */
    public enum Format {
        E164,
        INTERNATIONAL,
        NATIONAL,
        RFC3966
    }

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("data_frame", DynamicFrame.TYPE, "The rows to change.");
    private static final Argument<ColumnPath> SOURCE =
            Argument.required("source_column", ColumnPath.TYPE, "The column of phone numbers.");
    private static final Argument<Format> FORMAT = Argument.withDefault(
            "phone_number_format",
            ValueType.oneOf(Format.class),
            "E164",
            "E164 (+14083415669), INTERNATIONAL, RFC3966, or NATIONAL, in which a number of another region keeps its country code.");
    private static final Argument<String> REGION = Argument.optional(
            "default_region",
            ValueType.TEXT.map(Regions::checked),
            "The region of numbers that have no country code, as an ISO code such as US or DEU.");
    private static final Argument<ColumnPath> REGION_COLUMN =
            Argument.optional("default_region_column", ColumnPath.TYPE, "A column with such a code for each row.");

    public FormatPhoneNumber() {
        super(
                Signature.of(
                                "Writes a column's phone numbers in one format.",
                                DynamicFrame.class,
                                "The input's rows and columns, with the numbers as text. Null and blank values stay as they are.")
                        .taking(FRAME, SOURCE, FORMAT, REGION, REGION_COLUMN)
                        .taking(TransformOptions.ARGUMENTS)
                        .refusing(
                                "A column is unknown or of the wrong type, the region is unknown, or both region arguments are given.")
                        .rejecting(
                                "A value is one if it is no complete phone number, or has an extension, for which E164 has no place."));
    }

    /** Writes E.164. */
    public static Dataset<Row> apply(Dataset<Row> data, String sourceColumn, String defaultRegion) {
        return apply(DynamicFrame.fromDF(data), sourceColumn, Format.E164, defaultRegion, TransformOptions.DEFAULTS)
                .toDF();
    }

    public static DynamicFrame apply(
            DynamicFrame frame, String sourceColumn, Format format, String defaultRegion, TransformOptions options) {
        return new FormatPhoneNumber()
                .apply(options.addTo(Map.of(
                        FRAME.name(), frame,
                        SOURCE.name(), sourceColumn,
                        FORMAT.name(), format.name(),
                        REGION.name(), defaultRegion)));
    }

    @Override
    public void check(Arguments arguments) {
        if (arguments.isGiven(REGION) && arguments.isGiven(REGION_COLUMN)) {
            throw new ProblemException(
                    arguments.position(REGION_COLUMN),
                    "Both 'default_region' and 'default_region_column' are given. Remove one.");
        }
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        ColumnPath.Field field = step.get(SOURCE)
                .resolve(
                        frame.schema(),
                        frame.name(),
                        type -> type instanceof StringType || type instanceof LongType || type instanceof IntegerType,
                        "text or whole numbers");
        Column region = step.find(REGION_COLUMN)
                .map(path -> path.resolve(frame.schema(), frame.name(), StringType.class::isInstance, "text")
                        .column())
                .orElseGet(() -> lit(step.find(REGION).orElse(null)));
        Column outcome = ComputedRejects.once(
                        udf(new Formatting(step.get(FORMAT)), Rewrite.outcomeOf(DataTypes.StringType)))
                .apply(field.column().cast(DataTypes.StringType), region.cast(DataTypes.StringType));
        return Rewrite.apply(step, frame.rows(), List.of(new Rewrite(field, outcome, UnaryOperator.identity())));
    }
}
