package io.github.gluesmith.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Empties the directories of a <code>${key}</code> sink whose key an earlier run had and this run lacks. Other jobs may
 * write sibling directories, so each directory has a marker file that identifies its writer and holds its schema.
 *
 * @param job as declared, with one sink for a whole collection
 */
record CollectionSinks(Job job, LiveFolders folders) {

    private static final String MARKER_PREFIX = "_gluesmith/collection-v1-";
    private static final int PARALLEL_READS = 32;

    /** A sink with no rows for each key that {@code checked} lacks. It is staged and committed like any other. */
    List<Sink> findStaleSinks(Pipeline checked) {
        Set<String> current = checked.job().sinks().stream().map(Sink::name).collect(toSet());
        List<Sink> stale = new ArrayList<>();
        for (Sink declared : getReplacingSinks()) {
            List<Sink> candidates = declared.writing(() -> listKeys(declared)).stream()
                    .map(declared::forKey)
                    .filter(sink -> !current.contains(sink.name()))
                    .toList();
            Parallel.map(
                            candidates,
                            PARALLEL_READS,
                            sink -> sink.writing(() -> readSchema(sink).map(schema -> createEmptySink(sink, schema))))
                    .forEach(sink -> sink.ifPresent(stale::add));
        }
        return stale;
    }

    /** Call it before the commit, so that no published directory lacks its marker. */
    void writeMarkers(Pipeline pipeline) {
        for (Sink declared : getReplacingSinks()) {
            for (Sink sink : pipeline.job().sinks()) {
                if (sink.input()
                        .key()
                        .filter(key -> declared.forKey(key).name().equals(sink.name()))
                        .isPresent()) {
                    byte[] schema = Types.relaxed(
                                    pipeline.rowsOf(sink).orElseThrow().schema())
                            .json()
                            .getBytes(UTF_8);
                    sink.writing(() -> {
                        folders.of(job, sink).write(getMarkerName(sink), schema);
                        return sink;
                    });
                }
            }
        }
    }

    private List<Sink> getReplacingSinks() {
        return job.sinks().stream()
                .filter(sink -> sink.input().whole() && sink.mode().replacesAll())
                .toList();
    }

    /** The keys for which the path of {@code declared} would match an existing directory. */
    private List<String> listKeys(Sink declared) {
        String placeholder = UUID.randomUUID().toString();
        String path =
                job.parameters().expand(declared.forKey(placeholder).path()).text();
        int start = path.lastIndexOf('/', path.indexOf(placeholder)) + 1;
        String segment = path.substring(start).split("/", 2)[0];
        Pattern pattern =
                Pattern.compile(Pattern.quote(segment).replace(placeholder, "\\E((?:[-\\w.]|%\\p{XDigit}{2})+)\\Q"));
        Path parent = folders.realPath(new Path(path.substring(0, start) + "."));
        return Folder.at(folders.hadoop(), parent).names().stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(matcher -> URLDecoder.decode(matcher.group(1), UTF_8))
                .distinct()
                .sorted()
                .toList();
    }

    private Optional<StructType> readSchema(Sink sink) {
        Folder directory = folders.of(job, sink);
        String marker = getMarkerName(sink);
        return directory.read(marker).map(json -> {
            try {
                return (StructType) DataType.fromJson(new String(json, UTF_8));
            } catch (Exception e) {
                throw new ProblemException(
                        sink.position(),
                        "Cannot parse " + directory.child(marker) + ". This run has no frame for " + directory
                                + ", so delete that directory.",
                        e);
            }
        });
    }

    /** The name depends on the step's arguments, so runs that differ in a parameter such as a table name stay apart. */
    private String getMarkerName(Sink sink) {
        Stream<String> arguments = job.steps().stream()
                .filter(step -> step.name().equals(sink.input().producer()))
                .flatMap(step -> step.arguments().entries().stream())
                .flatMap(entry -> entry.value() instanceof Node.Scalar value
                        ? Stream.of(entry.key().text() + "=" + value.text())
                        : Stream.empty())
                .sorted();
        String writer = Stream.concat(Stream.of(job.spec().name(), sink.name()), arguments)
                .collect(joining("\n"));
        return MARKER_PREFIX + UUID.nameUUIDFromBytes(writer.getBytes(UTF_8)) + ".json";
    }

    private Sink createEmptySink(Sink sink, StructType schema) {
        // A sink needs an input frame, and the collection may have none. The rows of this one are not read.
        Set<String> upstream = job.upstreamOf(sink.input());
        String source = job.sources().stream()
                .map(Job.Source::name)
                .filter(upstream::contains)
                .findFirst()
                .orElseThrow();
        return new Sink(
                sink.name(),
                sink.position(),
                new Input(source, Optional.empty(), false, sink.input().position()),
                sink.format(),
                sink.path(),
                sink.table(),
                sink.mode(),
                sink.partitionBy(),
                sink.allowEmpty(),
                List.of(),
                sink.options(),
                rows -> rows.sparkSession().createDataFrame(List.of(), schema));
    }
}
