package io.github.gluesmith.io.sink;

import io.github.gluesmith.rows.reconcile.RowCounter;
import java.io.IOException;
import java.util.LongSummaryStatistics;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Leaves each task attempt's files in the attempt's own folder, and writes a {@link TaskManifest} for each that finished. Hadoop's committer
 * would move every byte twice before publishing moves it a third time, and on S3 each move is a copy.
 *
 * <p>Public only because Spark makes it by reflection.
 */
public final class KeepInPlaceCommitter extends FileOutputCommitter {

    private final Folder output;
    private final int task;
    private final int attempt;

    public KeepInPlaceCommitter(Path outputPath, TaskAttemptContext context) throws IOException {
        super(outputPath, context);
        TaskAttemptID id = context.getTaskAttemptID();
        this.output = Folder.at(context.getConfiguration(), outputPath);
        this.task = id.getTaskID().getId();
        this.attempt = id.getId();
    }

    @Override
    public Path getWorkPath() {
        return getAttemptDirectory().path();
    }

    @Override
    public boolean needsTaskCommit(TaskAttemptContext context) {
        return true;
    }

    @Override
    public void commitTask(TaskAttemptContext context) {
        LongSummaryStatistics sizes = getAttemptDirectory().summarizeFileSizes();
        TaskManifest manifest =
                new TaskManifest(task, attempt, RowCounter.getTaskRowCount(), sizes.getCount(), sizes.getSum());
        output.write(manifest.getFileName(), new byte[0]);
    }

    @Override
    public void setupJob(JobContext context) {}

    @Override
    public void commitJob(JobContext context) {}

    @Override
    public void abortJob(JobContext context, JobStatus.State state) {}

    @Override
    public void abortTask(TaskAttemptContext context) {}

    private Folder getAttemptDirectory() {
        return output.child(TaskManifest.getDirectoryName(task, attempt));
    }
}
