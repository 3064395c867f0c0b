package io.github.gluesmith.it.aws;

import static io.github.gluesmith.it.aws.Refusal.requireValid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Glue's jobs, with the service's refusals and the defaults that it adds. */
final class StandInJobs {

    private static final String ROLE_PREFIX = "arn:aws:iam::" + AwsStandIn.ACCOUNT + ":role/";
    private static final Set<String> RESERVED_ARGUMENTS = Set.of("--debug", "--mode", "--JOB_NAME", "--endpoint");

    private final Map<String, ObjectNode> jobs = new TreeMap<>();
    private final StandInTags tags;

    StandInJobs(StandInTags tags) {
        this.tags = tags;
    }

    synchronized Map<String, ?> create(ObjectNode request) {
        String name = request.path("Name").asText();
        requireValid(name.matches(".{1,255}"), "Name must be one line of 1 to 255 characters");
        if (jobs.containsKey(name)) {
            throw Refusal.of("IdempotentParameterMismatchException", "Job with name '" + name + "' already submitted");
        }
        ObjectNode job = stored(name, request.deepCopy().without("Tags"));
        tags.create("job/" + name, request);
        jobs.put(name, job);
        return Map.of("Name", name);
    }

    /** Replaces the whole job: what the update leaves out is reset. */
    synchronized Map<String, ?> update(ObjectNode request) {
        String name = get(request.path("JobName").asText()).path("Name").asText();
        jobs.put(name, stored(name, (ObjectNode) request.get("JobUpdate")));
        return Map.of("JobName", name);
    }

    synchronized ObjectNode get(String name) {
        if (!jobs.containsKey(name)) {
            throw Refusal.of("EntityNotFoundException", "Job not found.");
        }
        return jobs.get(name);
    }

    /** Succeeds for a job that isn't there. */
    synchronized Map<String, ?> delete(ObjectNode request) {
        String name = request.path("JobName").asText();
        jobs.remove(name);
        tags.delete("job/" + name);
        return Map.of("JobName", name);
    }

    /** Filters each page by itself, so a page may be empty and still have a next. */
    synchronized Map<String, ?> list(ObjectNode request) {
        Map<String, String> wanted = AwsStandIn.strings(request.path("Tags"));
        return Page.of("JobNames", 1000, List.copyOf(jobs.keySet()), name -> tags.has("job/" + name, wanted), request);
    }

    static void checkArguments(JsonNode arguments) {
        requireValid(arguments.toString().getBytes(UTF_8).length <= 260 * 1024, "The arguments exceed 260 KB");
        AwsStandIn.strings(arguments)
                .keySet()
                .forEach(key ->
                        requireValid(key.startsWith("--") && !RESERVED_ARGUMENTS.contains(key), "Bad argument " + key));
    }

    private static ObjectNode stored(String name, ObjectNode job) {
        check(job);
        ObjectNode stored = AwsStandIn.JSON
                .createObjectNode()
                .put("GlueVersion", "5.1")
                .put("JobMode", "SCRIPT")
                .put("ExecutionClass", "STANDARD")
                .put("Timeout", 480)
                .put("MaxRetries", 0)
                .put("JobRunQueuingEnabled", false)
                .put("WorkerType", "G.1X")
                .put("NumberOfWorkers", 10);
        stored.putObject("ExecutionProperty").put("MaxConcurrentRuns", 1);
        stored.setAll(job);
        stored.withObject("/Command").put("PythonVersion", "3");
        int capacity = stored.path("NumberOfWorkers").asInt()
                * Integer.parseInt(stored.path("WorkerType").asText().replaceAll("\\D", ""));
        return stored.put("Name", name)
                .put("Role", ROLE_PREFIX + TestAccount.ROLE)
                .put("MaxCapacity", (double) capacity)
                .put("AllocatedCapacity", capacity)
                .put("LastModifiedOn", System.currentTimeMillis() / 1000.0);
    }

    private static void check(ObjectNode job) {
        String role = job.path("Role").asText();
        requireValid(
                role.equals(TestAccount.ROLE) || role.equals(ROLE_PREFIX + TestAccount.ROLE),
                "Service is unable to assume provided role " + role);
        requireValid(job.at("/Command/ScriptLocation").asText().startsWith("s3://"), "Command needs a script in S3");
        requireValid(job.path("Description").asText().length() <= 2048, "Description is too long");
        requireValid(job.path("GlueVersion").asText("5.1").matches("[345]\\.0|5\\.1|6\\.[01]"), "Unknown Glue version");
        requireValid(isBetween(job.path("Timeout"), 1, 10_080), "Timeout must be 1 to 10080");
        requireValid(isBetween(job.path("MaxRetries"), 0, 10), "MaxRetries must be 0 to 10");
        requireValid(job.has("WorkerType") == job.has("NumberOfWorkers"), "Set worker type and number together");
        requireValid(
                !(job.has("WorkerType") && (job.has("MaxCapacity") || job.has("AllocatedCapacity"))),
                "Do not set Max Capacity if using Worker Type and Number of Workers");
        String workerType = job.path("WorkerType").asText("G.1X");
        requireValid(workerType.matches("([GR]\\.[1248]X|G\\.1[26]X)(\\.GRAVITON)?"), "Unknown worker type");
        requireValid(job.path("NumberOfWorkers").asInt(2) >= 2, "At least 2 workers are needed");
        requireValid(
                !job.path("ExecutionClass").asText().equals("FLEX") || workerType.matches("G\\.[12]X"),
                "FLEX needs G.1X or G.2X");
        requireValid(
                !job.path("JobRunQueuingEnabled").asBoolean()
                        || (job.path("MaxRetries").asInt() == 0
                                && !job.path("ExecutionClass").asText().equals("FLEX")),
                "Queuing goes with neither FLEX nor retries");
        requireValid(!job.path("SecurityConfiguration").asText("none").isEmpty(), "SecurityConfiguration is empty");
        checkArguments(job.path("DefaultArguments"));
        checkArguments(job.path("NonOverridableArguments"));
    }

    private static boolean isBetween(JsonNode number, int min, int max) {
        return number.asInt(min) >= min && number.asInt(min) <= max;
    }
}
