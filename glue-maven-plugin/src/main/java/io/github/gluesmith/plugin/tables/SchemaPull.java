package io.github.gluesmith.plugin.tables;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the schema files of a module's sources: all of them or, if one can't be had, none. */
public final class SchemaPull {

    private record Pulled(SchemaFile file, CatalogTable table) {}

    private final Map<NamedTable, SchemaFile> files = new LinkedHashMap<>();
    private final List<String> hints = new ArrayList<>();

    public SchemaPull(ModuleJobs jobs, List<JobSpec> selected) {
        Problems problems = new Problems();
        for (JobSpec job : selected) {
            for (NamedTable source :
                    NamedTable.among(job.sources(), ParameterValues.of(job, jobs.parameters(), problems))) {
                source.schemaFile(jobs.baseDirectory())
                        .ifPresentOrElse(
                                file -> files.put(source, file),
                                () -> hints.add(source.position() + ": To pull this table too, give its source "
                                        + "schema_file: src/test/glue/schemas/"
                                        + source.block().name() + ".json"));
            }
        }
        problems.throwIfErrors();
    }

    public boolean isEmpty() {
        return files.isEmpty();
    }

    /** A line for each source that has a table, but no file for it. */
    public List<String> hints() {
        return List.copyOf(hints);
    }

    /** Writes what has changed, and gives a line for each file. */
    public List<String> from(Aws aws) throws IOException {
        RealCatalog catalog = new RealCatalog(aws);
        Problems problems = new Problems();
        Map<Path, Pulled> pulled = new LinkedHashMap<>();
        for (Map.Entry<NamedTable, SchemaFile> entry : files.entrySet()) {
            NamedTable source = entry.getKey();
            SchemaFile file = entry.getValue();
            if (holdsSomethingElse(file.path())) {
                problems.error(
                        file.name().position(),
                        file.name().summary()
                                + " is there already, and is no schema file. Name another, or delete it.");
            }
            problems.attempt(source.position(), () -> pull(catalog, source, file, pulled));
        }
        problems.throwIfErrors();
        List<String> lines = new ArrayList<>();
        for (Pulled one : pulled.values()) {
            lines.add(write(one.file(), one.table()));
        }
        return lines;
    }

    private static Pulled pull(RealCatalog catalog, NamedTable source, SchemaFile file, Map<Path, Pulled> pulled) {
        TableName name = source.name()
                .orElseThrow(() -> new ProblemException("Cannot tell the table, as " + source.whyUnnamed()));
        CatalogTable table = catalog.readable(source, name);
        Pulled first = pulled.computeIfAbsent(file.path().normalize(), path -> new Pulled(file, table));
        if (!first.table().schema().equals(table.schema())) {
            throw new ProblemException(
                    file.name().position(),
                    "The tables " + first.table().name() + " and " + name + " differ, but have the same "
                            + "'schema_file'. Give each its own.");
        }
        return first;
    }

    private static boolean holdsSomethingElse(Path file) throws IOException {
        return Files.exists(file)
                && (!Files.isRegularFile(file)
                        || (Files.size(file) > 0
                                && !Files.readString(file, ISO_8859_1).contains("\"partition_keys\"")));
    }

    private static String write(SchemaFile file, CatalogTable table) throws IOException {
        String summary = file.name().text() + " from " + table.name();
        Optional<String> changes = new Problems()
                .attempt(file::read)
                .map(saved -> SchemaChanges.between(saved, table.schema()))
                .orElse(Optional.of(Words.count(table.schema().all().size(), "column")));
        if (changes.isEmpty()) {
            return "Up to date: " + summary;
        }
        Files.createDirectories(file.path().toAbsolutePath().resolveSibling(""));
        Files.writeString(file.path(), SchemaFile.text(table.schema()));
        return "Wrote " + summary + ": " + changes.get();
    }
}
