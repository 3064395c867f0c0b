package io.github.gluesmith.rows.repeats;

import static io.github.gluesmith.rows.spark.Udfs.udf;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A set of row numbers that tasks can ask about, at one bit per row.
 *
 * <p>The bits are broadcast in pages of bounded size. The driver builds one page at a time and hands it to Spark's block
 * manager, which spills to disk, and an executor fetches only the pages of the rows that it reads.
 */
final class RowNumberSet implements UDF1<Long, Boolean> {

    private static final long serialVersionUID = 1L;

    /** The session setting for the size at which a page is closed, in bytes. */
    private static final String PAGE_BYTES = "spark.gluesmith.bitmapPageBytes";

    private static final long DEFAULT_PAGE_BYTES = 4 << 20;

    /** A segment is a run of 2^22 numbers, so its bitmap takes 512 KiB at most. */
    private static final int SEGMENT_SHIFT = 22;

    private static final long IN_SEGMENT = (1L << SEGMENT_SHIFT) - 1;
    private static final int NUMBERS_PER_BATCH = 1 << 20;
    private static final long[] NO_BITS = {};

    private final Map<Long, Broadcast<Map<Long, long[]>>> pageOfSegment;

    /** Rows arrive in runs from one segment. */
    private transient @Nullable Segment latest;

    private RowNumberSet(Map<Long, Broadcast<Map<Long, long[]>>> pageOfSegment) {
        this.pageOfSegment = pageOfSegment;
    }

    /** Computes {@code numbers}, which may come in any order and in groups of any size. */
    static RowNumberSet of(SparkSession spark, JavaRDD<long[]> numbers) {
        JavaPairRDD<Long, long[]> bitmaps = numbers.mapPartitionsToPair(
                        groups -> Batches.of(groups, RowNumberSet::bySegment))
                .groupByKey(Math.max(1, numbers.getNumPartitions()))
                .mapValues(RowNumberSet::bitmap)
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            // All at once, as the driver then fetches the partitions one after the other.
            bitmaps.count();
            return new RowNumberSet(broadcastInPages(spark, bitmaps.toLocalIterator()));
        } finally {
            bitmaps.unpersist(false);
        }
    }

    /** For numbers that are few, and on the driver already. */
    static RowNumberSet of(SparkSession spark, long[] numbers) {
        return new RowNumberSet(broadcastInPages(
                spark,
                bySegment(List.of(numbers).iterator()).stream()
                        .map(segment -> new Tuple2<>(segment._1(), bitmap(List.of(segment._2()))))
                        .iterator()));
    }

    /** A UDF, as no built-in function can look into a broadcast. */
    Column contains(Column number) {
        return udf(this, DataTypes.BooleanType).asNonNullable().apply(number);
    }

    @Override
    public Boolean call(Long number) {
        long index = number >> SEGMENT_SHIFT;
        Segment segment = latest;
        if (segment == null || segment.index != index) {
            Broadcast<Map<Long, long[]>> page = pageOfSegment.get(index);
            segment = new Segment(
                    index, BitSet.valueOf(page == null ? NO_BITS : page.value().getOrDefault(index, NO_BITS)));
            latest = segment;
        }
        return segment.bits.get((int) (number & IN_SEGMENT));
    }

    private static List<Tuple2<Long, int[]>> bySegment(Iterator<long[]> groups) {
        Map<Long, IntStream.Builder> segments = new HashMap<>();
        for (long taken = 0; taken < NUMBERS_PER_BATCH && groups.hasNext(); ) {
            long[] numbers = groups.next();
            for (int i = 0; i < numbers.length; ) {
                long index = numbers[i] >> SEGMENT_SHIFT;
                IntStream.Builder segment = segments.computeIfAbsent(index, first -> IntStream.builder());
                for (; i < numbers.length && numbers[i] >> SEGMENT_SHIFT == index; i++) {
                    segment.accept((int) (numbers[i] & IN_SEGMENT));
                }
            }
            taken += numbers.length;
        }
        return segments.entrySet().stream()
                .map(segment -> new Tuple2<>(
                        segment.getKey(), segment.getValue().build().toArray()))
                .toList();
    }

    private static long[] bitmap(Iterable<int[]> batches) {
        BitSet bits = new BitSet();
        batches.forEach(batch -> Arrays.stream(batch).forEach(bits::set));
        return bits.toLongArray();
    }

    private static Map<Long, Broadcast<Map<Long, long[]>>> broadcastInPages(
            SparkSession spark, Iterator<Tuple2<Long, long[]>> bitmaps) {
        long pageBytes = Long.parseLong(spark.conf().get(PAGE_BYTES, Long.toString(DEFAULT_PAGE_BYTES)));
        Map<Long, Broadcast<Map<Long, long[]>>> pageOfSegment = new HashMap<>();
        while (bitmaps.hasNext()) {
            Map<Long, long[]> page = new HashMap<>();
            long bytes = 0;
            do {
                Tuple2<Long, long[]> bitmap = bitmaps.next();
                page.put(bitmap._1(), bitmap._2());
                bytes += (long) bitmap._2().length * Long.BYTES;
            } while (bytes < pageBytes && bitmaps.hasNext());
            Broadcast<Map<Long, long[]>> broadcast =
                    JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(page);
            page.keySet().forEach(segment -> pageOfSegment.put(segment, broadcast));
        }
        return pageOfSegment;
    }

    private record Segment(long index, BitSet bits) {}
}
