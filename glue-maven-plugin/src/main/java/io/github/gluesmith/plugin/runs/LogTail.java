package io.github.gluesmith.plugin.runs;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.services.cloudwatchlogs.model.GetLogEventsResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.InvalidParameterException;
import software.amazon.awssdk.services.cloudwatchlogs.model.LogStream;
import software.amazon.awssdk.services.cloudwatchlogs.model.OutputLogEvent;
import software.amazon.awssdk.services.cloudwatchlogs.model.ResourceNotFoundException;

/** What the driver of one run writes to one CloudWatch log group, read as it arrives. */
final class LogTail {

    /** A job may log faster than it is read, and its state must still be looked at. */
    private static final int MOST_PAGES_AT_ONCE = 50;

    private final Aws aws;
    private final String group;
    private final LogPlace place;

    private Optional<String> stream = Optional.empty();
    private Optional<String> position = Optional.empty();
    private Optional<Instant> since;
    private Optional<Instant> afterLastEvent = Optional.empty();

    LogTail(Aws aws, String group, LogPlace place) {
        this.aws = aws;
        this.group = group;
        this.place = place;
        this.since = place.since();
    }

    /** Passes on the lines that have arrived since the last call, and says whether there were any, or may be more. */
    boolean read(Consumer<String> lines) {
        stream = stream.or(this::findStream);
        if (stream.isEmpty()) {
            return false;
        }
        boolean any = false;
        for (int count = 0; count < MOST_PAGES_AT_ONCE; count++) {
            GetLogEventsResponse page = nextPage();
            for (OutputLogEvent event : page.events()) {
                event.message().lines().forEach(lines);
                afterLastEvent = Optional.of(Instant.ofEpochMilli(event.timestamp() + 1));
                any = true;
            }
            // A page may be empty with more behind it. Only getting our own token back marks the end.
            Optional<String> next = Optional.of(page.nextForwardToken());
            if (next.equals(position)) {
                return any;
            }
            position = next;
        }
        return true;
    }

    /** A token expires after a day, and a stream that is quiet for so long gives no new one. */
    private GetLogEventsResponse nextPage() {
        AwsCall call = call("GetLogEvents");
        return call.find(InvalidParameterException.class, this::getEvents).orElseGet(() -> {
            position = Optional.empty();
            since = afterLastEvent.or(place::since);
            return call.make(this::getEvents);
        });
    }

    private GetLogEventsResponse getEvents() {
        return aws.logs()
                .getLogEvents(get -> get.logGroupName(group)
                        .logStreamName(stream.orElseThrow())
                        .startTime(since.map(Instant::toEpochMilli).orElse(null))
                        .startFromHead(true)
                        .nextToken(position.orElse(null)));
    }

    /** The group is missing too until the account's first run has logged. */
    private Optional<String> findStream() {
        return call("DescribeLogStreams")
                .find(
                        ResourceNotFoundException.class,
                        () -> aws
                                .logs()
                                .describeLogStreamsPaginator(
                                        list -> list.logGroupName(group).logStreamNamePrefix(place.streamPrefix()))
                                .logStreams()
                                .stream()
                                .map(LogStream::logStreamName)
                                .filter(place::isDriverStream)
                                .findFirst())
                .flatMap(found -> found);
    }

    private AwsCall call(String operation) {
        return AwsCall.of("logs:" + operation, "the log group " + group);
    }
}
