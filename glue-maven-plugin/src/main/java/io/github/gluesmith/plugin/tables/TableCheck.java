package io.github.gluesmith.plugin.tables;

import io.github.gluesmith.engine.protocol.RealTables;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueSettings;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Holds a module's valid jobs against the real tables that they name. */
public final class TableCheck {

    private final ModuleJobs jobs;
    private final RealCatalog catalog;
    private final Problems problems;

    public TableCheck(ModuleJobs jobs, Aws aws, Problems problems) {
        this.jobs = jobs;
        this.catalog = new RealCatalog(aws);
        this.problems = problems;
    }

    public static boolean isNeededBy(ModuleJobs jobs) {
        return jobs.specs().stream()
                .flatMap(job -> Stream.concat(job.sources().stream(), job.sinks().stream()))
                .anyMatch(block -> block.settings().get(TableName.KEY).isPresent());
    }

    /** Notes an error where a run would fail. */
    public void run(Engines engines) throws IOException {
        Map<JobFile, GlueVersion> versions = jobs.versions(new Problems());
        for (JobSpec job : jobs.specs()) {
            ParameterValues values = valuesOf(job);
            if (IcebergSink.usesDataCatalog(GlueSettings.read(job, jobs.defaults(), values, new Problems()))) {
                NamedTable.among(job.sinks(), values).stream()
                        .filter(sink -> !sink.isOfFiles())
                        .forEach(this::checkIceberg);
            }
            RealTables real = new RealTables(
                    fetch(NamedTable.among(job.sources(), values), this::source),
                    fetch(NamedTable.among(job.sinks(), values), this::sink));
            if (real.sources().isEmpty() && real.sinks().isEmpty()) {
                continue;
            }
            // Offline a parameter's sample comes before its default, and in a run it doesn't.
            Map<String, String> deployed = new HashMap<>();
            job.parameters().keySet().forEach(name -> values.find(name).ifPresent(value -> deployed.put(name, value)));
            Request request = new Request.Compare(jobs.baseDirectory().toString(), job.file(), deployed, real);
            engines.forVersion(Objects.requireNonNull(versions.get(job.file())))
                    .ask(request, Reply.Checked.class)
                    .problems()
                    .forEach(problem -> problems.add(new Problem(
                            problem.position(), problem.severity(), "With the real tables: " + problem.message())));
        }
    }

    private Map<String, CatalogTable> fetch(
            List<NamedTable> named, BiFunction<NamedTable, TableName, Optional<CatalogTable>> find) {
        Map<String, CatalogTable> tables = new TreeMap<>();
        for (NamedTable one : named) {
            // A format with an extension of its own knows more of a table than the catalog's columns say.
            if (!one.isOfFiles() && one.block().settings().get(SchemaFile.KEY).isEmpty()) {
                continue;
            }
            problems.attempt(one.position(), () -> {
                        if (one.name().isEmpty()) {
                            problems.warn(one.position(), "Cannot look at the real table, as " + one.whyUnnamed());
                        }
                        return one.name().flatMap(name -> find.apply(one, name));
                    })
                    .flatMap(found -> found)
                    .ifPresent(table -> tables.put(one.block().name(), table));
        }
        return tables;
    }

    private Optional<CatalogTable> source(NamedTable source, TableName name) {
        if (catalog.find(name).isEmpty() && isWrittenByModule(name)) {
            problems.warn(source.position(), "Table " + name + " is not there until the job that writes it has run.");
            return Optional.empty();
        }
        CatalogTable table = catalog.readable(source, name);
        new Problems()
                .attempt(() -> source.schemaFile(jobs.baseDirectory()).map(SchemaFile::read))
                .flatMap(saved -> saved)
                .flatMap(saved -> SchemaChanges.between(saved, table.schema()))
                .ifPresent(changes -> problems.warn(
                        source.position(),
                        "Table " + name + " differs from its 'schema_file': " + changes
                                + ". Run 'mvn glue:pull-schema', so that local runs and tests see it too."));
        return Optional.of(table);
    }

    private Optional<CatalogTable> sink(NamedTable sink, TableName name) {
        Optional<CatalogTable> table = catalog.find(name);
        if (table.isEmpty() && !catalog.hasDatabaseOf(name)) {
            throw name.noDatabase();
        }
        return table;
    }

    private void checkIceberg(NamedTable sink) {
        problems.attempt(sink.position(), () -> {
            sink.name().flatMap(name -> sink(sink, name)).ifPresent(table -> IcebergSink.requireFit(sink, table));
            return sink;
        });
    }

    private boolean isWrittenByModule(TableName name) {
        return jobs.withAllSelected().specs().stream()
                .flatMap(job -> NamedTable.among(job.sinks(), valuesOf(job)).stream())
                .anyMatch(sink -> sink.name().equals(Optional.of(name)));
    }

    private ParameterValues valuesOf(JobSpec job) {
        return ParameterValues.of(job, jobs.parameters(), new Problems());
    }
}
