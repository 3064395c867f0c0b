package io.github.gluesmith.it.aws;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Passes a request on to the {@link S3Server}, adding what that lacks: the check of a bucket's owner, and
 * that only who may list a bucket learns that a key is missing. */
final class S3Relay {

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern OF_ONE_HOP =
            Pattern.compile("(?i)host|connection|content-length|expect|transfer-encoding|keep-alive");

    private static final Map<String, Object> KEY_LOCKS = new ConcurrentHashMap<>();

    private S3Relay() {}

    static String action(HttpExchange exchange) {
        return switch (exchange.getRequestMethod()) {
            case "PUT", "POST" -> "PutObject";
            case "DELETE" -> "DeleteObject";
            default -> exchange.getRequestURI().getPath().matches("/[^/]*/?") ? "ListBucket" : "GetObject";
        };
    }

    static void pass(HttpExchange exchange, byte[] body, boolean mayList, boolean withReply) throws IOException {
        String owner = exchange.getRequestHeaders().getFirst("x-amz-expected-bucket-owner");
        if (owner != null && !owner.equals(AwsStandIn.ACCOUNT)) {
            throw new Refusal(403, "AccessDenied", "Access Denied");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(S3Server.endpoint().resolve(exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        copy(exchange.getRequestHeaders(), request::header);
        HttpResponse<byte[]> reply;
        // The server checks a write's condition and then writes, where S3 does both in one step.
        synchronized (KEY_LOCKS.computeIfAbsent(exchange.getRequestURI().toString(), key -> new Object())) {
            reply = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .join();
        }
        if (reply.statusCode() == 404 && action(exchange).equals("GetObject") && !mayList) {
            throw new Refusal(403, "AccessDenied", "Access Denied");
        }
        if (withReply) {
            copy(reply.headers().map(), exchange.getResponseHeaders()::add);
            if (exchange.getRequestMethod().equals("HEAD")) {
                reply.headers()
                        .firstValue("content-length")
                        .ifPresent(size -> exchange.getResponseHeaders().set("content-length", size));
            }
            AwsStandIn.send(exchange, reply.statusCode(), reply.body());
        }
    }

    private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
        headers.forEach((name, values) -> {
            if (!OF_ONE_HOP.matcher(name).matches()) {
                values.forEach(value -> to.accept(name, value));
            }
        });
    }
}
