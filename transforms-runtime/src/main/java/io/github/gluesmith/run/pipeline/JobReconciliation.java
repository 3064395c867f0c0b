package io.github.gluesmith.run.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.reconcile.Balance;
import io.github.gluesmith.rows.reconcile.Balance.Count;
import io.github.gluesmith.rows.reconcile.Reconciliation;
import io.github.gluesmith.rows.reconcile.RecordCounts;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.transform.split.SplitRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reconciles the sources and splits that feed a job's sinks. */
final class JobReconciliation {

    private JobReconciliation() {}

    /** The balance of each source, split and sink, in that order. A mismatch throws. */
    static List<Balance> reconcile(Job job, Sources sources, JobSinks sinks, Map<String, Staged> staged) {
        Set<String> upstream = job.sinks().stream()
                .flatMap(sink -> job.upstreamOf(sink.input()).stream())
                .collect(Collectors.toSet());
        List<Job.Source> usedSources = job.sources().stream()
                .filter(source -> upstream.contains(source.name()))
                .toList();
        Map<String, RecordCounts> sourceCounts = new HashMap<>();
        for (Job.Source source : usedSources) {
            source.reading(() -> sources.findRecordCounts(source.name()))
                    .ifPresent(counts -> sourceCounts.put(source.name(), counts));
        }

        Reconciliation reconciliation = new Reconciliation(sourceCounts);
        for (Job.Sink sink : job.sinks()) {
            long rowCount = requireNonNull(staged.get(sink.name())).rows();
            reconciliation.addSink(sink.name(), sinks.rowsOf(sink).orElseThrow(), rowCount);
        }
        reconciliation.addStoredRows();

        List<Balance> balances = new ArrayList<>();
        usedSources.forEach(source -> balances.add(reconciliation.getSourceBalance(source.name())));
        job.steps().stream()
                .filter(step -> step.transform() instanceof SplitRows && upstream.contains(step.name()))
                .forEach(step -> balances.add(reconciliation.getSplitBalance(step.name())));
        // The writer has verified these against the files.
        staged.forEach((sink, files) -> balances.add(new Balance(
                Balance.Kind.SINK,
                sink,
                true,
                List.of(
                        new Count("rows", files.rows()),
                        new Count("files", files.files().size())))));
        return balances;
    }
}
