package io.github.gluesmith.run.catalog;

import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.table.TableSample;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.SinkPaths;
import io.github.gluesmith.run.bind.TableKeys;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableName;
import io.github.gluesmith.spec.table.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Gives a source that names a table its columns and its reader. From there on it is a source like any other. */
public final class CatalogSources {

    private CatalogSources() {}

    /** Whether {@code source}, as it was bound, is a table of plain files. */
    public static boolean isTable(Source source) {
        return source.format() instanceof TableSample;
    }

    /**
     * The job of a real run, with what the catalog says of its tables.
     *
     * @param qualify as for {@link SinkPaths#check}
     */
    public static Job lookUp(SparkSession spark, Job job, UnaryOperator<org.apache.hadoop.fs.Path> qualify) {
        Problems problems = new Problems();
        List<Source> sources = new ArrayList<>();
        List<Source> elsewhere = new ArrayList<>();
        for (Source source : job.sources()) {
            if (!isTable(source)) {
                sources.add(source);
                continue;
            }
            problems.attempt(() -> lookUp(spark, source, job.parameters())).ifPresent(found -> {
                Optional<StructType> schema = Optional.of(found.columns());
                sources.add(at(with(source, found.format(), schema, Optional.empty()), found.location()));
                found.otherLocations().forEach(location -> elsewhere.add(at(source, location)));
            });
        }
        if (!elsewhere.isEmpty()) {
            SinkPaths.check(job.withSources(elsewhere), qualify, problems);
        }
        problems.throwIfErrors();
        return job.withSources(sources);
    }

    /** {@code source} with the table's location as its path. */
    public static Source at(Source source, String location) {
        Scalar path = new Scalar(
                location.replace("${", "$${"), Scalar.Kind.TEXT, source.where().position());
        return with(source, source.format(), source.schema(), Optional.of(path));
    }

    /** Any {@code source} as it is read offline: typed by its {@code schema_file}, and filtered by its predicate. */
    public static Source offline(Source source, ParameterValues parameters, Path baseDirectory) {
        return typed(
                source,
                parameters,
                source.options()
                        .find(TableKeys.SCHEMA_FILE)
                        .map(name -> new SchemaFile(baseDirectory, parameters.expand(name)).read()));
    }

    /** As {@link #offline}, with the table's columns from elsewhere. */
    public static Source typed(Source source, ParameterValues parameters, Optional<TableSchema> table) {
        Optional<SourceColumns> columns = table.map(known -> SparkMessages.explaining(
                source.where().position(),
                "Cannot read the table's columns",
                () -> SourceColumns.of(known, source.schema())));
        SourceFormat format = PartitionFilter.of(source, parameters)
                .<SourceFormat>map(
                        filter -> new SampleOfPartitions(source.format(), filter, columns.map(SourceColumns::keys)))
                .orElse(source.format());
        return with(source, format, columns.map(SourceColumns::all).or(source::schema), source.path());
    }

    private static Catalog.Found lookUp(SparkSession spark, Source source, ParameterValues parameters) {
        Scalar table = parameters.expand(source.where());
        return source.reading(() -> Catalog.load()
                .lookUp(spark, TableName.parse(table), source.schema(), PartitionFilter.of(source, parameters)));
    }

    private static Source with(Source source, SourceFormat format, Optional<StructType> schema, Optional<Scalar> path) {
        return new Source(
                source.name(),
                source.position(),
                format,
                path,
                source.table(),
                source.sample(),
                schema,
                source.options());
    }
}
