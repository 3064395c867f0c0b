package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.FileVersions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorStage;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.reconcile.RecordCounts;
import io.github.gluesmith.rows.spark.Pushdown;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.incremental.SourceIncrement;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.TransformOptions;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A job's sources as frames. They are opened once, for both checking and running. */
public final class Sources {

    private static final RecordCounts NO_RECORDS = new RecordCounts(0, 0, 0);

    private final SparkSession spark;
    private final Optional<String> localKey;
    private final Map<Source, SourceFiles> openFiles = new LinkedHashMap<>();
    private final Map<String, DynamicFrame> frames = new HashMap<>();
    private final Map<String, Supplier<RecordCounts>> recordCounts = new HashMap<>();

    /** Starts with none open. {@code localKey} is present where samples stand in for the real data. */
    public Sources(SparkSession spark, Optional<String> localKey) {
        this.spark = spark;
        this.localKey = localKey;
    }

    Optional<String> localKey() {
        return localKey;
    }

    /** Opens {@code source} over {@code files}, which {@code where} names. With no file it needs a schema. */
    public void open(Source source, SourceFiles files, Node.Scalar where) {
        open(source, scan(source, files, where));
        openFiles.put(source, files);
    }

    /** As {@link #open(Source, SourceFiles, Node.Scalar)}, for rows that several runs may then share. */
    public Format.Scan scan(Source source, SourceFiles files, Node.Scalar where) {
        // Offline, the types of a catalog table may be unknown.
        if (source.path().isPresent() || source.schema().isPresent()) {
            Spellings.validateApplicable(
                    source.options(), source.schema().orElseGet(StructType::new), "Declare the type in 'schema'");
        }
        if (files.files().isEmpty() && source.schema().isEmpty()) {
            throw new ProblemException(
                    where.position(),
                    "There is no data file at " + where.summary() + ", so the columns of '" + source.name()
                            + "' are unknown. Check the path, or give the source a 'schema' if it may be empty.");
        }
        return source.reading(
                where.position(),
                () -> files.files().isEmpty()
                        ? empty(source.schema().orElseThrow())
                        : source.format().read(spark, files, source.schema(), source.options()));
    }

    /** Opens {@code source} over rows that have been found already. */
    public void open(Source source, Format.Scan found) {
        Format.Scan scan = source.format().narrow(found);
        scan.counts().ifPresent(counts -> recordCounts.put(source.name(), counts));
        TransformOptions options = TransformOptions.from(source.options());
        ErrorStage errors =
                new ErrorStage(source.name(), source.position(), options.info(), options.thresholds(), scan.rejects());
        frames.put(
                source.name(),
                DynamicFrame.of(
                        source.name(), Pushdown.restrictForReaders(scan.rows()), ErrorTrail.EMPTY.then(errors)));
    }

    /** Opens an incremental source over its new files. With none, an earlier file tells its columns. */
    public void open(Source source, SourceIncrement part, Node.Scalar where) {
        open(source, part.isIdle() ? part.latest() : part.toRead(), where);
        if (part.isIdle()) {
            openFiles.remove(source);
            recordCounts.put(source.name(), () -> NO_RECORDS);
            frames.computeIfPresent(
                    source.name(),
                    (name, earlier) -> DynamicFrame.of(
                            name, empty(earlier.rows().visible().schema()).rows(), ErrorTrail.EMPTY));
        }
    }

    /** The sources that could be opened, by name. */
    public Map<String, DynamicFrame> frames() {
        return Collections.unmodifiableMap(frames);
    }

    /** Fails if a file has changed since it was listed. Call it after the last pass over the data. */
    void requireUnchangedFiles() {
        openFiles.forEach((source, files) -> source.reading(() -> {
            FileVersions.requireUnchanged(spark.sparkContext().hadoopConfiguration(), files);
            return files;
        }));
    }

    Optional<RecordCounts> findRecordCounts(String source) {
        return Optional.ofNullable(recordCounts.get(source)).map(Supplier::get);
    }

    /** Whether none of the sources among {@code names} has a row. */
    public boolean areEmpty(Set<String> names) {
        return frames.values().stream()
                .filter(frame -> names.contains(frame.name()))
                .allMatch(frame -> frame.rows().data().isEmpty());
    }

    private Format.Scan empty(StructType schema) {
        Dataset<Row> none = spark.createDataFrame(List.of(), schema.add(Rows.POSITION, DataTypes.LongType));
        return new Format.Scan(new Rows(none, Rows.Order.NUMBERED), Optional.empty(), Optional.of(() -> NO_RECORDS));
    }
}
