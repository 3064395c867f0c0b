package io.github.gluesmith.run.bind;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.check.Check;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.transform.TransformOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** The keys of sources and sinks. */
public final class FileKeys {

    static final Argument<Scalar> PATH =
            Argument.required("path", ValueType.SCALAR.asTyped(), "Where the files are, such as s3://bucket/folder/.");
    static final Argument<Scalar> SAMPLE = Argument.optional(
            "sample",
            ValueType.SCALAR.asTyped(),
            "The file or folder that stands in for the path offline, from the module's folder.");
    static final Argument<StructType> SCHEMA =
            Argument.optional("schema", SchemaText.TYPE, "The columns, in Spark DDL: \"id STRING, pop BIGINT\".");
    static final Argument<Input> INPUT = Argument.required("input", Input.TYPE, "The source or step to write.");
    static final Argument<SinkMode> MODE =
            Argument.withDefault("mode", ValueType.oneOf(SinkMode.class), "error", "What to do about earlier output.");
    static final Argument<List<ColumnPath>> PARTITION_BY =
            Argument.optional("partition_by", ColumnPath.TYPE.list(), "The columns that become name=value folders.");
    static final Argument<Boolean> ALLOW_EMPTY = Argument.withDefault(
            "allow_empty",
            ValueType.BOOLEAN,
            "false",
            "Whether to overwrite earlier output when a source has no rows.");

    public static final Argument<Boolean> ALLOW_PLAINTEXT = Argument.withDefault(
            "allow_plaintext",
            ValueType.BOOLEAN,
            "false",
            "Whether the sink may get error records with the plain text of a column that the job encrypts or hashes.");
    static final Argument<List<Node.Mapping>> CHECKS = Argument.optional(
            "checks",
            ValueType.MAPPING.writtenAs(new Form.Keys(Check.ARGUMENTS)).list().asTyped(),
            "What must hold of the rows before any sink is published.");

    private final Argument<Format> format;

    public FileKeys(Map<String, Format> formats) {
        this.format =
                Argument.required("format", ValueType.oneOf(formats), "One of " + Hints.list(formats.keySet()) + ".");
    }

    /** The key that says which others there are. */
    public Argument<Format> format() {
        return format;
    }

    /** The keys of a source that names a table and no format. */
    public List<Argument<?>> ofCatalogSource() {
        return ofTableSource(TableKeys.ofFiles());
    }

    public List<Argument<?>> ofSource(Format chosen) {
        if (chosen instanceof TableFormat) {
            return ofTableSource(List.of(format));
        }
        return Stream.of(
                        List.<Argument<?>>of(format, PATH, SAMPLE, SCHEMA),
                        IncrementalKeys.ALL,
                        chosen.readOptions(),
                        TransformOptions.ARGUMENTS)
                .flatMap(List::stream)
                .toList();
    }

    public List<Argument<?>> ofSink(Format chosen) {
        return Stream.of(
                        List.<Argument<?>>of(
                                INPUT,
                                format,
                                PATH,
                                TableKeys.TABLE,
                                MODE,
                                PARTITION_BY,
                                ALLOW_EMPTY,
                                ALLOW_PLAINTEXT,
                                CHECKS),
                        chosen.writeOptions())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Argument<?>> ofTableSource(List<Argument<?>> own) {
        return Stream.of(
                        List.<Argument<?>>of(TableKeys.TABLE, SAMPLE, SCHEMA, TableKeys.SCHEMA_FILE),
                        own,
                        TransformOptions.ARGUMENTS)
                .flatMap(List::stream)
                .toList();
    }
}
