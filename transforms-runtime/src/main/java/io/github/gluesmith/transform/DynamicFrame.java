package io.github.gluesmith.transform;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.combine.Join;
import io.github.gluesmith.transform.combine.Union;
import io.github.gluesmith.transform.convert.ApplyMapping;
import io.github.gluesmith.transform.convert.ResolveChoice;
import io.github.gluesmith.transform.convert.Unbox;
import io.github.gluesmith.transform.fields.DropFields;
import io.github.gluesmith.transform.fields.DropNullFields;
import io.github.gluesmith.transform.fields.RenameField;
import io.github.gluesmith.transform.fields.SelectFields;
import io.github.gluesmith.transform.fields.SplitFields;
import io.github.gluesmith.transform.inspect.Spigot;
import io.github.gluesmith.transform.nested.Relationalize;
import io.github.gluesmith.transform.nested.UnnestFrame;
import io.github.gluesmith.transform.partition.Coalesce;
import io.github.gluesmith.transform.partition.Repartition;
import io.github.gluesmith.transform.split.SplitRows;
import io.github.gluesmith.transform.sql.Filter;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Rows, and the error records of the steps that made them. Immutable, and as lazy as the Dataset behind it. */
public final class DynamicFrame implements Frames {

    /** The type of an argument that takes a frame, or a Dataset. A step's {@code input} fills such arguments in order. */
    public static final ValueType<DynamicFrame> TYPE = ValueType.of("DynamicFrame", DynamicFrame::read);

    private final String name;
    private final Rows rows;
    private final ErrorTrail errorTrail;

    private DynamicFrame(String name, Rows rows, ErrorTrail errorTrail) {
        this.name = name;
        this.rows = rows;
        this.errorTrail = errorTrail;
    }

    /** A frame whose rows are in the order that {@code data.collect()} would give. */
    public static DynamicFrame fromDF(Dataset<Row> data) {
        return fromDF(data, "frame");
    }

    /** As {@link #fromDF(Dataset)}, with a name for messages. */
    public static DynamicFrame fromDF(Dataset<Row> data, String name) {
        return of(name, new Rows(data, Rows.Order.AS_COLLECTED), ErrorTrail.EMPTY);
    }

    /** For authors of transforms, who mostly want {@link Step#result}. */
    public static DynamicFrame of(String name, Rows rows, ErrorTrail errorTrail) {
        return new DynamicFrame(name, rows, errorTrail);
    }

    /**
     * The rows. If a step so far can have error records and limits them, they are counted first.
     *
     * @throws ErrorThresholdException if there are too many
     */
    public Dataset<Row> toDF() {
        assertErrorThreshold();
        return rows.visible();
    }

    public String name() {
        return name;
    }

    public DynamicFrame withName(String newName) {
        return new DynamicFrame(newName, rows, errorTrail);
    }

    public StructType schema() {
        return rows.schema();
    }

    public long count() {
        return toDF().count();
    }

    /** The error records so far: {@code step}, {@code info}, {@code column}, {@code reason}, {@code file}, {@code record}. */
    public DynamicFrame errorsAsDynamicFrame() {
        Dataset<Row> records = errorTrail.records(rows.data().sparkSession());
        return of(name + ".errors", new Rows(records, Rows.Order.NONE), ErrorTrail.EMPTY);
    }

    /** The number of error records of all steps so far. */
    public long errorsCount() {
        return errorTrail.count();
    }

    /** The number of error records of the last step. */
    public long stageErrorsCount() {
        return errorTrail.lastStageCount();
    }

    /** Throws {@link ErrorThresholdException} if any step so far has more error records than it may. */
    public void assertErrorThreshold() {
        errorTrail.assertWithinThresholds();
    }

    /** See {@link SplitRows}. */
    public DynamicFrameCollection splitRows(Map<String, ? extends Map<String, ?>> comparisons) {
        return SplitRows.apply(this, comparisons);
    }

    /** See {@link SplitRows}. */
    public DynamicFrameCollection splitRows(
            Map<String, ? extends Map<String, ?>> comparisons, String name1, String name2) {
        return SplitRows.apply(this, comparisons, name1, name2);
    }

    /** See {@link SplitRows}. */
    public DynamicFrameCollection splitRows(
            Map<String, ? extends Map<String, ?>> comparisons, String name1, String name2, TransformOptions options) {
        return SplitRows.apply(this, comparisons, name1, name2, options);
    }

    /** See {@link Filter}. */
    public DynamicFrame filter(String condition) {
        return Filter.apply(this, condition);
    }

    /** See {@link Filter}. */
    public DynamicFrame filter(FilterFunction<Row> f) {
        return Filter.apply(this, f, TransformOptions.DEFAULTS);
    }

    /** See {@link io.github.gluesmith.transform.sql.Map}. */
    public DynamicFrame map(Map<String, String> expressions) {
        return io.github.gluesmith.transform.sql.Map.apply(this, expressions);
    }

    /** See {@link io.github.gluesmith.transform.sql.Map}. */
    public DynamicFrame map(MapFunction<Row, Row> f, StructType schema) {
        return io.github.gluesmith.transform.sql.Map.apply(this, f, schema, TransformOptions.DEFAULTS);
    }

    /** See {@link ApplyMapping}. */
    public DynamicFrame applyMapping(List<ApplyMapping.Mapping> mappings) {
        return ApplyMapping.apply(this, mappings);
    }

    /** See {@link ResolveChoice}. */
    public DynamicFrame resolveChoice(Map<String, String> specs) {
        return ResolveChoice.apply(this, specs);
    }

    /** See {@link ResolveChoice}. */
    public DynamicFrame resolveChoice(String choice) {
        return ResolveChoice.apply(this, choice);
    }

    /** See {@link Unbox}. */
    public DynamicFrame unbox(String path, String format) {
        return Unbox.apply(this, path, format);
    }

    /** See {@link DropFields}. */
    public DynamicFrame dropFields(List<String> paths) {
        return DropFields.apply(this, paths);
    }

    /** See {@link DropNullFields}. */
    public DynamicFrame dropNullFields() {
        return DropNullFields.apply(this);
    }

    /** See {@link SelectFields}. */
    public DynamicFrame selectFields(List<String> paths) {
        return SelectFields.apply(this, paths);
    }

    /** See {@link SplitFields}. */
    public DynamicFrameCollection splitFields(List<String> paths, String name1, String name2) {
        return SplitFields.apply(this, paths, name1, name2);
    }

    /** See {@link RenameField}. */
    public DynamicFrame renameField(String oldName, String newName) {
        return RenameField.apply(this, oldName, newName);
    }

    /** See {@link UnnestFrame}. */
    public DynamicFrame unnest() {
        return UnnestFrame.apply(this);
    }

    /** See {@link Relationalize}. */
    public DynamicFrameCollection relationalize(String rootTableName) {
        return Relationalize.apply(this, rootTableName);
    }

    /** See {@link Join}. */
    public DynamicFrame join(List<String> keys, List<String> otherKeys, DynamicFrame other) {
        return Join.apply(this, other, keys, otherKeys);
    }

    /** See {@link Union}. */
    public DynamicFrame union(DynamicFrame later) {
        return Union.apply(this, later);
    }

    /** See {@link Coalesce}. */
    public DynamicFrame coalesce(int numPartitions) {
        return Coalesce.apply(this, numPartitions);
    }

    /** See {@link Repartition}. */
    public DynamicFrame repartition(int numPartitions) {
        return Repartition.apply(this, numPartitions);
    }

    /** See {@link Spigot}. */
    public DynamicFrame spigot(String path, Map<String, ? extends Number> options) {
        return Spigot.apply(this, path, options);
    }

    /** The rows with their hidden columns, and with no threshold checked. For authors of transforms. */
    public Rows rows() {
        return rows;
    }

    @Override
    public ErrorTrail errorTrail() {
        return errorTrail;
    }

    @Override
    public String toString() {
        return "DynamicFrame " + name + " [" + schema().toDDL() + "]";
    }

    private static DynamicFrame read(Node node) {
        if (node instanceof Node.Opaque opaque && opaque.value() instanceof Dataset<?> data) {
            return fromDF(data.toDF());
        }
        return ValueType.instanceOf(DynamicFrame.class).read(node);
    }
}
