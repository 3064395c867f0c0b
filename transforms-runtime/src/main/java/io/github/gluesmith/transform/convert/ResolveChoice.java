package io.github.gluesmith.transform.convert;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.convert.Casts;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.convert.Reshape;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Gives one type to a field whose type differs from row to row, or casts a plain field.
 *
 * <pre>{@code
 * orders.resolveChoice(Map.of("id", "cast:long", "items[].price", "make_cols"));
 * }</pre>
 */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class ResolveChoice extends GlueTransform<DynamicFrame> {

    private record Spec(FieldPath path, Resolution action) {}

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows with the choices.");
    private static final Argument<List<Spec>> SPECS = Argument.optional(
            "specs",
            ValueType.of("list", ResolveChoice::specs),
            "A list of [path, action], or a map from path to action. The path may be that of a plain field, and items[].price "
                    + "leads through an array. The actions are cast:<type>; project:<type>, which makes values of the other types "
                    + "null; make_cols, which gives <field>_<type> for each type; and make_struct.");
    private static final Argument<Resolution> CHOICE = Argument.optional(
            "choice",
            Resolution.TYPE,
            "In place of specs, one action for every choice. It may also be match_catalog, which casts each to its type in a table.");
    private static final Argument<String> DATABASE = Argument.optional(
            "database",
            ValueType.TEXT,
            "For match_catalog from Java: the table's database in the Spark session's catalog.");
    private static final Argument<String> TABLE =
            Argument.optional("table_name", ValueType.TEXT, "For match_catalog from Java: the table.");
    private static final Argument<StructType> SCHEMA = Argument.optional(
            "schema",
            SchemaText.TYPE,
            "For match_catalog: the table's columns in Spark DDL. A job file needs it, as it is checked offline.");

    public ResolveChoice() {
        super(Signature.of(
                        "Gives one type to a field whose type differs from row to row, or casts a plain field.",
                        DynamicFrame.class,
                        "The input, with each of those fields changed in its place.")
                .taking(FRAME, SPECS, CHOICE, DATABASE, TABLE, SCHEMA)
                .taking(TransformOptions.ARGUMENTS)
                .taking(Spellings.ARGUMENTS)
                .refusing(
                        "Both or neither of specs and choice are given, a field is unknown or named twice, there is no "
                                + "cast between the types, no value has the projected type, or a new name is taken.")
                .rejecting(
                        "A value that the new type can't hold exactly makes its row an error record. Text is read as "
                                + "a source reads it, and blank text is null."));
    }

    /** Applies one action to every choice. */
    public static DynamicFrame apply(DynamicFrame frame, String choice) {
        return apply(frame, choice, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, String choice, TransformOptions options) {
        return new ResolveChoice().apply(options.addTo(Map.of(FRAME.name(), frame, CHOICE.name(), choice)));
    }

    /** Applies to each path its action. */
    public static DynamicFrame apply(DynamicFrame frame, Map<String, String> specs) {
        return apply(frame, specs, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, Map<String, String> specs, TransformOptions options) {
        return new ResolveChoice().apply(options.addTo(Map.of(FRAME.name(), frame, SPECS.name(), specs)));
    }

    @Override
    public void check(Arguments arguments) {
        if (arguments.isGiven(SPECS) == arguments.isGiven(CHOICE)) {
            throw new ProblemException(
                    arguments.position(CHOICE),
                    "Give either 'specs', with an action for each path, or 'choice', with one action for all.");
        }
        boolean namesTable = arguments.isGiven(SCHEMA) || (arguments.isGiven(DATABASE) && arguments.isGiven(TABLE));
        if (arguments.find(CHOICE).filter(ResolveChoice::matchesCatalog).isPresent() != namesTable) {
            throw new ProblemException(
                    arguments.position(CHOICE),
                    "'choice: match_catalog' goes with a 'schema', or with 'database' and 'table_name'. Give both, or neither.");
        }
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        Converter converter = new Converter(step, frame);
        Casts casts = new Casts(converter.getSpellings());
        Problems problems = new Problems();
        Map<String, Resolution> named = byPath(step.find(SPECS).orElse(List.of()), frame, problems);
        Optional<StructType> table =
                step.find(CHOICE).filter(ResolveChoice::matchesCatalog).map(any -> table(step));
        List<Derived> columns = Reshape.of(
                frame.schema(),
                (path, field) -> Optional.ofNullable(named.get(path))
                        .or(() -> step.find(CHOICE).filter(any -> Choices.isChoice(field.type())))
                        .flatMap(action -> problems.attempt(
                                action.position(),
                                () -> table.isPresent()
                                        ? List.of(field.then(
                                                casts.between(field.type(), typeIn(table.get(), path), path)))
                                        : action.applyTo(field, path, casts)))
                        .orElse(List.of(field)));
        problems.throwIfErrors();
        // With 'choice', it depends on the data whether any column is cast.
        if (step.find(SPECS).isPresent()) {
            converter.validateOptions(columns);
        }
        return converter.apply(frame.rows(), columns);
    }

    private static Map<String, Resolution> byPath(List<Spec> specs, DynamicFrame frame, Problems problems) {
        Map<String, Resolution> actions = new HashMap<>();
        specs.forEach(spec -> problems.check(() -> {
            String path = spec.path().resolve(frame.schema(), frame.name()).path();
            if (actions.put(path, spec.action()) != null) {
                problems.error(spec.path().position(), "'" + path + "' has two actions. Remove one.");
            }
        }));
        return actions;
    }

    private static StructType table(Step step) {
        return step.find(SCHEMA).orElseGet(() -> {
            if (step.context().stepName().isPresent()) {
                throw new ProblemException(
                        step.position(TABLE),
                        "A job is checked offline, where there is no catalog. Give the table's columns as 'schema'.");
            }
            String name = new ColumnPath(List.of(step.get(DATABASE), step.get(TABLE)), Position.NONE).quoted();
            SparkSession spark = step.get(FRAME).rows().data().sparkSession();
            return SparkMessages.explaining(
                    Position.NONE,
                    "Cannot read table " + name,
                    () -> spark.table(name).schema());
        });
    }

    private static DataType typeIn(StructType table, String path) {
        return FieldPath.TYPE.read(Scalar.of(path)).resolve(table, "the table").type();
    }

    private static boolean matchesCatalog(Resolution action) {
        return action.kind() == Resolution.Kind.MATCH_CATALOG;
    }

    private static List<Spec> specs(Node node) {
        Node pairs = node instanceof Node.Mapping mapping
                ? Node.of(mapping.entries().stream()
                        .map(entry -> List.of(entry.key(), entry.value()))
                        .toList())
                : node;
        return ValueType.of("list", ResolveChoice::spec).list().read(pairs);
    }

    private static Spec spec(Node node) {
        List<Scalar> parts = Tuples.parts(node, 2, 2, "a path and its action, such as [id, cast:long]");
        Resolution action = Resolution.TYPE.read(parts.get(1));
        if (matchesCatalog(action)) {
            throw new ProblemException(
                    action.position(), "match_catalog is for all choices at once. Write 'choice: match_catalog'.");
        }
        return new Spec(FieldPath.TYPE.read(parts.get(0)), action);
    }
}
