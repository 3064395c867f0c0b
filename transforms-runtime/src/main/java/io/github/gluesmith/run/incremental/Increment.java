package io.github.gluesmith.run.incremental;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.files.MissingPathException;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.sink.CommitHistory;
import io.github.gluesmith.io.sink.CommitSummary;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.Publication.Target;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.StateFolder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * What is new for one run of a job with incremental sources.
 *
 * <p>The job's state is published as a sink of one file. So it moves only with the commit, two runs that read the same
 * state can't both commit whatever their sinks are, and a killed run's commit record is found from it.
 */
public final class Increment {

    private final Configuration hadoop;
    private final Job job;
    private final IncrementalRules rules;
    private final Publication publication;
    private final StateFolder stored;
    private final Instant start = Instant.now();
    private final Map<String, SourceIncrement> sources = new LinkedHashMap<>();

    /** The sources that a problem already asks a start for, however many sinks they have. */
    private final Set<String> asked = new HashSet<>();

    private Increment(Configuration hadoop, Job job, Folder folder, Publication publication) {
        this.hadoop = hadoop;
        this.job = job;
        this.rules = new IncrementalRules(job);
        this.publication = publication;
        SparkMessages.explaining(
                Position.NONE,
                "Cannot finish the earlier run in " + folder,
                () -> publication.include(List.of(Target.state(folder))));
        this.stored = read(folder);
        Problems problems = new Problems();
        rules.sources().forEach(source -> problems.check(() -> sources.put(source.name(), compare(source))));
        problems.throwIfErrors();
    }

    /**
     * Finishes a run that was killed after its commit, reads the state in {@code folder}, and only then lists.
     *
     * @return empty for a job that has nothing to do with the state
     */
    public static Optional<Increment> begin(Configuration hadoop, Job job, Folder folder, Publication publication) {
        boolean isUnconcerned = new IncrementalRules(job).sources().isEmpty()
                && WholeReads.outdatedBy(hadoop, job, read(folder).sources()).isEmpty();
        return isUnconcerned ? Optional.empty() : Optional.of(new Increment(hadoop, job, folder, publication));
    }

    /** What is read of {@code source}, unless it is read whole. */
    public Optional<SourceIncrement> of(Source source) {
        return Optional.ofNullable(sources.get(source.name()));
    }

    /** The files of a {@code history}, which may be none. If another run adds to them now, this one will not commit. */
    public SourceFiles history(Scalar path) {
        return ifThere(() -> SourceFiles.list(hadoop, path.text()));
    }

    public boolean hasNewFiles() {
        return !sources.values().stream().allMatch(SourceIncrement::isIdle);
    }

    /** The job without the sinks whose incremental sources have nothing new, and the steps that only those need. */
    public Job remainingJob() {
        List<Sink> sinks = job.sinks().stream().filter(sink -> !isIdle(sink)).toList();
        Set<String> needed = Stream.concat(
                        sinks.stream().map(sink -> sink.input().producer()),
                        job.steps().stream().map(Job.StepCall::name).filter(step -> !isIdle(step)))
                .flatMap(producer -> job.upstreamOf(producer).stream())
                .collect(toSet());
        return new Job(
                job.spec(),
                job.parameters(),
                job.sources().stream()
                        .filter(source -> needed.contains(source.name()) || !isIdle(source.name()))
                        .toList(),
                job.steps().stream()
                        .filter(step -> needed.contains(step.name()))
                        .toList(),
                sinks);
    }

    /** For the run's log. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        sources.values().forEach(source -> lines.addAll(source.lines()));
        job.sinks().stream()
                .filter(this::isIdle)
                .forEach(sink -> lines.add("Sink '" + sink.name() + "': no new file, so it is left as it is"));
        return lines;
    }

    /** The files of every incremental source, new or not. */
    public List<SourceFiles> listings() {
        return sources.values().stream().map(SourceIncrement::listed).toList();
    }

    /** Refuses to read all of a source with no state into a sink that may have its rows. */
    public void guardFirstRun(Sink sink, BooleanSupplier holdsData) {
        for (Source source : rules.behind(sink.input().producer())) {
            if (of(source)
                            .filter(own -> own.origin().isAssumed() && !own.isIdle())
                            .isPresent()
                    && !asked.contains(source.name())
                    && (holdsData.getAsBoolean() || hasOutputOfOtherDays(sink))) {
                asked.add(source.name());
                throw Origin.askForStart(
                        source, "sink '" + sink.name() + "' already holds data, as after renaming or migrating a job.");
            }
        }
    }

    /** Refuses a state file that is older than the last commit of {@code jobName} to the state directory. */
    public void requireCurrentState(String jobName) {
        validateStates(jobName, rules.sources(), publication.getDirectory(Target.STATE), state -> true);
    }

    /** Refuses to read files again whose rows {@code sink}, which is at {@code directory}, has by its commit summaries. */
    public void validateAgainstSink(String jobName, Sink sink, Folder directory) {
        List<Source> upstream = rules.behind(sink.input().producer());
        // A state that has read nothing since a reset is not older than the sink's last commit.
        validateStates(jobName, upstream, directory, state -> !state.readings().isEmpty());
        for (Source source : upstream) {
            Origin origin = requireNonNull(sources.get(source.name())).origin();
            if (origin.start().isPresent() && !stored.resets().containsKey(IncrementalRules.keyOf(source))) {
                listDirectoriesOfAnyRun(sink, directory).stream()
                        .filter(candidate -> !candidate.dataFiles().isEmpty())
                        .flatMap(candidate -> new CommitHistory(candidate).streamLatestOfEachJob())
                        .forEach(summary -> CheckpointValidator.requireUnusedStart(source, origin, sink, summary));
            }
        }
    }

    /** The position of each incremental source once this run has committed. */
    public List<CommitSummary.Checkpoint> createCheckpoints() {
        Map<String, SourceState> next = nextState();
        return rules.sources().stream()
                .map(IncrementalRules::keyOf)
                .map(key -> CheckpointValidator.createCheckpoint(key, requireNonNull(next.get(key))))
                .toList();
    }

    private void validateStates(
            String jobName, List<Source> checked, Folder directory, Predicate<SourceState> isComparable) {
        if (checked.isEmpty()) {
            return;
        }
        new CommitHistory(directory)
                .findLatest(jobName)
                .ifPresent(summary -> checked.forEach(source -> of(source)
                        .flatMap(own -> own.origin().state())
                        .filter(isComparable)
                        .ifPresent(
                                state -> CheckpointValidator.requireCurrentState(source, state, summary, directory))));
    }

    /** The last by name first, which for dates is the latest. */
    private List<Folder> listDirectoriesOfAnyRun(Sink sink, Folder directory) {
        return rules.changes(sink.path())
                ? Folder.listMatches(hadoop, rules.inAnyRun(sink.path()))
                : List.of(directory);
    }

    /** Whether a commit would leave the state as it is. */
    public boolean changesNothing() {
        return stored.holds(nextState());
    }

    /** Writes the next state aside, to be committed under the name {@link Target#STATE}. */
    public Staged stage() {
        StateFolder.NewFile file = stored.next(nextState());
        Folder staging = publication.staging(Target.STATE);
        return SparkMessages.explaining(Position.NONE, "Cannot write the job's state", () -> {
            staging.write(file.name(), file.content());
            return new Staged(staging, Map.of(file.name(), file.name()), 0, stored.replaced(), List.of());
        });
    }

    private Map<String, SourceState> nextState() {
        Map<String, SourceState> next = stored.sources();
        WholeReads.outdatedBy(hadoop, job, next)
                .forEach(key -> next.computeIfPresent(key, (any, state) -> state.succeededBy(SourceState.WHOLE_READ)));
        for (Source source : rules.sources()) {
            String key = IncrementalRules.keyOf(source);
            SourceIncrement increment = requireNonNull(sources.get(source.name()));
            next.put(
                    key,
                    increment.after(
                            job.parameters().find(ParameterValues.RUN_ID).orElseThrow()));
            increment
                    .origin()
                    .predecessors()
                    .forEach(old -> next.computeIfPresent(old, (any, state) -> state.succeededBy(key)));
        }
        return next;
    }

    private SourceIncrement compare(Source source) {
        Scalar path = job.parameters().expand(source.where());
        Set<String> inUse =
                new HashSet<>(rules.hasKeyByParameter(source) ? stored.sources().keySet() : Set.of());
        rules.sources().forEach(other -> inUse.add(IncrementalRules.keyOf(other)));
        return source.reading(() -> {
            Origin origin = Origin.of(source, Origin.pathOf(hadoop, job, source), stored, inUse);
            // On S3 a folder goes with its last file. Only a path that never had one may be a typo.
            boolean hasBeenFound = origin.state().isPresent();
            Supplier<SourceFiles> listing = () -> source.format().list(hadoop, path.text());
            return new SourceIncrement(source, origin, hasBeenFound ? ifThere(listing) : listing.get(), start);
        });
    }

    private static StateFolder read(Folder folder) {
        return SparkMessages.explaining(
                Position.NONE,
                "Cannot read the job's state in " + folder,
                () -> new StateFolder(folder.toString(), folder.names(), folder::read));
    }

    private boolean hasOutputOfOtherDays(Sink sink) {
        return rules.changes(sink.path())
                && !ifThere(() -> SourceFiles.list(hadoop, rules.inAnyRun(sink.path())))
                        .files()
                        .isEmpty();
    }

    private static SourceFiles ifThere(Supplier<SourceFiles> listing) {
        try {
            return listing.get();
        } catch (MissingPathException e) {
            return new SourceFiles(List.of());
        }
    }

    private boolean isIdle(Sink sink) {
        return isIdle(sink.input().producer());
    }

    private boolean isIdle(String producer) {
        List<Source> behind = rules.behind(producer);
        return !behind.isEmpty()
                && behind.stream().flatMap(source -> of(source).stream()).allMatch(SourceIncrement::isIdle);
    }
}
