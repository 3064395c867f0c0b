package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.aws.Pause;
import io.github.gluesmith.plugin.glue.Schedule;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Action;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Trigger;
import software.amazon.awssdk.services.glue.model.TriggerState;
import software.amazon.awssdk.services.glue.model.TriggerType;

/** Glue's trigger API, for the schedule of one job. */
public final class GlueTriggers {

    private static final int LARGEST_PAGE = 200;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final Aws aws;
    private final String job;

    public GlueTriggers(Aws aws, String job) {
        this.aws = aws;
        this.job = job;
    }

    /** The trigger with the schedule's name, once it is at rest. One that is being deleted counts as gone. */
    Optional<LiveSchedule> find() {
        return Schedule.triggerOf(job)
                .flatMap(name -> awaitRest(true))
                .flatMap(trigger -> new GlueTags(aws, resource()).find().map(tags -> new LiveSchedule(trigger, tags)));
    }

    /** Makes the trigger what {@code target} says. It is stopped first or started last, so it never fires unasked. */
    public void change(Optional<LiveSchedule> live, JobDefinition target) {
        Optional<Schedule> wanted = target.schedule();
        if (wanted.isEmpty()) {
            live.ifPresent(_ -> delete());
        } else if (live.isEmpty()) {
            create(wanted.get(), Owner.tagsAmong(target.tags()));
        } else {
            update(live.get(), wanted.get(), Owner.tagsAmong(target.tags()));
        }
    }

    public void delete() {
        call("DeleteTrigger").make(() -> aws.glue().deleteTrigger(delete -> delete.name(name())));
    }

    /** Warns of the other triggers that start the job. */
    public List<String> warningsOfOthers(String consequence) {
        Problems failure = new Problems();
        List<String> others = failure.attempt(this::others).orElse(List.of());
        return Stream.concat(
                        others.stream()
                                .map(other -> "The trigger " + Hints.quote(other) + " also starts the job "
                                        + Hints.quote(job) + ", and is left as it is. " + consequence),
                        failure.all().stream()
                                .map(problem -> "Cannot look for other triggers of the job. " + problem.message()))
                .toList();
    }

    private List<String> others() {
        return AwsCall.of("glue:GetTriggers", "*")
                .make(() ->
                        aws
                                .glue()
                                .getTriggersPaginator(
                                        get -> get.dependentJobName(job).maxResults(LARGEST_PAGE))
                                .stream()
                                .flatMap(page -> page.triggers().stream())
                                // Where no trigger depends on the job, Glue answers with all.
                                .filter(trigger -> new LiveSchedule(trigger, Map.of()).starts(job))
                                .map(Trigger::name)
                                .filter(other -> !Schedule.triggerOf(job).equals(Optional.of(other)))
                                .toList());
    }

    private void create(Schedule schedule, Map<String, String> owner) {
        awaitRest(false);
        AwsCall.of("glue:CreateTrigger and glue:TagResource", aws.glueArn(resource()))
                .make(() -> aws.glue()
                        .createTrigger(create -> create.name(name())
                                .type(TriggerType.SCHEDULED)
                                .schedule(schedule.cron())
                                .actions(action())
                                .startOnCreation(schedule.enabled())
                                .tags(owner)));
        awaitRest(false);
    }

    private void update(LiveSchedule live, Schedule wanted, Map<String, String> owner) {
        if (!Owner.isSame(live.tags(), owner)) {
            new GlueTags(aws, resource()).add(owner);
        }
        if (live.enabled() && !wanted.enabled()) {
            call("StopTrigger").make(() -> aws.glue().stopTrigger(stop -> stop.name(name())));
            awaitRest(false);
        }
        if (!wanted.cron().equals(live.trigger().schedule()) || !live.starts(job)) {
            call("UpdateTrigger")
                    .make(() -> aws.glue()
                            .updateTrigger(update -> update.name(name())
                                    .triggerUpdate(trigger -> trigger.schedule(wanted.cron())
                                            .description(live.trigger().description())
                                            .actions(
                                                    live.starts(job)
                                                            ? live.trigger().actions()
                                                            : List.of(action())))));
            awaitRest(false);
        }
        if (!live.enabled() && wanted.enabled()) {
            call("StartTrigger").make(() -> aws.glue().startTrigger(start -> start.name(name())));
            awaitRest(false);
        }
    }

    /** Glue changes a trigger some time after it has answered, and takes no other change meanwhile. */
    private Optional<Trigger> awaitRest(boolean deletingIsGone) {
        long waited = 0;
        while (true) {
            Optional<Trigger> trigger = call("GetTrigger")
                    .find(
                            EntityNotFoundException.class,
                            () -> aws.glue().getTrigger(get -> get.name(name())).trigger())
                    .filter(found -> !(deletingIsGone && found.state() == TriggerState.DELETING));
            String state = trigger.map(Trigger::stateAsString).orElse("");
            if (!state.endsWith("ING")) {
                return trigger;
            }
            if (waited > LONGEST_WAIT.toMillis()) {
                throw new ProblemException("The trigger " + Hints.quote(name()) + " is still " + state + " after "
                        + LONGEST_WAIT.toMinutes() + " minutes. Run the goal again later.");
            }
            long pause = Math.min(20 + waited, LONGEST_PAUSE.toMillis());
            Pause.of(Duration.ofMillis(pause));
            waited += pause;
        }
    }

    private Action action() {
        return Action.builder().jobName(job).build();
    }

    private AwsCall call(String operation) {
        return AwsCall.of("glue:" + operation, aws.glueArn(resource()));
    }

    private String resource() {
        return "trigger/" + name();
    }

    private String name() {
        return Schedule.triggerOf(job).orElseThrow();
    }
}
