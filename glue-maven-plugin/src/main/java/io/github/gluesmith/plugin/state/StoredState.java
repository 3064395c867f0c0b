package io.github.gluesmith.plugin.state;

import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The state of one job, beside the sources that its job file has now. */
public final class StoredState {

    private final StateFiles files;

    /** The key of each incremental source, by the source's name. */
    private final Map<String, String> keys = new LinkedHashMap<>();

    public StoredState(StateFiles files, JobSpec job, Map<String, String> parameters) {
        this.files = files;
        ParameterValues values = ParameterValues.of(job, parameters, new Problems());
        for (JobSpec.Block source : IncrementalKeys.sourcesOf(job)) {
            Node context = source.settings().get("transformation_ctx").orElse(Node.of(""));
            if (values.missingFrom(context).isEmpty() && values.expand(context) instanceof Node.Scalar typed) {
                keys.put(source.name(), IncrementalKeys.keyOf(source.name(), typed.text()));
            }
        }
    }

    /** What the next run starts from. */
    public List<String> lines() {
        List<String> names = files.names();
        StateFolder stored = read(names);
        List<String> lines = new ArrayList<>(List.of("State in " + files));
        Set<String> all = allKeys(stored);
        for (String key : all) {
            lines.add("  " + Hints.quote(key) + (keys.containsValue(key) ? "" : " (not in the job file)"));
            describe(key, stored).forEach(line -> lines.add("    " + line));
        }
        if (all.isEmpty()) {
            lines.add("  There is none, and the job file has no incremental source.");
        }
        if (names.stream().anyMatch(name -> name.endsWith("/plan.json"))) {
            lines.add("A run is publishing, or was cut off while it did. The state may move when that is finished.");
        }
        return lines;
    }

    public void reset(Reset asked) {
        StateFolder stored = read(files.names());
        Set<String> all = allKeys(stored);
        // A job that has never run can still be told where to start.
        if (all.isEmpty() || (stored.holds(Map.of()) && asked.startFrom().isEmpty())) {
            throw new ProblemException(
                    "There is no state to reset in " + files + ". Check glue.job, glue.namePrefix and glue.statePath.");
        }
        Optional<String> key =
                asked.source().map(typed -> all.contains(typed) ? typed : keys.getOrDefault(typed, typed));
        if (key.isPresent() && !all.contains(key.get())) {
            throw new ProblemException("The job has no incremental source or state " + Hints.quote(key.get()) + ". "
                    + Hints.suggest(key.get(), all));
        }
        key.map(Set::of).orElse(all).forEach(chosen -> files.add(StateFolder.reset(chosen, asked.startFrom())));
    }

    private StateFolder read(List<String> names) {
        return new StateFolder(files.toString(), names, files::read);
    }

    private Set<String> allKeys(StateFolder stored) {
        Set<String> all = new TreeSet<>(keys.values());
        all.addAll(stored.sources().keySet());
        all.addAll(stored.resets().keySet());
        return all;
    }

    private static List<String> describe(String key, StateFolder stored) {
        SourceState state = stored.sources().get(key);
        if (state == null) {
            String next = stored.resets()
                    .getOrDefault(key, Optional.empty())
                    .map(start -> start.equals(StartFrom.BEGINNING)
                            ? "reads every file."
                            : "reads the files changed since " + start + ".")
                    .orElse("goes by the source's 'start_from'. With none, it asks for one if a sink holds data.");
            return stored.resets().containsKey(key)
                    ? List.of("Reset. The next run " + next, "Rows that the sinks hold stay there.")
                    : List.of("No state. The next run " + next);
        }
        String path = "Path:    " + Hints.quote(state.path());
        if (!state.successor().isEmpty()) {
            return List.of(path, "Out of date, as " + state.whyOutOfDate());
        }
        long gone = state.files().values().stream()
                .filter(file -> file.goneSince() != 0)
                .count();
        List<String> lines = new ArrayList<>(List.of(
                path,
                "Handled: " + Words.count(state.files().size() - gone, "file")
                        + (gone == 0 ? "" : ", and " + Words.count(gone, "file") + " that went away")));
        state.readings()
                .forEach(last -> lines.add("Read:    " + Words.count(last.files(), "file") + " at " + last.time()
                        + ", by run " + Hints.quote(last.run())));
        return List.copyOf(lines);
    }
}
