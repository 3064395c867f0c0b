package io.github.gluesmith.plugin.tables;

import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.spec.job.JobSpec.Block;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A source or sink with a {@code table}, in a job file that need not have been bound.
 *
 * @param values those that a deployed run has, so no sample value
 */
record NamedTable(Block block, Scalar typed, ParameterValues values) {

    static List<NamedTable> among(List<Block> blocks, ParameterValues values) {
        return blocks.stream()
                .flatMap(block -> block
                        .settings()
                        .get(TableName.KEY)
                        .map(table -> new NamedTable(block, ValueType.SCALAR.read(table), values))
                        .stream())
                .toList();
    }

    /** The table, unless a parameter in its name has a value only in a run. */
    Optional<TableName> name() {
        return values.missingFrom(typed).isEmpty()
                ? Optional.of(TableName.parse(values.expand(typed)))
                : Optional.empty();
    }

    String whyUnnamed() {
        String parameter = values.missingFrom(typed).iterator().next();
        return "the parameter '" + parameter + "' has no value here. Pass -Dglue.param." + parameter + "=VALUE.";
    }

    /** Whether its rows are the plain files at its location, as those of an Iceberg table are not. */
    boolean isOfFiles() {
        return Extension.ofSourceOrSink(block.settings()).equals(Optional.of(Extension.CATALOG));
    }

    Optional<SchemaFile> schemaFile(Path baseDirectory) {
        return block.settings()
                .get(SchemaFile.KEY)
                .map(name -> new SchemaFile(baseDirectory, values.expand(ValueType.SCALAR.read(name))));
    }

    /** A sink's path, with single slashes, unless a parameter in it has a value only in a run. */
    Optional<String> path() {
        return block.settings()
                .get("path")
                .map(ValueType.SCALAR::read)
                .filter(path -> values.missingFrom(path).isEmpty())
                .map(path -> values.expand(path).text().replaceAll("(?<![:/])/+", "/"));
    }

    Position position() {
        return typed.position();
    }
}
