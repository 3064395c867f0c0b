package io.github.gluesmith.transform;

import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;

/**
 * Applies a transform for a test, and on the way checks what must hold for every transform: its metadata names the
 * arguments, validation starts no Spark job and predicts the schema, empty input works, ANSI mode changes nothing, and
 * columns that it doesn't touch keep their order, type and values. The build runs each test on both Sparks.
 */
public final class Harness<R extends Frames> {

    private final GlueTransform<R> transform;
    private final Set<String> touched = new HashSet<>();
    private boolean columnsDependOnData;
    private boolean repeatable = true;

    private Harness(GlueTransform<R> transform) {
        this.transform = transform;
    }

    public static <R extends Frames> Harness<R> of(GlueTransform<R> transform) {
        return new Harness<>(transform);
    }

    /** A frame of a query's rows, such as {@code VALUES (1, 'a') AS t(id, name)}. */
    public static DynamicFrame frame(String query) {
        return DynamicFrame.fromDF(TestSpark.session().sql(query));
    }

    /** Each row as JSON, with single quotes and with its nulls. No threshold is checked. */
    public static List<String> json(DynamicFrame frame) {
        return frame
                .rows()
                .data()
                .select(to_json(struct(frame.rows().columns()), Map.of("ignoreNullFields", "false")))
                .collectAsList()
                .stream()
                .map(row -> row.getString(0).replace('"', '\''))
                .toList();
    }

    /** Names the columns that are in both input and result, but that the transform may change or move. */
    public Harness<R> touching(String... columns) {
        touched.addAll(List.of(columns));
        return this;
    }

    public Harness<R> withColumnsThatDependOnData() {
        columnsDependOnData = true;
        return this;
    }

    /** For a transform that gives other values each time, as encryption does. */
    public Harness<R> withRandomValues() {
        repeatable = false;
        return this;
    }

    /** The result for these names and values, in turn. Keys and secrets are the local ones. */
    public R apply(Object... namesAndValues) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            arguments.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        assertThat(transform.describeArgs())
                .extracting(Description.Arg::name)
                .containsAll(arguments.keySet())
                .doesNotHaveDuplicates();
        assertThat(transform.describeArgs())
                .allSatisfy(argument -> assertThat(argument.description()).endsWith("."));
        assertThat(GlueTransform.all()).containsKey(transform.name());

        R result = inAnsiMode(true, () -> run(arguments, true));
        List<List<String>> rows = inAnsiMode(true, () -> sortedRows(result));
        List<List<String>> rowsWithoutAnsi = inAnsiMode(false, () -> sortedRows(run(arguments, true)));
        if (repeatable) {
            assertThat(rowsWithoutAnsi).as("with ANSI mode off").isEqualTo(rows);
        }
        Map<String, Object> emptied = new LinkedHashMap<>(arguments);
        emptied.replaceAll((name, value) -> emptied(value));
        R validated = withNoSparkJob(() -> run(emptied, false));
        if (!columnsDependOnData) {
            assertThat(schemas(validated)).as("the validated schema").isEqualTo(schemas(result));
        }
        assertThat(sortedRows(run(emptied, true))).as("of empty input").allMatch(List::isEmpty);
        List<DynamicFrame> inputs =
                arguments.values().stream().flatMap(Harness::frames).toList();
        if (inputs.size() == 1) {
            frames(result).forEach(output -> assertUntouched(inputs.get(0), output));
        }
        return result;
    }

    private R run(Map<String, Object> arguments, boolean mayRead) {
        return transform.apply(ValueType.MAPPING.read(Node.of(arguments)), context(mayRead));
    }

    /** The context of a call from Java, but offline. */
    private static StepContext context(boolean mayRead) {
        StepContext standalone = StepContext.standalone();
        return (StepContext) Proxy.newProxyInstance(
                StepContext.class.getClassLoader(),
                new Class<?>[] {StepContext.class},
                (proxy, method, values) -> switch (method.getName()) {
                    case "mayRead" -> mayRead;
                    case "localKey" -> Optional.of("a key for tests");
                    case "share" -> mayRead ? method.invoke(standalone, values) : values[0];
                    case "writeSample" -> null;
                    default -> method.invoke(standalone, values);
                });
    }

    private void assertUntouched(DynamicFrame input, DynamicFrame output) {
        List<String> before = List.of(input.schema().fieldNames());
        List<String> kept = Stream.of(output.schema().fieldNames())
                .filter(name -> before.contains(name) && !touched.contains(name))
                .toList();
        if (kept.isEmpty()) {
            return;
        }
        assertThat(before).as("the order of untouched columns").containsSubsequence(kept);
        Function<DynamicFrame, DynamicFrame> pick = frame -> DynamicFrame.fromDF(
                frame.rows().data().select(kept.stream().map(ColumnPath::column).toArray(Column[]::new)));
        assertThat(schemas(pick.apply(output))).as("untouched types").isEqualTo(schemas(pick.apply(input)));
        assertThat(json(pick.apply(output))).as("untouched values").isSubsetOf(json(pick.apply(input)));
    }

    private static Object emptied(Object value) {
        if (value instanceof DynamicFrame frame) {
            Rows none = frame.rows().change(data -> data.sparkSession().createDataFrame(List.of(), data.schema()));
            return DynamicFrame.of(frame.name(), none, ErrorTrail.EMPTY);
        } else if (value instanceof DynamicFrameCollection collection) {
            return collection.map(frame -> (DynamicFrame) emptied(frame));
        }
        return value instanceof List<?> items
                ? items.stream().map(Harness::emptied).toList()
                : value;
    }

    private static Stream<DynamicFrame> frames(Object value) {
        if (value instanceof DynamicFrameCollection collection) {
            return collection.values().stream();
        } else if (value instanceof List<?> items) {
            return items.stream().flatMap(Harness::frames);
        }
        return value instanceof DynamicFrame frame ? Stream.of(frame) : Stream.empty();
    }

    private static List<DataType> schemas(Frames result) {
        return frames(result).map(frame -> Types.relaxed(frame.schema())).toList();
    }

    private static List<List<String>> sortedRows(Frames result) {
        return frames(result)
                .map(frame -> json(frame).stream().sorted().toList())
                .toList();
    }

    private static <T> T inAnsiMode(boolean on, Supplier<T> work) {
        TestSpark.session().conf().set("spark.sql.ansi.enabled", on);
        try {
            return work.get();
        } finally {
            TestSpark.session().conf().unset("spark.sql.ansi.enabled");
        }
    }

    private static <T> T withNoSparkJob(Supplier<T> work) {
        var scheduler = TestSpark.session().sparkContext().dagScheduler();
        int before = scheduler.numTotalJobs();
        T result = work.get();
        assertThat(scheduler.numTotalJobs()).as("Spark jobs after validation").isEqualTo(before);
        return result;
    }
}
