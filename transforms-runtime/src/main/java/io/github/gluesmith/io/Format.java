package io.github.gluesmith.io;

import io.github.gluesmith.io.files.EarlierFiles;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.reconcile.RecordCounts;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A file format, for sources and sinks. Adding one is one class, marked {@code @AutoService(Format.class)}. */
public interface Format extends SourceFormat {

    /** Every format on the class path, by name. */
    static Map<String, Format> all() {
        Map<String, Format> formats = new TreeMap<>();
        ServiceLoader.load(Format.class).forEach(format -> formats.put(format.name(), format));
        return formats;
    }

    /** The options that may sit beside {@code format} in a sink. */
    List<Argument<?>> writeOptions();

    /**
     * The options of Spark's writer that make rows of this schema read back equal.
     *
     * @throws ProblemException if the format can't hold such rows
     */
    Map<String, String> writerOptions(StructType schema, Arguments options);

    /** Spark's writer for {@code rows}, of which the files get the columns {@code schema}. */
    default DataFrameWriter<Row> createWriter(Dataset<Row> rows, StructType schema) {
        return rows.write().format(name());
    }

    /** Refuses files of this schema if they could not be read together with the {@code earlier} ones. */
    default void requireFitsBeside(SparkSession spark, StructType schema, EarlierFiles earlier) {}

    /** The conversion that gives rows, whose types were {@code inferred} from JSON, the types of the {@code earlier} files. */
    default UnaryOperator<Dataset<Row>> planTypeConversion(
            SparkSession spark, StructType inferred, EarlierFiles earlier) {
        return UnaryOperator.identity();
    }

    /** {@code rows}, which fail the run at a value that the format would change. The files get the columns {@code schema}. */
    default Dataset<Row> refusingLosses(Dataset<Row> rows, StructType schema, Arguments options) {
        return rows;
    }

    /** The number of rows in {@code files} by their footers, if the format has any. */
    default OptionalLong findStoredRowCount(SparkSession spark, SourceFiles files) {
        return OptionalLong.empty();
    }

    /**
     * An opened source.
     *
     * @param rows the good records, ordered by file path and then by place in the file, with {@link Rows#FILE}
     * @param rejects the bad records, unless the format can have none
     * @param counts what the files hold, which is requested only after the sinks are written. Absent if unknown.
     */
    record Scan(Rows rows, Optional<Rejects> rejects, Optional<Supplier<RecordCounts>> counts) {

        public Scan(Rows rows, Optional<Rejects> rejects) {
            this(rows, rejects, Optional.empty());
        }

        /** This scan with other columns, but the same records. */
        public Scan withRows(Rows sameRecords) {
            return new Scan(sameRecords, rejects, counts);
        }
    }
}
