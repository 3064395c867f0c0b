package io.github.gluesmith.run.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.check.Check;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.transform.GlueTransform;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A job whose structure and arguments are valid, with its parameters in place.
 *
 * @param steps each after the steps that it reads
 */
public record Job(
        JobSpec spec, ParameterValues parameters, List<Source> sources, List<StepCall> steps, List<Sink> sinks) {

    /**
     * A source.
     *
     * @param format for a table, the reader of its sample
     * @param path as typed, since only a real run needs its parameters. A table has one once a run has asked the catalog.
     * @param table as typed
     */
    public record Source(
            String name,
            Position position,
            SourceFormat format,
            Optional<Scalar> path,
            Optional<Scalar> table,
            Optional<Scalar> sample,
            Optional<StructType> schema,
            Arguments options) {

        /** The path or the table, as typed. */
        public Scalar where() {
            return path.or(() -> table).orElseThrow();
        }

        /** The result of {@code work}, whose failure is one to read this source. */
        public <T> T reading(Supplier<T> work) {
            return reading(where().position(), work);
        }

        /** As {@link #reading(Supplier)}, for rows that are named at {@code place}, as a sample is. */
        public <T> T reading(Position place, Supplier<T> work) {
            return SparkMessages.explaining(place, "Cannot read source '" + name + "'", work);
        }
    }

    /**
     * A step.
     *
     * @param arguments all but the frames, which {@code inputs} stand for
     * @param hasFixedKeys whether it gives a collection whose keys the job file alone decides
     */
    public record StepCall(
            String name,
            GlueTransform<?> transform,
            List<Input> inputs,
            Mapping arguments,
            boolean hasFixedKeys,
            boolean allowsPartialJoin) {

        public Position position() {
            return arguments.position();
        }
    }

    /**
     * A sink.
     *
     * @param path as typed, since only a real run needs its parameters
     * @param table as typed: the table of the Data Catalog that shows what is written
     */
    public record Sink(
            String name,
            Position position,
            Input input,
            Format format,
            Scalar path,
            Optional<Scalar> table,
            SinkMode mode,
            List<ColumnPath> partitionBy,
            boolean allowEmpty,
            List<Check> checks,
            Arguments options,
            UnaryOperator<Dataset<Row>> pick) {

        private static final String SAMPLE_SUFFIX = ".sample";
        private static final Pattern KEY = Pattern.compile("(?<!\\$)\\$\\{" + ParameterValues.KEY + "}");

        /** The sink for the rows that {@code pick} takes from a step's result. */
        public static Sink sampleOf(StepCall step, Scalar path, UnaryOperator<Dataset<Row>> pick) {
            Format json = requireNonNull(Format.all().get("json"));
            return new Sink(
                    step.name() + SAMPLE_SUFFIX,
                    step.position(),
                    new Input(step.name(), Optional.empty(), false, step.position()),
                    json,
                    path,
                    Optional.empty(),
                    SinkMode.APPEND,
                    List.of(),
                    false,
                    List.of(),
                    Arguments.bind(step.name(), json.writeOptions(), Mapping.empty(step.position())),
                    pick);
        }

        /** Whether {@link #sampleOf} made this sink. A name in a job file has no dot. */
        public boolean isSample() {
            return name.equals(input.producer() + SAMPLE_SUFFIX);
        }

        /** The result of {@code work}, whose failure is one to write this sink. */
        public <T> T writing(Supplier<T> work) {
            return writing(position, work);
        }

        /** As {@link #writing(Supplier)}, where the cause is likely to be what is named at {@code place}. */
        public <T> T writing(Position place, Supplier<T> work) {
            return SparkMessages.explaining(place, "Cannot write sink '" + name + "'", work);
        }

        /** This sink, with {@code conversion} applied to the rows that it writes. */
        public Sink withConversion(UnaryOperator<Dataset<Row>> conversion) {
            return new Sink(
                    name,
                    position,
                    input,
                    format,
                    path,
                    table,
                    mode,
                    partitionBy,
                    allowEmpty,
                    checks,
                    options,
                    rows -> conversion.apply(pick.apply(rows)));
        }

        static boolean hasKey(Scalar path) {
            return KEY.matcher(path.text()).find();
        }

        /** The folder that holds all that this sink writes, whatever the keys. */
        public Scalar folder() {
            Matcher key = KEY.matcher(path.text());
            String text = key.find()
                    ? path.text().substring(0, path.text().lastIndexOf('/', key.start()) + 1) + "."
                    : path.text();
            return path.withText(text);
        }

        /** This sink of a whole collection, for one of its frames. A key can come from the data, so it stays one name. */
        public Sink forKey(String key) {
            String folder = URLEncoder.encode(key, UTF_8)
                    .replace("+", "%20")
                    .replace("*", "%2A")
                    .replaceFirst("^\\.", "%2E")
                    .replaceFirst("^_", "%5F");
            Scalar own = path.withText(KEY.matcher(path.text()).replaceAll(folder));
            return new Sink(
                    name + "/" + folder,
                    position,
                    input.withKey(key),
                    format,
                    own,
                    table,
                    mode,
                    partitionBy,
                    allowEmpty,
                    checks,
                    options,
                    pick);
        }
    }

    public Job withSources(List<Source> others) {
        return new Job(spec, parameters, List.copyOf(others), steps, sinks);
    }

    public Job withSinks(List<Sink> others) {
        return new Job(spec, parameters, sources, steps, List.copyOf(others));
    }

    /** The names of the sources and steps that {@code input} is made from, its own included. */
    public Set<String> upstreamOf(Input input) {
        return upstreamOf(input.producer());
    }

    /** As {@link #upstreamOf(Input)}, for a source or step. */
    public Set<String> upstreamOf(String producer) {
        Set<String> upstream = new HashSet<>(Set.of(producer));
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (upstream.contains(steps.get(i).name())) {
                steps.get(i).inputs().forEach(earlier -> upstream.add(earlier.producer()));
            }
        }
        return upstream;
    }

    /** Every reading of a frame, by a step or a sink. */
    public List<Input> inputs() {
        return Stream.concat(
                        steps.stream().flatMap(step -> step.inputs().stream()),
                        sinks.stream().map(Sink::input))
                .toList();
    }
}
