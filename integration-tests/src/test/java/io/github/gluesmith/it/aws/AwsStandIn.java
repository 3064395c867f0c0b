package io.github.gluesmith.it.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One loopback endpoint for Glue, STS and CloudWatch Logs, which passes S3's requests on to the {@link S3Server}. It
 * records each call under its IAM action, such as {@code glue:GetJob}, and can make any of them fail.
 */
public final class AwsStandIn implements AutoCloseable {

    public static final String ACCOUNT = "123456789012";

    static final ObjectMapper JSON = new ObjectMapper();

    private static final Pattern SIGNED_SCOPE = Pattern.compile("/([\\w-]+)/(\\w+)/aws4_request");

    private final StandInLogs logs = new StandInLogs();
    private final StandInTags tags = new StandInTags();
    private final StandInJobs jobs = new StandInJobs(tags);
    private final StandInTriggers triggers = new StandInTriggers(tags);
    private final StandInRuns runs = new StandInRuns(jobs, logs, this::endpoint);
    private final StandInCatalog catalog = new StandInCatalog();
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Map<String, Refusal> refusals = new ConcurrentHashMap<>();
    private final Map<String, Refusal> refusedOnce = new ConcurrentHashMap<>();
    private final Set<String> lostReplies = ConcurrentHashMap.newKeySet();
    private final Set<String> lostOnce = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Consumer<Call> beforeCall = call -> {};

    AwsStandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    public StandInRuns runs() {
        return runs;
    }

    /** The actions called since this was last asked. */
    public List<String> takeCalls() {
        List<String> taken = List.copyOf(calls);
        calls.clear();
        return taken;
    }

    /** Those of {@link #takeCalls()} that change something. */
    public List<String> takeWrites() {
        return takeCalls().stream()
                .filter(action -> !action.matches("\\w+:(Get|Describe|List).*"))
                .toList();
    }

    public void refuse(String action, Refusal refusal) {
        refusals.put(action, refusal);
    }

    public void deny(String action) {
        String message = "User: deployer is not authorized to perform: " + action;
        boolean speaksXml = action.startsWith("s3:") || action.startsWith("sts:");
        refuse(
                action,
                speaksXml ? new Refusal(403, "AccessDenied", message) : Refusal.of("AccessDeniedException", message));
    }

    /** Runs {@code hook} as each call arrives. It may wait, make calls of its own, or throw a {@link Refusal}. */
    public void beforeEachCall(Consumer<Call> hook) {
        beforeCall = hook;
    }

    /** Makes each write of a partition with this first {@code value} fail, within a reply that succeeds. */
    public void failPartition(String value, String code) {
        catalog.failing.put(value, code);
    }

    /** Makes the next call of each of {@code actions} fail with Glue's error {@code code}, before it has any effect. */
    public void refuseOnce(String code, String... actions) {
        Stream.of(actions).forEach(action -> refusedOnce.put(action, Refusal.of(code, code)));
    }

    /** As a day does. */
    public void expireLogTokens() {
        logs.expireTokens();
    }

    public void allow(String action) {
        refusals.remove(action);
    }

    /** Carries {@code action} out, but closes the connection in place of the reply. */
    public void loseReplyTo(String action) {
        lostReplies.add(action);
    }

    /** As {@link #loseReplyTo}, for only the next call of {@code action}. */
    public void loseNextReplyTo(String action) {
        lostOnce.add(action);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String action = action(exchange, body);
            calls.add(action);
            try {
                Refusal injected = refusals.getOrDefault(action, refusedOnce.remove(action));
                if (injected != null) {
                    throw injected;
                }
                beforeCall.accept(Call.of(action, exchange.getRequestURI(), body));
                answer(exchange, action, body);
            } catch (Refusal refusal) {
                send(exchange, refusal.status, errorBody(action, refusal));
            }
        }
    }

    private static String action(HttpExchange exchange, byte[] body) {
        String service = signedScope(exchange).group(2);
        String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
        return service + ":"
                + switch (service) {
                    case "sts" -> new String(body, UTF_8).replaceFirst(".*\\bAction=(\\w+).*", "$1");
                    case "s3" -> S3Relay.action(exchange);
                    default -> target.substring(target.indexOf('.') + 1);
                };
    }

    /** The region and the service that a request is for. */
    private static MatchResult signedScope(HttpExchange exchange) {
        return SIGNED_SCOPE
                .matcher(exchange.getRequestHeaders().getFirst("Authorization"))
                .results()
                .findFirst()
                .orElseThrow();
    }

    private void answer(HttpExchange exchange, String action, byte[] body) throws IOException {
        if (action.startsWith("s3:")) {
            S3Relay.pass(exchange, body, !refusals.containsKey("s3:ListBucket"), !lostOnce.remove(action));
            return;
        }
        String reply = action.startsWith("sts:")
                ? """
                <GetCallerIdentityResponse><GetCallerIdentityResult>
                  <Account>123456789012</Account><Arn>arn:aws:iam::123456789012:user/deployer</Arn>
                </GetCallerIdentityResult></GetCallerIdentityResponse>"""
                : JSON.writeValueAsString(
                        perform(action, signedScope(exchange).group(1), (ObjectNode) JSON.readTree(body)));
        if (!lostReplies.contains(action) && !lostOnce.remove(action)) {
            send(exchange, 200, reply);
        }
    }

    private Map<String, ?> perform(String action, String region, ObjectNode request) {
        String here = "arn:aws:glue:" + region + ":" + ACCOUNT + ":";
        String arn = request.path("ResourceArn").asText(here);
        Refusal.requireValid(arn.startsWith(here), "Invalid resource ARN " + arn);
        if (StandInCatalog.answers(action)) {
            return catalog.perform(action, request);
        }
        return switch (action) {
            case "glue:CreateJob" -> jobs.create(request);
            case "glue:UpdateJob" -> jobs.update(request);
            case "glue:GetJob" -> Map.of("Job", jobs.get(request.path("JobName").asText()));
            case "glue:DeleteJob" -> jobs.delete(request);
            case "glue:ListJobs" -> jobs.list(request);
            case "glue:GetTags" -> tags.get(request);
            case "glue:TagResource" -> tags.add(request);
            case "glue:UntagResource" -> tags.remove(request);
            case "glue:CreateTrigger" -> triggers.create(request);
            case "glue:GetTrigger" -> triggers.get(request);
            case "glue:GetTriggers" -> triggers.list(request);
            case "glue:UpdateTrigger" -> triggers.update(request);
            case "glue:StartTrigger" -> triggers.start(request);
            case "glue:StopTrigger" -> triggers.stop(request);
            case "glue:DeleteTrigger" -> triggers.delete(request);
            case "glue:StartJobRun" -> runs.start(request);
            case "glue:GetJobRun" -> runs.get(request);
            case "glue:BatchStopJobRun" -> runs.stop(request);
            case "glue:GetJobRuns" -> runs.list(request);
            case "logs:DescribeLogStreams" -> logs.describeStreams(request);
            case "logs:DeleteLogStream" -> logs.deleteStream(request);
            case "logs:GetLogEvents" -> logs.getEvents(request);
            default -> throw Refusal.of("UnknownOperationException", "The stand-in has no " + action);
        };
    }

    private static String errorBody(String action, Refusal refusal) throws IOException {
        String xml = "<Error><Code>" + refusal.code + "</Code><Message>" + refusal.getMessage() + "</Message></Error>";
        if (action.startsWith("s3:")) {
            return xml;
        }
        return action.startsWith("sts:")
                ? "<ErrorResponse>" + xml + "</ErrorResponse>"
                : JSON.writeValueAsString(Map.of("__type", refusal.code, "Message", refusal.getMessage()));
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        send(exchange, status, text.getBytes(UTF_8));
    }

    static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        boolean bare = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, bare ? -1 : body.length);
        if (!bare) {
            exchange.getResponseBody().write(body);
        }
    }

    static Map<String, String> strings(JsonNode object) {
        Map<String, String> strings = new TreeMap<>();
        object.properties()
                .forEach(field -> strings.put(field.getKey(), field.getValue().asText()));
        return strings;
    }
}
