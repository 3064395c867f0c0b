package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.BatchGetPartitionResponse;
import software.amazon.awssdk.services.glue.model.BatchUpdatePartitionRequestEntry;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.ErrorDetail;
import software.amazon.awssdk.services.glue.model.GetPartitionsResponse;
import software.amazon.awssdk.services.glue.model.OperationTimeoutException;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.PartitionValueList;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** A run's calls about one table, with the SDK's default credentials and region. Each may be repeated. */
final class CatalogCalls implements AutoCloseable {

    static final int WRITE_AT_ONCE = 100;

    private static final int MOST_ATTEMPTS = 8;
    private static final int READ_AT_ONCE = 1_000;
    private static final int DELETE_AT_ONCE = 25;

    /** What a successful reply says of one partition that failed. */
    private record Failure(List<String> values, ErrorDetail detail) {}

    private final TableName name;
    private final String database;
    private final String table;
    private final GlueClient glue;

    CatalogCalls(TableName name) {
        this.name = name;
        this.database = name.database();
        this.table = name.table();
        this.glue = call(
                "GetTable",
                () -> GlueClient.builder()
                        .httpClientBuilder(UrlConnectionHttpClient.builder())
                        .overrideConfiguration(client -> client.retryStrategy(retry -> retry.maxAttempts(MOST_ATTEMPTS)
                                // Its status is that of a client's fault, which the SDK doesn't retry.
                                .retryOnException(OperationTimeoutException.class)))
                        .build());
    }

    Optional<Table> table() {
        return unless(
                EntityNotFoundException.class,
                "GetTable",
                () -> glue.getTable(get -> get.databaseName(database).name(table))
                        .table());
    }

    boolean hasDatabase() {
        return unless(EntityNotFoundException.class, "GetDatabase", () -> glue.getDatabase(get -> get.name(database)))
                .isPresent();
    }

    /** Does nothing if the table is there by now. */
    void create(TableInput input) {
        unless(
                AlreadyExistsException.class,
                "CreateTable",
                () -> glue.createTable(create -> create.databaseName(database).tableInput(input)));
    }

    /** Ends in a conflict if the table has changed since {@code version}. */
    void update(TableInput input, @Nullable String version) {
        call(
                "UpdateTable",
                () -> glue.updateTable(update ->
                        update.databaseName(database).tableInput(input).versionId(version)));
    }

    /** Whether a write failed because somebody else was changing the table or its partitions. */
    static boolean isConflict(ProblemException failure) {
        return failure.getCause() instanceof ConcurrentModificationException;
    }

    /** All partitions, a page at a time. Their columns are most of a reply. */
    Stream<Partition> partitions(boolean withColumns) {
        Function<@Nullable String, GetPartitionsResponse> page = token -> call(
                "GetPartitions",
                () -> glue.getPartitions(get -> get.databaseName(database)
                        .tableName(table)
                        .excludeColumnSchema(!withColumns)
                        .maxResults(READ_AT_ONCE)
                        .nextToken(token)));
        return Stream.iterate(
                        Optional.of(page.apply(null)),
                        Optional::isPresent,
                        last -> last.map(GetPartitionsResponse::nextToken)
                                .filter(token -> !token.isEmpty())
                                .map(page))
                .flatMap(reply -> reply.orElseThrow().partitions().stream());
    }

    /** Those of the partitions that are registered. */
    List<Partition> partitions(List<List<String>> values) {
        List<Partition> found = new ArrayList<>();
        for (List<PartitionValueList> batch : batches(keys(values), READ_AT_ONCE)) {
            for (List<PartitionValueList> open = batch; !open.isEmpty(); ) {
                List<PartitionValueList> asked = open;
                BatchGetPartitionResponse reply = call(
                        "BatchGetPartition",
                        () -> glue.batchGetPartition(get ->
                                get.databaseName(database).tableName(table).partitionsToGet(asked)));
                found.addAll(reply.partitions());
                open = reply.unprocessedKeys();
                if (open.size() == asked.size()) {
                    throw new ProblemException("The catalog gave none of the partitions of " + name + ". Try again.");
                }
            }
        }
        return found;
    }

    void createPartitions(List<PartitionInput> inputs) {
        inBatches(
                "BatchCreatePartition",
                inputs,
                WRITE_AT_ONCE,
                "AlreadyExistsException",
                batch -> glue
                        .batchCreatePartition(create ->
                                create.databaseName(database).tableName(table).partitionInputList(batch))
                        .errors()
                        .stream()
                        .map(error -> new Failure(error.partitionValues(), error.errorDetail())));
    }

    void updatePartitions(List<PartitionInput> inputs) {
        List<BatchUpdatePartitionRequestEntry> entries = inputs.stream()
                .map(input -> BatchUpdatePartitionRequestEntry.builder()
                        .partitionValueList(input.values())
                        .partitionInput(input)
                        .build())
                .toList();
        inBatches(
                "BatchUpdatePartition",
                entries,
                WRITE_AT_ONCE,
                "EntityNotFoundException",
                batch -> glue
                        .batchUpdatePartition(update ->
                                update.databaseName(database).tableName(table).entries(batch))
                        .errors()
                        .stream()
                        .map(error -> new Failure(error.partitionValueList(), error.errorDetail())));
    }

    void deletePartitions(List<List<String>> values) {
        inBatches(
                "BatchDeletePartition",
                keys(values),
                DELETE_AT_ONCE,
                "EntityNotFoundException",
                batch -> glue
                        .batchDeletePartition(delete ->
                                delete.databaseName(database).tableName(table).partitionsToDelete(batch))
                        .errors()
                        .stream()
                        .map(error -> new Failure(error.partitionValues(), error.errorDetail())));
    }

    @Override
    public void close() {
        glue.close();
    }

    private <T> void inBatches(
            String action, List<T> items, int size, String harmless, Function<List<T>, Stream<Failure>> send) {
        for (List<T> batch : batches(items, size)) {
            call(action, () -> send.apply(batch))
                    .filter(failure -> !harmless.equals(failure.detail().errorCode()))
                    .findFirst()
                    .ifPresent(failure -> {
                        throw new ProblemException("glue:" + action + " failed for the partition " + failure.values()
                                + " of " + name + " with " + failure.detail().errorCode() + ": "
                                + failure.detail().errorMessage());
                    });
        }
    }

    /** The reply, or empty if the call ends in {@code answer}, which is no failure. */
    private <T> Optional<T> unless(Class<? extends SdkException> answer, String action, Supplier<T> request) {
        try {
            return Optional.of(call(action, request));
        } catch (ProblemException e) {
            if (answer.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private <T> T call(String action, Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            String remedy = "Check the region, the credentials and the network's route to Glue.";
            String cause = e.getMessage();
            if (e instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null) {
                String code = String.valueOf(refusal.awsErrorDetails().errorCode());
                cause = code + ": " + refusal.awsErrorDetails().errorMessage();
                remedy = code.startsWith("AccessDenied")
                        ? "Allow it to the job's role on the catalog, the database and the table."
                        : "Check the table, and try again.";
            }
            throw new ProblemException(
                    Position.NONE,
                    "glue:" + action + " failed for table " + name + ". " + remedy + " Cause: " + cause,
                    e);
        }
    }

    private static List<PartitionValueList> keys(List<List<String>> values) {
        return values.stream()
                .map(one -> PartitionValueList.builder().values(one).build())
                .toList();
    }

    private static <T> List<List<T>> batches(List<T> items, int size) {
        return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + size)))
                .toList();
    }
}
