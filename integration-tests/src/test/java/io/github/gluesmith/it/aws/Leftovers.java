package io.github.gluesmith.it.aws;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.cloudwatchlogs.model.ResourceNotFoundException;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.Trigger;
import software.amazon.awssdk.services.s3.model.Bucket;

/** What tests have made in an account and region. Only a name that starts with a {@link TestId} is ever touched. */
final class Leftovers {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final Set<String> STOPPABLE = Set.of("STARTING", "RUNNING", "WAITING");
    private static final List<String> LOG_GROUPS = List.of("/aws-glue/jobs/output", "/aws-glue/jobs/error");

    /** Its {@code removal} may take several rounds. */
    private record Resource(String kind, String name, Runnable removal) {}

    private final Aws aws;
    private final Predicate<TestId> isMeant;

    private Leftovers(Aws aws, Predicate<TestId> isMeant) {
        this.aws = aws;
        this.isMeant = isMeant;
    }

    static Leftovers of(TestId test, Aws aws) {
        return new Leftovers(aws, test::equals);
    }

    static Leftovers ofAllTests(Aws aws) {
        return new Leftovers(aws, _ -> true);
    }

    /** Each as its kind and name. */
    List<String> list() {
        return kinds().flatMap(Supplier::get)
                .map(found -> found.kind() + " " + found.name())
                .toList();
    }

    List<String> schedules() {
        return allTriggers()
                .filter(trigger -> isOurs(trigger.name()))
                .map(Trigger::schedule)
                .toList();
    }

    /** Removes them, until a fresh look finds none. What AWS refuses keeps nothing else from going. */
    void remove() {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        for (int round = 0; ; round++) {
            List<SdkException> failures = new ArrayList<>();
            List<Resource> found = new ArrayList<>();
            kinds().forEach(kind -> attempt(() -> kind.get().forEach(found::add), failures));
            found.forEach(resource -> attempt(resource.removal(), failures));
            if (found.isEmpty() && failures.isEmpty()) {
                return;
            }
            if (failures.stream().anyMatch(Leftovers::isDenial) || Instant.now().isAfter(deadline)) {
                AssertionError left = new AssertionError("Cannot remove all of "
                        + found.stream().map(Resource::name).toList()
                        + ". Mend the cause, and run 'integration-tests/real-account --clean'. AWS said: " + failures);
                failures.forEach(left::addSuppressed);
                throw left;
            }
            Pause.of(Duration.ofMillis(Math.min(200L * round * round, 5_000)));
        }
    }

    /** Triggers go first, so that nothing starts anew. */
    private Stream<Supplier<Stream<Resource>>> kinds() {
        return Stream.<Supplier<Stream<Resource>>>of(this::triggers, this::jobs, this::databases, this::buckets)
                .map(kind -> () -> kind.get().filter(found -> isOurs(found.name())));
    }

    private boolean isOurs(String name) {
        return TestId.makerOf(name).filter(isMeant).isPresent();
    }

    private Stream<Resource> triggers() {
        return allTriggers()
                .map(Trigger::name)
                .map(name ->
                        new Resource("trigger", name, () -> aws.glue().deleteTrigger(delete -> delete.name(name))));
    }

    private Stream<Trigger> allTriggers() {
        return aws.glue().getTriggersPaginator(get -> get.maxResults(200)).stream()
                .flatMap(page -> page.triggers().stream());
    }

    private Stream<Resource> jobs() {
        return aws.glue().listJobsPaginator(list -> list.maxResults(1_000)).jobNames().stream()
                .map(name -> new Resource("job", name, () -> removeJob(name)));
    }

    private Stream<Resource> databases() {
        return aws.glue().getDatabasesPaginator(get -> {}).stream()
                .flatMap(page -> page.databaseList().stream())
                .map(Database::name)
                .map(name -> new Resource("database", name, () -> removeDatabase(name)));
    }

    private Stream<Resource> buckets() {
        return aws.s3().listBucketsPaginator(list -> list.prefix(TestId.START)).buckets().stream()
                // S3Mock matches no bucket if the request has this filter, and other servers may give no region.
                .filter(bucket ->
                        bucket.bucketRegion() == null || bucket.bucketRegion().equals(aws.region()))
                .map(Bucket::name)
                .map(name -> new Resource("bucket", name, () -> removeBucket(name)));
    }

    /** A job stays until its runs have ended, as they can't be found without it. */
    private void removeJob(String job) {
        List<JobRun> runs = aws.glue().getJobRunsPaginator(get -> get.jobName(job)).stream()
                .flatMap(page -> page.jobRuns().stream())
                .toList();
        boolean isIdle = true;
        for (JobRun run : runs) {
            if (STOPPABLE.contains(run.jobRunStateAsString())) {
                aws.glue().batchStopJobRun(stop -> stop.jobName(job).jobRunIds(run.id()));
            }
            isIdle &= !run.jobRunStateAsString().endsWith("ING");
        }
        if (isIdle) {
            runs.forEach(run -> LOG_GROUPS.forEach(group -> removeLogs(group, run.id())));
            aws.glue().deleteJob(delete -> delete.jobName(job));
        }
    }

    private void removeLogs(String group, String run) {
        try {
            aws
                    .logs()
                    .describeLogStreamsPaginator(
                            list -> list.logGroupName(group).logStreamNamePrefix(run))
                    .logStreams()
                    .stream()
                    .toList()
                    .forEach(stream -> aws.logs()
                            .deleteLogStream(
                                    delete -> delete.logGroupName(group).logStreamName(stream.logStreamName())));
        } catch (ResourceNotFoundException e) {
            // Nothing has logged to this group yet.
        }
    }

    /** Glue would remove the tables too, but only some time later. */
    private void removeDatabase(String database) {
        aws.glue().getTablesPaginator(get -> get.databaseName(database)).stream()
                .flatMap(page -> page.tableList().stream())
                .map(Table::name)
                .toList()
                .forEach(table -> aws.glue()
                        .deleteTable(delete -> delete.databaseName(database).name(table)));
        aws.glue().deleteDatabase(delete -> delete.name(database));
    }

    private void removeBucket(String bucket) {
        aws.s3().listObjectsV2Paginator(list -> list.bucket(bucket)).contents().stream()
                .toList()
                .forEach(object ->
                        aws.s3().deleteObject(delete -> delete.bucket(bucket).key(object.key())));
        aws.s3().deleteBucket(delete -> delete.bucket(bucket));
    }

    private static void attempt(Runnable work, List<SdkException> failures) {
        try {
            work.run();
        } catch (SdkException e) {
            failures.add(e);
        }
    }

    /** Waiting mends neither a missing permission nor expired credentials. */
    private static boolean isDenial(SdkException failure) {
        return failure instanceof AwsServiceException refusal
                && String.valueOf(refusal.awsErrorDetails().errorCode()).matches("AccessDenied.*|ExpiredToken.*");
    }
}
