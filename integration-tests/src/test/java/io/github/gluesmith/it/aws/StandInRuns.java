package io.github.gluesmith.it.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Glue's job runs. Each is really executed, unless a test says that it plays the worker itself. */
public final class StandInRuns {

    private static final List<String> FROM_JOB =
            List.of("GlueVersion", "WorkerType", "NumberOfWorkers", "ExecutionClass", "SecurityConfiguration");

    private final StandInJobs jobs;
    private final StandInLogs logs;
    private final Deque<Run> newestFirst = new ArrayDeque<>();
    private Consumer<Run> worker;

    StandInRuns(StandInJobs jobs, StandInLogs logs, Supplier<URI> endpoint) {
        this.jobs = jobs;
        this.logs = logs;
        this.worker = run -> new Thread(new GlueWorker(run, endpoint.get()), "glue-" + run.id).start();
    }

    /** Hands each new run to {@code worker}. A run stays active until it is told to end. */
    public synchronized void workWith(Consumer<Run> worker) {
        this.worker = worker;
    }

    public synchronized List<Run> all() {
        return List.copyOf(newestFirst);
    }

    /** A run that has ended keeps its slot until one start has been turned away. */
    synchronized Map<String, ?> start(ObjectNode request) {
        ObjectNode job = jobs.get(request.path("JobName").asText());
        StandInJobs.checkArguments(request.path("Arguments"));
        boolean isFull = runsOf(request).filter(run -> run.holdsSlot).count()
                >= job.at("/ExecutionProperty/MaxConcurrentRuns").asInt();
        if (isFull) {
            runsOf(request).forEach(run -> run.holdsSlot = run.isActive);
            // Only the request's own setting counts, and not the job's.
            if (!request.path("JobRunQueuingEnabled").asBoolean()) {
                throw Refusal.of("ConcurrentRunsExceededException", "Concurrent runs exceeded");
            }
        }
        String id = "jr_" + UUID.randomUUID().toString().replace("-", "");
        ObjectNode state = request.deepCopy()
                .put("Id", id)
                .put("Attempt", 0)
                .put("JobRunState", isFull ? "WAITING" : "RUNNING")
                .put("LogGroupName", "/aws-glue/jobs");
        FROM_JOB.stream().filter(job::has).forEach(field -> state.set(field, job.get(field)));
        begin(new Run(job, state));
        return Map.of("JobRunId", id);
    }

    synchronized Map<String, ?> get(ObjectNode request) {
        Run run = find(request, request.path("RunId"))
                .orElseThrow(() -> Refusal.of("EntityNotFoundException", "Job run not found"));
        return Map.of("JobRun", run.show());
    }

    /** Its failures come in a successful reply, also for a run that doesn't exist. */
    synchronized Map<String, ?> stop(ObjectNode request) {
        JsonNode ids = request.path("JobRunIds");
        Refusal.requireValid(!ids.isEmpty() && ids.size() <= 25, "JobRunIds must have 1 to 25 items");
        List<Map<String, ?>> stopped = new ArrayList<>();
        List<Map<String, ?>> errors = new ArrayList<>();
        for (JsonNode id : ids) {
            Optional<Run> run = find(request, id).filter(found -> found.isActive && found.canBeStopped);
            if (run.isPresent()) {
                run.get().enter("STOPPING", null);
                stopped.add(Map.of("JobRunId", id));
            } else {
                errors.add(Map.of(
                        "JobRunId",
                        id,
                        "ErrorDetail",
                        Map.of("ErrorMessage", "Job run cannot be stopped in its current state")));
            }
        }
        return Map.of("SuccessfulSubmissions", stopped, "Errors", errors);
    }

    synchronized Map<String, ?> list(ObjectNode request) {
        jobs.get(request.path("JobName").asText());
        return Page.of(
                "JobRuns", 200, runsOf(request).toList().stream().map(Run::show).toList(), state -> true, request);
    }

    private Optional<Run> find(ObjectNode request, JsonNode id) {
        return runsOf(request).filter(run -> run.id.equals(id.asText())).findFirst();
    }

    private Stream<Run> runsOf(ObjectNode request) {
        return newestFirst.stream().filter(run -> run.job.path("Name").equals(request.path("JobName")));
    }

    private void begin(Run run) {
        newestFirst.addFirst(run);
        worker.accept(run);
    }

    /** One run, as its worker sees it. */
    public final class Run {

        public final String id;
        final ObjectNode job;
        private final ObjectNode state;
        private final Instant began = Instant.now();
        private boolean isActive = true;
        private boolean holdsSlot = true;
        private boolean canBeStopped = true;
        private Duration addedTime = Duration.ZERO;

        private Run(ObjectNode job, ObjectNode state) {
            this.id = state.path("Id").asText();
            this.job = job;
            this.state = state.put("StartedOn", began.getEpochSecond());
        }

        /** A run that is stopping ends once it has been seen to. */
        private ObjectNode show() {
            ObjectNode shown = state.deepCopy();
            if (shown.path("JobRunState").asText().equals("STOPPING")) {
                end("STOPPED", null);
            }
            return shown;
        }

        /** Per key, the job's non-overridable arguments, then the run's, then the job's defaults. */
        public Map<String, String> arguments() {
            Map<String, String> arguments = AwsStandIn.strings(job.path("DefaultArguments"));
            arguments.putAll(AwsStandIn.strings(state.path("Arguments")));
            arguments.putAll(AwsStandIn.strings(job.path("NonOverridableArguments")));
            return arguments;
        }

        public void output(String line) {
            log("/output", line);
        }

        public void error(String line) {
            log("/error", line);
        }

        private void log(String group, String line) {
            Map<String, String> arguments = arguments();
            String stream = arguments.getOrDefault("--custom-logStream-prefix", "");
            String groups = job.has("SecurityConfiguration")
                    ? "/aws-glue/jobs/" + job.get("SecurityConfiguration").asText() + "-role/" + TestAccount.ROLE
                    : "/aws-glue/jobs";
            logs.write(
                    arguments.getOrDefault("--custom-logGroup-prefix", groups) + group,
                    stream.isEmpty() ? id : stream + "-driver",
                    line);
        }

        public void enter(String activeState, String detail) {
            synchronized (StandInRuns.this) {
                state.put("JobRunState", activeState).put("StateDetail", detail);
            }
        }

        /** Makes the run seem to have taken {@code time} longer. */
        public void spend(Duration time) {
            addedTime = time;
        }

        public void refuseToStop() {
            canBeStopped = false;
        }

        public void succeed() {
            end("SUCCEEDED", null);
        }

        /** Ends the run as if that had been an hour ago. */
        public void succeedLongAgo() {
            synchronized (StandInRuns.this) {
                succeed();
                holdsSlot = false;
                state.put(
                        "CompletedOn", Instant.now().minus(Duration.ofHours(1)).getEpochSecond());
            }
        }

        public void end(String finalState, String errorMessage) {
            synchronized (StandInRuns.this) {
                isActive = false;
                state.put("JobRunState", finalState)
                        .put("ErrorMessage", errorMessage)
                        .put("CompletedOn", Instant.now().getEpochSecond())
                        .put(
                                "ExecutionTime",
                                Duration.between(began, Instant.now())
                                        .plus(addedTime)
                                        .toSeconds());
                int next = state.path("Attempt").asInt() + 1;
                if (finalState.equals("FAILED")
                        && next <= job.path("MaxRetries").asInt()) {
                    ObjectNode retry = state.deepCopy()
                            .put("Id", id.replaceFirst("(_attempt_\\d+)?$", "_attempt_" + next))
                            .put("JobRunState", "RUNNING")
                            .put("PreviousRunId", id)
                            .put("Attempt", next);
                    begin(new Run(job, retry.without(List.of("ErrorMessage", "CompletedOn"))));
                }
            }
        }
    }
}
