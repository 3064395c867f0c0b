package io.github.gluesmith.run.bind;

import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.job.Template;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/** Refuses sink paths that would put data at risk. Only the text of the paths is looked at. */
public final class SinkPaths {

    private static final Pattern SAYS_NOTHING = Pattern.compile("[\\s/.]*");

    private enum Use {
        READ,
        READ_AS_HISTORY,
        APPEND,
        WRITE
    }

    /** A source's or sink's path as its file system followed by its names. */
    private record Place(String owner, String text, List<String> parts, Use use) {

        boolean overlaps(Place sink) {
            if (use == Use.READ_AS_HISTORY && sink.use == Use.APPEND) {
                return false;
            }
            boolean isGlob = use == Use.READ || use == Use.READ_AS_HISTORY;
            return IntStream.range(0, Math.min(parts.size(), sink.parts.size()))
                    .allMatch(i -> parts.get(i).equals(sink.parts.get(i))
                            || (isGlob && i > 0 && matches(parts.get(i), sink.parts.get(i))));
        }

        private static boolean matches(String glob, String name) {
            try {
                return new GlobFilter(glob).accept(new Path(null, null, "/" + name));
            } catch (IOException notAGlob) {
                return false;
            }
        }
    }

    private final ParameterValues parameters;
    private final UnaryOperator<Path> qualify;
    private final Problems problems;
    private final List<Place> taken = new ArrayList<>();

    private SinkPaths(ParameterValues parameters, UnaryOperator<Path> qualify, Problems problems) {
        this.parameters = parameters;
        this.qualify = qualify;
        this.problems = problems;
    }

    /** Checks the paths of a real run. {@code qualify} gives a path its one true spelling. */
    public static void check(Job job, UnaryOperator<Path> qualify, Problems problems) {
        new SinkPaths(job.parameters(), qualify, problems).check(job.sources(), job.sinks());
    }

    /** As {@link #check(Job, UnaryOperator, Problems)}, and that no source would read the job's state or sink hold it. */
    public static void checkState(Job job, Path state, UnaryOperator<Path> qualify, Problems problems) {
        SinkPaths paths = new SinkPaths(job.parameters(), qualify, problems);
        paths.check(job.sources(), job.sinks());
        Place folder = paths.place("the job's state", state.toString(), Position.NONE, Use.WRITE);
        paths.refuseOverlap(folder, "The job's state", Position.NONE);
    }

    /** Refuses a sink of {@code job} that would delete the files of a sink which {@code other} has below it. */
    public static void checkNestedSinks(Job job, Job other, Problems problems) {
        SinkPaths paths = new SinkPaths(job.parameters(), UnaryOperator.identity(), problems);
        SinkPaths otherPaths = new SinkPaths(other.parameters(), UnaryOperator.identity(), problems);
        for (Sink sink : job.sinks()) {
            // A table replaces only the files that it refers to.
            if (!sink.mode().replacesAll() || sink.format() instanceof TableFormat) {
                continue;
            }
            Place outer = paths.locateSink(sink);
            for (Sink otherSink : other.sinks()) {
                Place inner = otherPaths.locateSink(otherSink);
                if (inner.parts().size() > outer.parts().size() && outer.overlaps(inner)) {
                    problems.error(
                            sink.path().position(),
                            "Sink '" + sink.name() + "' (" + outer.text() + ") would delete the files of "
                                    + inner.owner()
                                    + " of job '" + other.spec().name() + "' (" + inner.text()
                                    + "), which is inside it. Give one of them another path.");
                }
            }
        }
    }

    private Place locateSink(Sink sink) {
        Use use = sink.mode() == SinkMode.APPEND ? Use.APPEND : Use.WRITE;
        return place(
                "sink '" + sink.name() + "'", expand(sink.path()), sink.path().position(), use);
    }

    /** Checks the paths as far as that is possible offline, where a parameter with no value stands for itself. */
    static void checkKnown(List<Source> sources, List<Sink> sinks, ParameterValues parameters, Problems problems) {
        new SinkPaths(parameters, UnaryOperator.identity(), problems).check(sources, sinks);
    }

    private void check(List<Source> sources, List<Sink> sinks) {
        sources.forEach(source -> source.path().ifPresent(path -> problems.check(() -> add(source, path))));
        sinks.forEach(sink -> problems.check(() -> add(sink)));
    }

    private void add(Source source, Scalar path) {
        validateParameters(path, "source '" + source.name() + "'");
        String text = expand(path);
        Use use = IncrementalRules.isHistory(source) ? Use.READ_AS_HISTORY : Use.READ;
        try {
            for (String alternative : GlobExpander.expand(text)) {
                taken.add(place("source '" + source.name() + "'", alternative, path.position(), use));
            }
        } catch (IOException e) {
            throw new ProblemException(path.position(), "Invalid pattern " + Hints.quote(text) + ".", e);
        }
    }

    private void validateParameters(Scalar path, String owner) {
        for (String name : Template.parse(path).names()) {
            parameters
                    .find(name)
                    .filter(value -> SAYS_NOTHING.matcher(value).matches() || value.contains(".."))
                    .ifPresent(value -> problems.error(
                            path.position(),
                            "The parameter '" + name + "' is " + Hints.quote(value) + ", which would move " + owner
                                    + " up to another folder. Give a value that is not empty and has no '..'."));
        }
    }

    private void add(Sink sink) {
        Position position = sink.path().position();
        validateParameters(sink.path(), "sink '" + sink.name() + "'");
        Place place = locateSink(sink);
        if (place.parts().size() == 1 && sink.mode().replacesAll()) {
            problems.error(
                    position,
                    "Sink '" + sink.name() + "' would overwrite everything in " + Hints.quote(place.text())
                            + ". Give it a folder of its own.");
        }
        refuseOverlap(place, "Sink '" + sink.name() + "'", position);
        taken.add(place);
    }

    private void refuseOverlap(Place place, String subject, Position position) {
        taken.stream()
                .filter(other -> other.overlaps(place))
                .findFirst()
                .ifPresent(other -> problems.error(
                        position,
                        subject + " (" + place.text() + ") overlaps " + other.owner() + " (" + other.text()
                                + "). "
                                + (other.use() == Use.READ_AS_HISTORY
                                        ? "A history source reads only what sinks with 'mode: append' have written. Set that mode, or pick another folder."
                                        : "Give it a folder that neither holds nor lies in that path.")));
    }

    private String expand(Scalar path) {
        return Template.parse(path).fill(name -> parameters.find(name).orElse("$" + name));
    }

    private Place place(String owner, String text, Position position, Use use) {
        URI uri;
        try {
            uri = qualify.apply(new Path(text)).toUri();
        } catch (IllegalArgumentException e) {
            throw new ProblemException(position, "Invalid path " + Hints.quote(text) + ": " + SparkMessages.of(e), e);
        }
        String scheme = Objects.toString(uri.getScheme(), "file")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^s3[an]$", "s3");
        if (scheme.equals("s3") && uri.getAuthority() == null) {
            throw new ProblemException(
                    position, "The path " + Hints.quote(text) + " has no bucket. Write s3://bucket/folder.");
        }
        String root = scheme + ":" + Objects.toString(uri.getAuthority(), "")
                + (uri.getPath().startsWith("/") ? "/" : "");
        List<String> parts = Stream.concat(
                        Stream.of(root), Arrays.stream(uri.getPath().split("/")).filter(name -> !name.isEmpty()))
                .toList();
        return new Place(owner, text, parts, use);
    }
}
