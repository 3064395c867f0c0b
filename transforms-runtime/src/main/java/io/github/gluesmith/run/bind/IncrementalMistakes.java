package io.github.gluesmith.run.bind;

import static io.github.gluesmith.spec.state.IncrementalKeys.HISTORY;
import static io.github.gluesmith.spec.state.IncrementalKeys.ON_REWRITE;
import static io.github.gluesmith.spec.state.IncrementalKeys.START_FROM;

import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.TransformOptions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Notes what in a job file would make an incremental job lose or repeat rows. */
final class IncrementalMistakes {
    private final Job job;
    private final IncrementalRules rules;
    private final Problems problems;

    IncrementalMistakes(Job job, Problems problems) {
        this.job = job;
        this.rules = new IncrementalRules(job);
        this.problems = problems;
    }

    void check() {
        Map<String, Source> byKey = new HashMap<>();
        for (Source source : job.sources()) {
            if (IncrementalRules.isHistory(source)) {
                checkHistory(source);
            }
            if (IncrementalRules.isIncremental(source)) {
                check(source, byKey.computeIfAbsent(IncrementalRules.keyOf(source), key -> source));
            } else {
                Stream.of(START_FROM, ON_REWRITE)
                        .filter(source.options()::isGiven)
                        .forEach(
                                key -> problems.error(
                                        source.options().position(key),
                                        "'" + key.name() + "' is for an incremental source, and '" + source.name()
                                                + "' reads all its files in every run. Add 'incremental: true', or remove it."));
            }
        }
        if (!byKey.isEmpty()) {
            job.sinks()
                    .forEach(sink -> rules.behind(sink.input().producer()).stream()
                            .findFirst()
                            .ifPresent(source -> check(sink, source)));
        }
    }

    private void check(Source source, Source firstWithKey) {
        if (!firstWithKey.name().equals(source.name())) {
            problems.error(
                    source.options().position(TransformOptions.CONTEXT),
                    "Sources '" + firstWithKey.name() + "' and '" + source.name() + "' would share the state '"
                            + IncrementalRules.keyOf(source) + "'. Give each a 'transformation_ctx' of its own.");
        }
        if (source.options().isGiven(TableKeys.PREDICATE)) {
            problems.error(
                    source.options().position(TableKeys.PREDICATE),
                    "The incremental source '" + source.name() + "' would miss a late file in a partition that "
                            + "'push_down_predicate' leaves out. Remove one of the two: 'start_from' skips old files.");
        }
        if (rules.changes(source.where())) {
            problems.error(
                    source.where().position(),
                    "The path of the incremental source '" + source.name() + "' changes from run to run, so a late "
                            + "file in an earlier folder would be missed. Name the folder that holds them all.");
        }
        if (source.schema().isEmpty() && source.format().name().equals("json")) {
            problems.warn(
                    source.position(),
                    "Each run takes the columns and types of '" + source.name()
                            + "' from its new files alone, so they may differ between runs. Give it a 'schema'.");
        }
    }

    /** A history may be missing, so nothing else would tell a typo in its path. Only the state keeps it current. */
    private void checkHistory(Source source) {
        String folder = source.where().text().replaceFirst("/*$", "/");
        boolean isAppendedTo = job.sinks().stream()
                .anyMatch(sink -> sink.mode() == SinkMode.APPEND
                        && sink.format().name().equals(source.format().name())
                        && (sink.path().text() + "/").startsWith(folder)
                        && !rules.behind(sink.input().producer()).isEmpty());
        if (IncrementalRules.isIncremental(source) || !isAppendedTo) {
            problems.error(
                    source.options().position(HISTORY),
                    "The history '" + source.name() + "' must read all that an incremental source has appended to a "
                            + "sink. Give it that sink's 'format' and 'path', as typed there, and no 'incremental'.");
        } else if (source.schema().isEmpty()) {
            problems.error(
                    source.position(),
                    "The history '" + source.name() + "' is empty in the first run. Give it a 'schema' with the "
                            + "columns that the job compares.");
        }
    }

    private void check(Sink sink, Source source) {
        String gets = "Sink '" + sink.name() + "' gets only the new rows of the incremental source '" + source.name();
        if (sink.mode() == SinkMode.ERROR) {
            if (!rules.changes(sink.path())) {
                problems.warn(
                        sink.position(),
                        gets + "', and its mode 'error' will fail the second run that has any. Say 'mode: append'.");
            }
        } else if (sink.mode() != SinkMode.APPEND) {
            problems.error(
                    sink.position(),
                    gets + "', so '" + sink.mode().name().toLowerCase(Locale.ROOT)
                            + "' would wipe what earlier runs wrote. Say 'mode: append', or remove 'incremental'.");
        }
    }
}
