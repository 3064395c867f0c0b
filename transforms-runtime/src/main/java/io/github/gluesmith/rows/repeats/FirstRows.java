package io.github.gluesmith.rows.repeats;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.struct;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.Plans;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Finds the number of the earliest row of each key.
 *
 * <p>This is {@code GROUP BY key} with {@code min_by(number, place)}, done by hand because Spark's aggregate takes about
 * a microsecond for each distinct key: it shuffles them one by one, between tables too large for the processor's cache.
 * Here keys travel in batches, and each table is small. Only keys and numbers leave Spark's plan, never the rows.
 */
final class FirstRows {

    /** A task sends what it has gathered at this size, so a hot key leaves it once in so many bytes. */
    private static final int GATHERED_BYTES = 2 << 20;

    /** With very many buckets it gathers more, up to 64 MiB, so that batches stay worth sending. */
    private static final int SMALLEST_BATCH_BYTES = 256;

    /** One bucket of keys is compared in memory at a time, and there is one for this much stored input. */
    private static final long BUCKET_BYTES = 1 << 20;

    private static final int FEWEST_BUCKETS = 256;
    private static final int MOST_BUCKETS = 1 << 18;
    private static final int BUCKETS_PER_TASK = 128;

    /** Types whose values are equal exactly if their bytes are. That is not so for 0.0 and -0.0, or collated text. */
    private static final Set<DataType> EQUAL_BY_BYTES = Set.of(
            DataTypes.StringType,
            DataTypes.BinaryType,
            DataTypes.BooleanType,
            DataTypes.ByteType,
            DataTypes.ShortType,
            DataTypes.IntegerType,
            DataTypes.LongType,
            DataTypes.DateType,
            DataTypes.TimestampType,
            DataTypes.TimestampNTZType);

    private FirstRows() {}

    static boolean canCompare(StructType key) {
        return !Types.contains(
                key,
                type -> !(type instanceof StructType
                        || type instanceof ArrayType
                        || type instanceof DecimalType
                        || EQUAL_BY_BYTES.contains(type)));
    }

    /** {@code number} identifies a row, and of two rows the one with the lower {@code place} is earlier. */
    static RowNumberSet find(Dataset<Row> data, Column[] key, Column number, Column place) {
        StructType type = data.select(key).schema();
        boolean isText = type.size() == 1 && type.fields()[0].dataType() instanceof StringType;
        Dataset<Row> keys = data.select(isText ? key[0] : struct(key), place, number);
        JavaRDD<InternalRow> rows = Plans.binaryRows(keys);
        List<long[]> few = rows.getNumPartitions() == 1
                ? rows.mapPartitions(FirstRows::ifFew).collect()
                : List.of();
        return few.isEmpty()
                ? RowNumberSet.of(data.sparkSession(), shuffled(keys, rows))
                : RowNumberSet.of(data.sparkSession(), few.get(0));
    }

    /** Keys that one task has, and that fit one table, need no shuffle. At more it gives up, with nothing. */
    private static Iterator<long[]> ifFew(Iterator<InternalRow> rows) {
        KeyTable table = new KeyTable();
        fill(table, rows, GATHERED_BYTES);
        return (rows.hasNext() ? List.<long[]>of() : List.of(table.numbers())).iterator();
    }

    private static JavaRDD<long[]> shuffled(Dataset<Row> keys, JavaRDD<InternalRow> all) {
        int buckets = (int) Math.min(MOST_BUCKETS, FEWEST_BUCKETS + Plans.estimatedBytes(keys) / BUCKET_BYTES);
        int tasks = Math.max(
                buckets / BUCKETS_PER_TASK, keys.sparkSession().sparkContext().defaultParallelism());
        return all.mapPartitionsToPair(rows -> {
                    KeyTable table = new KeyTable();
                    return Batches.of(rows, some -> gather(some, table, buckets));
                })
                .groupByKey(tasks)
                .mapPartitions(groups -> {
                    KeyTable table = new KeyTable();
                    return Batches.of(
                            groups, some -> List.of(earliest(some.next()._2(), table)));
                });
    }

    /** Takes rows until enough distinct keys are gathered, and gives a batch of them for each bucket. */
    private static List<Tuple2<Integer, byte[]>> gather(Iterator<InternalRow> rows, KeyTable table, int buckets) {
        table.clear();
        fill(table, rows, Math.max(GATHERED_BYTES, buckets * SMALLEST_BATCH_BYTES));
        @Nullable ByteBuffer[] batches = table.batches(buckets);
        return IntStream.range(0, buckets)
                .filter(bucket -> batches[bucket] != null)
                .mapToObj(bucket ->
                        new Tuple2<>(bucket, requireNonNull(batches[bucket]).array()))
                .toList();
    }

    private static void fill(KeyTable table, Iterator<InternalRow> rows, int enoughBytes) {
        while (table.bytes() < enoughBytes && rows.hasNext()) {
            InternalRow row = rows.next();
            table.add(row.getBinary(0), row.getLong(1), row.getLong(2));
        }
    }

    private static long[] earliest(Iterable<byte[]> bucket, KeyTable table) {
        table.clear();
        bucket.forEach(table::addAll);
        return table.numbers();
    }
}
