package io.github.gluesmith.engine.validate;

import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.spark.ColumnTypes;
import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.SinkPaths;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.SharedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Checks the structure and arguments of all jobs and, if none has a problem there, their columns and types. */
public final class JobCheck {

    private JobCheck() {}

    public static Reply.Checked run(Supplier<SparkSession> spark, Request.Check request) {
        List<OfflineJob> jobs = request.jobs().stream()
                .map(file -> OfflineJob.bind(spark, request.baseDirectory(), file, request.parameters())
                        .withSchemaFiles())
                .toList();
        jobs.forEach(job -> jobs.forEach(other -> checkNestedSinks(job, other)));
        List<Reply.SinkSchema> schemas = new ArrayList<>();
        if (!request.structureOnly()
                && jobs.stream().allMatch(job -> job.bound().isPresent())) {
            Parallel.map(jobs, Runtime.getRuntime().availableProcessors(), JobCheck::checkColumns)
                    .forEach(schemas::addAll);
        }
        return new Reply.Checked(
                jobs.stream().flatMap(job -> job.problems().all().stream()).toList(), schemas);
    }

    private static void checkNestedSinks(OfflineJob job, OfflineJob other) {
        if (job.bound().isPresent() && other.bound().isPresent()) {
            SinkPaths.checkNestedSinks(job.bound().get(), other.bound().get(), job.problems());
        }
    }

    /** Gives the columns of those sinks for which the check could tell them. */
    private static List<Reply.SinkSchema> checkColumns(OfflineJob offline) {
        try (SharedRows shared = offline.sharedRows()) {
            Pipeline checked = offline.checkColumns(false, shared);
            String job = checked.job().spec().name();
            List<Reply.SinkSchema> schemas = new ArrayList<>();
            for (Job.Sink sink : checked.job().sinks()) {
                offline.problems()
                        .attempt(() -> checked.rowsOf(sink))
                        .flatMap(rows -> rows)
                        .ifPresent(rows ->
                                schemas.add(new Reply.SinkSchema(job, sink.name(), ColumnTypes.of(rows.schema()))));
            }
            return schemas;
        }
    }
}
