package io.github.gluesmith.run.pipeline;

import static org.apache.spark.sql.functions.col;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.reconcile.RowCountTag;
import io.github.gluesmith.rows.reconcile.RowCounter;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.spark.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Computes rows that several steps or sinks read only once, where their plan calls for it. */
public final class SharedRows implements AutoCloseable {

    /** Absent where the rows are kept on the driver. */
    private final Optional<Supplier<Folder>> scratch;

    private final List<Dataset<Row>> cached = new ArrayList<>();
    private @Nullable Folder checkpoints;
    private @Nullable SparkContext checkpointContext;

    /** Starts with nothing cached. {@code scratch} gives a folder that all executors reach, and that may be deleted. */
    public SharedRows(Supplier<Folder> scratch) {
        this.scratch = Optional.of(scratch);
    }

    private SharedRows() {
        this.scratch = Optional.empty();
    }

    /** For the few rows of a test. It uses no file and nothing that sessions share, so tests can run side by side. */
    public static SharedRows inMemory() {
        return new SharedRows();
    }

    Rows share(Rows rows) {
        Plans.Repeat repeat = Plans.repeatWithCache(rows.data());
        if (scratch.isEmpty() && repeat != Plans.Repeat.CHEAP) {
            return rows.stored(data -> data.sparkSession().createDataFrame(data.collectAsList(), data.schema()));
        }
        return switch (repeat) {
            case CHEAP -> rows;
            case COSTLY -> cache(rows);
            case UNSTABLE -> checkpoint(rows);
        };
    }

    /** Stores {@code rows} only if computing them again could give other values. */
    Rows stabilize(Rows rows) {
        return Plans.repeat(rows.data()) == Plans.Repeat.UNSTABLE ? share(rows) : rows;
    }

    private Rows cache(Rows rows) {
        cached.add(rows.data().persist());
        // A new query, since the old one has settled on a plan without the cache.
        Rows stored = Pushdown.restrict(rows.change(data -> data.select(col("*"))));
        return RowCountTag.tagStorage(rows, stored, stored.data()::count);
    }

    /** A cache would be computed again, with other values, after an executor is lost. */
    private Rows checkpoint(Rows rows) {
        if (checkpoints == null) {
            checkpoints = scratch.orElseThrow().get();
            checkpointContext = rows.data().sparkSession().sparkContext();
            checkpointContext.setCheckpointDir(checkpoints.toString());
        }
        RowCounter counter = new RowCounter(rows.data());
        return RowCountTag.tagStorage(
                rows, rows.stored(data -> counter.getCountedRows().checkpoint()), counter::getRowCount);
    }

    @Override
    public void close() {
        // Later caches first: Spark would rebuild those that depend on one that goes.
        for (int i = cached.size() - 1; i >= 0; i--) {
            cached.get(i).unpersist();
        }
        cached.clear();
        if (checkpointContext != null) {
            // A later call from Java would otherwise checkpoint into the deleted directory.
            checkpointContext.setCheckpointDir(null);
            checkpointContext = null;
        }
        if (checkpoints != null) {
            checkpoints.delete();
            checkpoints = null;
        }
    }
}
