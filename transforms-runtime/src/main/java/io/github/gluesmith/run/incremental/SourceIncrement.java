package io.github.gluesmith.run.incremental;

import static io.github.gluesmith.spec.state.IncrementalKeys.ON_REWRITE;
import static io.github.gluesmith.spec.state.IncrementalKeys.START_FROM;
import static java.util.stream.Collectors.joining;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.state.IncrementalKeys.OnRewrite;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.SourceState.Reading;
import io.github.gluesmith.spec.state.StartFrom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What one run reads of one incremental source. */
public final class SourceIncrement {

    private static final int MOST_NAMED = 5;
    private static final int MOST_READINGS = 5;

    private final Source source;
    private final Origin origin;
    private final SourceFiles listed;
    private final FileChanges changes;
    private final SourceFiles toRead;
    private final Instant now;

    /** Fails on a rewritten file, unless the source says what to do about one. */
    SourceIncrement(Source source, Origin origin, SourceFiles listed, Instant now) {
        this.now = now;
        this.source = source;
        this.origin = origin;
        this.listed = listed;
        this.changes = FileChanges.between(
                origin.state().map(SourceState::files).orElse(Map.of()),
                listed,
                origin.start().orElse(StartFrom.BEGINNING),
                now);
        if (onRewrite() == OnRewrite.FAIL && !changes.rewritten().isEmpty()) {
            throw new ProblemException(
                    source.position(),
                    rewritten() + ". Reading such a file again would repeat its rows, and skipping it would lose any "
                            + "new ones. Choose with 'on_rewrite: read' or 'on_rewrite: skip'.");
        }
        Stream<SourceFile> again = changes.rewritten().stream().filter(any -> onRewrite() == OnRewrite.READ);
        this.toRead = new SourceFiles(Stream.concat(changes.added().stream(), again)
                .sorted(Comparator.comparing(file -> file.path().toString()))
                .toList());
    }

    /** All that is at the source's path. */
    SourceFiles listed() {
        return listed;
    }

    public SourceFiles toRead() {
        return toRead;
    }

    /** Whether it has nothing to read. */
    public boolean isIdle() {
        return toRead.files().isEmpty();
    }

    /** The latest file with any content, if there is one. It tells the columns of an idle source. */
    public SourceFiles latest() {
        return new SourceFiles(
                listed.files().stream()
                        .filter(file -> file.length() > 0)
                        .max(Comparator.comparingLong(SourceFile::modified))
                        .stream()
                        .toList());
    }

    Origin origin() {
        return origin;
    }

    /** The source's state once {@code run} has committed. */
    SourceState after(String run) {
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        Stream<Reading> own = isIdle()
                ? Stream.of()
                : Stream.of(new Reading(run, time, toRead.files().size()));
        Stream<Reading> earlier = origin.state().stream().flatMap(state -> state.readings().stream());
        return new SourceState(
                origin.path(),
                source.options().find(START_FROM).map(StartFrom::toString).orElse(""),
                Stream.concat(own, earlier).limit(MOST_READINGS).toList(),
                "",
                changes.handled());
    }

    /** For the run's log. */
    List<String> lines() {
        int added = changes.added().size();
        String others = origin.state().isPresent()
                ? "handled before"
                : origin.start().map(start -> "left out by start_from " + start).orElse("handled before");
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Source '%s': %,d new %s, %,d %s",
                source.name(),
                added,
                added == 1 ? "file" : "files",
                listed.files().size() - added,
                others));
        if (changes.vanished() > 0) {
            lines.add(String.format(
                    Locale.ROOT,
                    "Source '%s': %,d of its handled files went away. Their rows stay in the sinks.",
                    source.name(),
                    changes.vanished()));
        }
        if (!changes.rewritten().isEmpty()) {
            lines.add("Warning: " + rewritten() + ". As 'on_rewrite' says, this run "
                    + (onRewrite() == OnRewrite.READ ? "reads all their rows again." : "skips them."));
        }
        if (origin.state().isPresent() && source.options().isGiven(START_FROM)) {
            lines.add("Warning: Source '" + source.name() + "' has state, so its 'start_from' is not used. Remove it, "
                    + "or it will apply unasked when the job is renamed or reset.");
        }
        return lines;
    }

    private OnRewrite onRewrite() {
        return source.options().get(ON_REWRITE);
    }

    private String rewritten() {
        List<SourceFile> files = changes.rewritten();
        return "Source '" + source.name() + "' has files that were rewritten after they were handled: "
                + files.stream()
                        .limit(MOST_NAMED)
                        .map(file -> Hints.quote(file.name()))
                        .collect(joining(", "))
                + (files.size() > MOST_NAMED ? " and " + (files.size() - MOST_NAMED) + " more" : "");
    }
}
