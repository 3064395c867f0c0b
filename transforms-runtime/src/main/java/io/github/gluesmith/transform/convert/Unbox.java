package io.github.gluesmith.transform.convert;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.convert.Conversion;
import io.github.gluesmith.rows.convert.GlueType;
import io.github.gluesmith.rows.convert.Reshape;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.json.ValueReaders;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/**
 * Parses the JSON or CSV text in a field, and puts a struct in its place.
 *
 * <pre>{@code
 * DynamicFrame events = Unbox.apply(raw, "payload", "json", StructType.fromDDL("id BIGINT, kind STRING"), options);
 * }</pre>
 */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Unbox extends GlueTransform<DynamicFrame> {

    private enum TextFormat {
        JSON,
        CSV
    }

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows with the field.");
    private static final Argument<ColumnPath> PATH =
            Argument.required("path", ColumnPath.TYPE, "The field to parse, which holds text or UTF-8 bytes.");
    private static final Argument<TextFormat> FORMAT = Argument.required(
            "format", ValueType.oneOf(TextFormat.class), "json, for one object, or csv, for one record.");
    private static final Argument<StructType> SCHEMA = Argument.optional(
            "schema",
            SchemaText.TYPE,
            "The struct's fields in Spark DDL; other keys are passed over. Without it, the rows are read once more to find them.");
    private static final Argument<StructType> WITH_SCHEMA =
            Argument.optional("withSchema", SchemaText.TYPE, "Glue's name for 'schema'.");
    private static final Argument<Character> SEPARATOR =
            Argument.withDefault("separator", Dialect.CHARACTER, ",", "For CSV, the character between cells.");
    private static final Argument<Character> ESCAPER = Argument.optional(
            "escaper",
            Dialect.CHARACTER,
            "For CSV, the character before a quote within quotes. By default the quote is doubled.");
    private static final Argument<Boolean> WITH_HEADER = Argument.withDefault(
            "withHeader",
            ValueType.BOOLEAN,
            "false",
            "For CSV, whether each text starts with a line of names. If not, cells take the schema's names, or col0, col1 and so on.");
    private static final Argument<Boolean> SKIP_FIRST = Argument.withDefault(
            "skipFirst", ValueType.BOOLEAN, "false", "For CSV, whether a line before the record is passed over.");

    public Unbox() {
        super(
                Signature.of(
                                "Parses the JSON or CSV text in a field, and puts a struct in its place.",
                                DynamicFrame.class,
                                "The input with that struct, which is null for null or blank text. A JSON key of mixed types is a choice. "
                                        + "With no schema and no key in any row, it is a map.")
                        .taking(FRAME, PATH, FORMAT)
                        .taking(TransformOptions.ARGUMENTS)
                        .taking(SCHEMA, WITH_SCHEMA, SEPARATOR, ESCAPER, WITH_HEADER, SKIP_FIRST)
                        .taking(Spellings.ARGUMENTS)
                        .refusing("The field is unknown or holds no text, or an option is not for this format.")
                        .rejecting(
                                "Text that can't be parsed, or has a value that doesn't fit the schema, makes its row an error record."));
    }

    /** Finds the struct's fields in the rows, which are read at once. */
    public static DynamicFrame apply(DynamicFrame frame, String path, String format) {
        return apply(frame, path, format, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, String path, String format, TransformOptions options) {
        return new Unbox().apply(options.addTo(Map.of(FRAME.name(), frame, PATH.name(), path, FORMAT.name(), format)));
    }

    public static DynamicFrame apply(
            DynamicFrame frame, String path, String format, StructType schema, TransformOptions options) {
        return new Unbox()
                .apply(options.addTo(Map.of(
                        FRAME.name(),
                        frame,
                        PATH.name(),
                        path,
                        FORMAT.name(),
                        format,
                        SCHEMA.name(),
                        new Node.Opaque(schema))));
    }

    @Override
    public void check(Arguments arguments) {
        Problems problems = new Problems();
        if (arguments.isGiven(SCHEMA) && arguments.isGiven(WITH_SCHEMA)) {
            problems.error(arguments.position(WITH_SCHEMA), "'withSchema' is another name for 'schema'. Remove one.");
        }
        Stream.of(SEPARATOR, ESCAPER, WITH_HEADER, SKIP_FIRST)
                .filter(option -> arguments.isGiven(option) && arguments.get(FORMAT) != TextFormat.CSV)
                .forEach(option ->
                        problems.error(arguments.position(option), "'" + option.name() + "' is for CSV. Remove it."));
        Stream.of(SCHEMA, WITH_SCHEMA)
                .filter(option -> arguments
                        .find(option)
                        .filter(type -> Types.contains(type, part -> !ValueReaders.canRead(part)))
                        .isPresent())
                .forEach(option -> problems.error(
                        arguments.position(option), "The schema has a type that text can't spell. Make it a STRING."));
        problems.check(() -> dialect(arguments));
        StructType declared =
                arguments.find(SCHEMA).or(() -> arguments.find(WITH_SCHEMA)).orElseGet(StructType::new);
        problems.check(() -> Spellings.validateApplicable(arguments, declared, "Declare the type in 'schema'"));
        problems.throwIfErrors();
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        ColumnPath.Field field = step.get(PATH).resolve(frame.schema(), frame.name());
        if (!(field.type() instanceof StringType || field.type() instanceof BinaryType)) {
            throw new ProblemException(
                    step.position(PATH),
                    "Cannot unbox '" + field + "': it is " + GlueType.describe(field.type()) + ", not text. "
                            + (Choices.isChoice(field.type())
                                    ? "Use ResolveChoice with cast:string first."
                                    : "Name another field."));
        }
        Optional<StructType> schema = step.find(SCHEMA).or(() -> step.find(WITH_SCHEMA));
        if (schema.isEmpty() && !step.context().mayRead()) {
            step.context().columnsDependOnRows("Give it a 'schema'");
            return step.result(frame.rows());
        }
        Box box = step.get(FORMAT) == TextFormat.JSON
                ? Box.JSON
                : new CsvBox(
                        dialect(step.arguments()),
                        step.get(WITH_HEADER),
                        step.get(SKIP_FIRST),
                        schema.map(StructType::fieldNames).map(List::of).orElse(List.of()));
        Rows rows = schema.isPresent() ? frame.rows() : step.context().share(frame.rows());
        DataType type = schema.isPresent()
                ? Types.relaxed(schema.get())
                : Unboxing.infer(rows.data().select(field.column()), box);
        Converter converter = new Converter(step, frame);
        Conversion parsed =
                new Unboxing(box, type, converter.getSpellings().forField(field.toString())).at(field.toString());
        return converter.apply(
                rows,
                Reshape.of(
                        rows.schema(),
                        (path, value) -> List.of(path.equals(field.toString()) ? value.then(parsed) : value)));
    }

    private static Dialect dialect(Arguments arguments) {
        return new Dialect(
                        arguments.get(SEPARATOR), '"', arguments.find(ESCAPER).orElse(null), true, false)
                .checked(arguments.position(SEPARATOR));
    }
}
