package io.github.gluesmith.run;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.SinkPaths;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.spec.state.StateFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The folders that a real run writes to. */
record LiveFolders(Configuration hadoop, JobArguments arguments) {

    Folder of(Job job, Sink sink) {
        return lasting("sink '" + sink.name() + "'", job.parameters().expand(sink.path()));
    }

    /** The sinks as publishing sees them. This throws the errors among {@code problems}, earlier ones included. */
    List<Publication.Target> targets(Job job, Problems problems) {
        SinkPaths.check(job, this::realPath, problems);
        List<Publication.Target> targets = job.sinks().stream()
                .flatMap(sink -> problems.attempt(() -> target(job, sink)).stream())
                .toList();
        problems.throwIfErrors();
        return targets;
    }

    /** The folder of the job's state, which only a job with incremental sources must have. */
    Optional<Folder> ofState(Job job) {
        List<Source> incremental = new IncrementalRules(job).sources();
        if (arguments.state().isEmpty() && !incremental.isEmpty()) {
            throw new ProblemException(
                    incremental.get(0).position(),
                    "Source '" + incremental.get(0).name()
                            + "' is incremental, so the job needs a place for its state. Pass --"
                            + IncrementalKeys.STATE_ARGUMENT + " s3://BUCKET/FOLDER, the same in every run.");
        }
        return arguments.state().map(root -> stateBelow(root, job));
    }

    /** The name under which the job has its state and its commit summaries. */
    String getJobName(Job job) {
        return arguments.glueJob().orElse(job.spec().name());
    }

    private Publication.Target target(Job job, Sink sink) {
        // The files in a table's folder are the table's to replace.
        SinkMode ofFiles = JobTables.isTable(sink) ? SinkMode.APPEND : sink.mode();
        return new Publication.Target(sink.name(), sink.path().position(), of(job, sink), ofFiles);
    }

    private Folder stateBelow(String root, Job job) {
        Folder folder = lasting("the job's state", new Scalar(root, Scalar.Kind.TEXT, Position.NONE))
                .child(StateFolder.nameFor(getJobName(job)));
        Problems problems = new Problems();
        SinkPaths.checkState(job, folder.path(), this::realPath, problems);
        problems.throwIfErrors();
        return folder;
    }

    /** One spelling for a place, however it is reached: through the working folder, a default or a link. */
    Path realPath(Path path) {
        if (path.toUri().getScheme() != null && !path.toUri().getScheme().equals("file")) {
            return path;
        }
        Path qualified = Folder.at(hadoop, path).path();
        try {
            return "file".equals(qualified.toUri().getScheme())
                    ? new Path(new File(qualified.toUri().getPath())
                            .getCanonicalFile()
                            .toURI())
                    : qualified;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Folder lasting(String owner, Scalar text) {
        return SparkMessages.explaining(text.position(), "Cannot reach " + owner, () -> {
            Path path = new Path(text.text());
            if (arguments.isOnGlue()
                    && Set.of("file", "hdfs")
                            .contains(Objects.toString(path.toUri().getScheme(), "file"))) {
                throw new ProblemException("Cannot keep " + owner + " at " + text.summary()
                        + " on Glue's own disks, which are gone when the run ends. Start the path with s3://.");
            }
            return Folder.at(hadoop, realPath(path));
        });
    }
}
