package io.github.gluesmith.plugin.release;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.glue.GlueLimits;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import io.github.gluesmith.plugin.release.job.ManagedKeys;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.plugin.release.live.StatePlace;
import io.github.gluesmith.plugin.release.store.Bucket;
import io.github.gluesmith.plugin.release.store.Outline;
import io.github.gluesmith.plugin.release.store.ReleaseFile;
import io.github.gluesmith.plugin.release.store.ReleaseStore;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.state.IncrementalKeys;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a project wants to have in AWS: its files in S3, and Glue jobs that point at them. */
public final class Release {

    private final Target target;
    private final Bucket bucket;
    private final Optional<String> role;
    private final BuiltBundle bundle;
    private final List<ProjectJob> jobs;
    private final ReleaseFile jar;
    private final ReleaseFile launcher;

    /**
     * The release of {@code jobs}, all of which are in {@code bundle}.
     *
     * @param role the role of the jobs that name none of their own
     */
    public Release(Target target, Bucket bucket, Optional<String> role, BuiltBundle bundle, List<ProjectJob> jobs) {
        requireDistinctNames(jobs);
        this.target = target;
        this.bucket = bucket;
        this.role = role.map(Node::of).map(GlueLimits.ROLE::read);
        this.bundle = bundle;
        this.jobs = List.copyOf(jobs);
        this.jar = ReleaseFile.bundle(bucket, target.owner(), bundle.jar());
        this.launcher = ReleaseFile.launcher(bucket, target.owner());
    }

    public List<String> warnings() {
        return jobs.stream().flatMap(Release::warningsAbout).distinct().toList();
    }

    public Target target() {
        return target;
    }

    public Bucket bucket() {
        return bucket;
    }

    public List<ProjectJob> jobs() {
        return jobs;
    }

    public Outline outline(ProjectJob job) {
        return Outline.of(job.spec(), bundle.schemas());
    }

    /** The Glue job that runs {@code job}. */
    JobDefinition definition(ProjectJob job, Aws aws) {
        Map<String, String> arguments = new HashMap<>(job.arguments());
        // A stored run_date or run_id would hold for every later run.
        arguments.keySet().retainAll(job.parameterArguments());
        arguments.putAll(job.settings().argumentsIn(aws.region()));
        arguments.put("--job-language", "scala");
        arguments.put("--class", ReleaseFile.LAUNCHER_CLASS);
        arguments.put(JobDefinition.JAR, jar.uri());
        arguments.put("--gluesmith-job", job.spec().name());
        if (!IncrementalKeys.sourcesOf(job.spec()).isEmpty()) {
            arguments.putIfAbsent(StatePlace.ARGUMENT, bucket.statePlace(aws));
        }
        return new JobDefinition(
                job.name(),
                JobFields.of(job, roleOf(job), launcher.uri()),
                arguments,
                job.settings().tags());
    }

    /** As {@link #definition}, with the marks that say whose job it is, and which of its keys are the project's. */
    public JobDefinition managed(ProjectJob job, Aws aws) {
        JobDefinition plain = definition(job, aws);
        Set<String> arguments = new HashSet<>(job.parameterArguments());
        arguments.addAll(job.settings().argumentsIn(aws.region()).keySet());
        ManagedKeys keys = new ManagedKeys(
                plain.settings().keySet().stream()
                        .filter(JobFields.OPTIONAL::containsKey)
                        .collect(toSet()),
                arguments,
                plain.tags().keySet());
        Map<String, String> tags = new HashMap<>(plain.tags());
        tags.putAll(target.tags(job.spec()));
        return new JobDefinition(plain.name(), plain.settings(), plain.arguments(), tags)
                .withArgument(ManagedKeys.ARGUMENT, keys.asArgument());
    }

    public void requireRoles() {
        jobs.stream().filter(job -> roleOf(job).isEmpty()).findFirst().ifPresent(job -> {
            throw new ProblemException(
                    "No IAM role is set for the job '" + job.spec().name()
                            + "'. Name the role that Glue runs it as with -Dglue.role=NAME, "
                            + "<role> in the plugin's configuration, or 'role' under 'glue' in the job file.");
        });
    }

    public List<ReleaseFile> missingFiles(Aws aws) {
        return Stream.of(jar, launcher)
                .filter(not(new ReleaseStore(aws)::holds))
                .toList();
    }

    private Optional<String> roleOf(ProjectJob job) {
        return job.settings().role().or(() -> role);
    }

    private static Stream<String> warningsAbout(ProjectJob job) {
        return Stream.concat(
                job.missingParameters(job.arguments()).stream()
                        .map(name -> "The parameter '" + name + "' of '"
                                + job.spec().name()
                                + "' has no value, so every run must give one. To store one, pass -Dglue.param." + name
                                + "=VALUE."),
                job.arguments().keySet().stream()
                        .filter(argument -> !job.parameterArguments().contains(argument))
                        .map(argument -> "The value of " + argument + " is not stored, as it belongs to one run."));
    }

    private static void requireDistinctNames(List<ProjectJob> jobs) {
        Map<String, JobSpec> byName = new HashMap<>();
        for (ProjectJob job : jobs) {
            JobSpec other = byName.putIfAbsent(job.name(), job.spec());
            if (other != null) {
                throw new ProblemException(
                        job.spec().glue().position(),
                        "This job and " + other.file().path() + " would both be the Glue job " + Hints.quote(job.name())
                                + ". Give one of them another 'name' under 'glue'.");
            }
        }
    }
}
