package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.init.DataFile;
import io.github.gluesmith.plugin.init.MissingLines;
import io.github.gluesmith.plugin.init.NewFiles;
import io.github.gluesmith.plugin.init.Starter;
import io.github.gluesmith.plugin.init.StarterPom;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes a starter job with its sample and test and, where there is none, a POM. It overwrites nothing. */
@Mojo(name = "init", requiresProject = false, aggregator = true, threadSafe = true)
public final class InitMojo extends EngineMojo {

    /** A CSV, TSV, JSON, Parquet or ORC file of yours to start from. Its first rows become the sample. Default: a few made-up orders. */
    @Parameter(property = "glue.data")
    private @Nullable String data;

    /** The format of the data file: csv, json, parquet or orc. Default: what its extension says. */
    @Parameter(property = "glue.format")
    private @Nullable String format;

    /** Reader options for the data file, which the job's source gets too. Each is also the property <code>glue.option.NAME</code>, as in <code>-Dglue.option.encoding=windows-1252</code>. */
    @Parameter
    private Map<String, @Nullable String> option = Map.of();

    /** The new job's name. Default: the data file's name, or else <code>orders</code>. */
    @Parameter(property = "glue.job")
    private @Nullable String job;

    /** The groupId of the POM that is written where there is none. */
    @Parameter(property = "glue.groupId", defaultValue = "com.example")
    private String groupId = "";

    /** The artifactId of the POM that is written where there is none. Default: the folder's name. */
    @Parameter(property = "glue.artifactId")
    private @Nullable String artifactId;

    @Override
    void perform() throws IOException {
        if (hasPom() && isAggregate(project)) {
            throw new ProblemException(
                    "A module with the packaging 'pom' can have no jobs. Call glue:init in the folder "
                            + "of another module, or in a new one.");
        }
        Optional<DataFile> file = dataFile();
        Starter starter = new Starter(baseDirectory(), settings().text("job", job), file);
        PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
        NewFiles files = new NewFiles(baseDirectory());
        if (!hasPom()) {
            StarterPom.addTo(
                    files,
                    settings().text("groupId", groupId).orElse("com.example"),
                    settings().text("artifactId", artifactId),
                    plugin.getVersion());
        }
        List<String> warnings = starter.addTo(files, enginesWith(Optional.empty(), List.of()));
        files.write().forEach(getLog()::info);
        warnings.forEach(getLog()::warn);
        if (hasPom()) {
            MissingLines.of(project.getBuild(), plugin.getPlugin()).forEach(getLog()::info);
        }
        getLog().info("");
        getLog().info("Next: 'mvn verify' validates, tests and bundles the job, and 'mvn glue:run' shows its output.");
    }

    private Optional<DataFile> dataFile() {
        Optional<String> givenFormat = settings().text("format", format);
        Map<String, String> options = settings().map("option", option);
        Optional<Path> path = file("data", data);
        if (path.isEmpty() && (givenFormat.isPresent() || !options.isEmpty())) {
            throw new ProblemException(
                    "glue.format and glue.option speak of a data file. Name it with -Dglue.data=FILE.");
        }
        return path.map(found -> DataFile.of(found, givenFormat, options));
    }
}
