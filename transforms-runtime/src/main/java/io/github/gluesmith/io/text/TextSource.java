package io.github.gluesmith.io.text;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.text.SplitGroup.Part;
import io.github.gluesmith.spec.ProblemException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** The files of a source, cut into splits once, so that a record has the same position in every pass. */
public final class TextSource {

    /** A layout may rely on the first split being this long. */
    public static final int SMALLEST_SPLIT = 64 << 10;

    /** Up to this many bytes, the driver reads sooner than a Spark job starts. */
    private static final long SMALL = 8 << 20;

    private static final long WORTH_A_TASK = 4 << 20;
    private static final long COST_OF_OPENING = 256 << 10;
    private static final int USUAL_COMPRESSION = 5;

    /** Something to do with the splits of one task. */
    @FunctionalInterface
    public interface Pass<T> extends Serializable {
        T over(SplitGroup task, TextFiles files);
    }

    /** The way for a task to open files. */
    record Access(Broadcast<SerializableConfiguration> hadoop, String charset) implements Serializable {
        TextFiles files() {
            return new TextFiles(hadoop.value().value(), Charset.forName(charset));
        }
    }

    private final SparkSession spark;
    private final JavaSparkContext context;
    private final TextFiles files;
    private final List<SplitGroup> tasks = new ArrayList<>();
    private final long bytes;
    private @Nullable Access access;

    /** Plans the splits of the files in {@code layouts}, which are in order. */
    public TextSource(SparkSession spark, TextFiles files, Map<SourceFile, ? extends Layout> layouts) {
        this.spark = spark;
        this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        this.files = files;
        this.bytes = layouts.keySet().stream().mapToLong(this::textBytes).sum();
        long perCore = (bytes + layouts.size() * COST_OF_OPENING) / context.defaultParallelism() + 1;
        long most = JavaUtils.byteStringAsBytes(spark.conf().get("spark.sql.files.maxPartitionBytes"));
        plan(layouts, Math.max(SMALLEST_SPLIT, Math.min(most, Math.max(WORTH_A_TASK, perCore))));
    }

    /** The source as rows of {@code schema}, which includes the columns that folders give. */
    public Format.Scan scan(StructType schema) {
        return new TextScan(spark, this, schema).open();
    }

    /** The result of {@code pass} for each task, in order. */
    public <T> List<T> run(Pass<T> pass) {
        if (bytes <= SMALL && splits() <= 100) {
            return tasks.stream().map(task -> pass.over(task, files)).toList();
        }
        // Tasks and results travel in the closure and an accumulator. As an RDD's elements they would go through
        // the job's own serializer, and Kryo can't handle records.
        Access shared = access();
        List<SplitGroup> all = List.copyOf(tasks);
        CollectionAccumulator<Map.Entry<Integer, T>> results = context.sc().collectionAccumulator();
        try {
            context.parallelize(IntStream.range(0, all.size()).boxed().toList(), all.size())
                    .foreach(i -> results.add(new SimpleImmutableEntry<>(i, pass.over(all.get(i), shared.files()))));
        } catch (Exception e) { // Scala throws SparkException without declaring it.
            ProblemException.behind(e).ifPresent(problem -> {
                throw problem;
            });
            throw e;
        }
        Map<Integer, T> byTask = new TreeMap<>();
        results.value().forEach(result -> byTask.put(result.getKey(), result.getValue()));
        return List.copyOf(byTask.values());
    }

    List<SplitGroup> tasks() {
        return tasks;
    }

    int splits() {
        return tasks.stream().mapToInt(task -> task.parts().size()).sum();
    }

    long bytes() {
        return bytes;
    }

    /** Made on first use, since validation needs none. */
    synchronized Access access() {
        if (access == null) {
            access = new Access(
                    context.broadcast(new SerializableConfiguration(context.hadoopConfiguration())),
                    files.charset().name());
        }
        return access;
    }

    private void plan(Map<SourceFile, ? extends Layout> layouts, long size) {
        List<Part> parts = new ArrayList<>();
        long load = 0;
        int ordinal = 0;
        for (Map.Entry<SourceFile, ? extends Layout> entry : layouts.entrySet()) {
            SourceFile file = entry.getKey();
            boolean cut = entry.getValue().isSplittable() && files.canSeekLines(file.path());
            long step = cut ? size : file.length();
            for (long start = 0; start < file.length(); start += step) {
                long end = start + step < file.length() ? start + step : Long.MAX_VALUE;
                long weight = cut ? Math.min(step, file.length() - start) : textBytes(file);
                if (load + weight > size && !parts.isEmpty()) {
                    tasks.add(new SplitGroup(List.copyOf(parts)));
                    parts.clear();
                    load = 0;
                }
                parts.add(new Part(
                        ordinal++,
                        new Split(file.path(), file.name(), start, end),
                        entry.getValue(),
                        file.partitions()));
                load += weight + COST_OF_OPENING;
            }
        }
        if (!parts.isEmpty()) {
            tasks.add(new SplitGroup(List.copyOf(parts)));
        }
    }

    private long textBytes(SourceFile file) {
        return file.length() * (files.isCompressed(file.path()) ? USUAL_COMPRESSION : 1);
    }
}
