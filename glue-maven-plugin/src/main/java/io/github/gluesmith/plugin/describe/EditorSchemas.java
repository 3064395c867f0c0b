package io.github.gluesmith.plugin.describe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.schema.JsonSchema;
import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.files.Fingerprint;
import io.github.gluesmith.plugin.fork.EngineClient;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueKeys;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.maven.ModuleBuild;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The JSON Schemas of job and test files, kept for editors in {@code folder}.
 *
 * @param source a fingerprint of the code that they follow from
 */
public record EditorSchemas(Path folder, String source) {

    private static final String JOB = "job.json";
    private static final String TEST = "test.json";

    /** Those of the module's own transforms and ours, in target/glue/schema. */
    public static EditorSchemas of(ModuleBuild module) throws IOException {
        return new EditorSchemas(module.workDirectory().resolve("schema"), module.fingerprintOfCode());
    }

    /**
     * Asks an engine that validating {@code jobs} needs in any case. If no job can be read there is none, and one is
     * started only if editors have no schema yet.
     */
    public void write(ModuleJobs jobs, Engines engines) throws IOException {
        Optional<GlueVersion> needed =
                jobs.versions(new Problems()).values().stream().findFirst();
        if (needed.isPresent() || !Files.exists(folder.resolve(JOB))) {
            write(engines.forVersion(needed.orElse(GlueVersion.DEFAULT)));
        }
    }

    /** Writes both, with the transforms that {@code engine} has, unless they are as this code left them. */
    public void write(EngineClient engine) throws IOException {
        if (written().find(state()).isPresent()) {
            return;
        }
        ObjectNode job = engine.ask(new Request.Schema(), Reply.Schema.class).ofJobFiles();
        ((ObjectNode) job.at("/properties/glue")).setAll(JsonSchema.WITH_PARAMETERS.of(Form.orBlank(GlueKeys.FORM)));
        writeIfChanged(JOB, job);
        writeIfChanged(TEST, JsonSchema.document("Gluesmith job test", TestReader.FORM));
        written().put(state(), draft -> Files.createFile(draft.resolve("done")));
    }

    private Shelf written() {
        return new Shelf(folder.resolveSibling("schema-written"), 1);
    }

    private String state() throws IOException {
        return new Fingerprint().texts(source).files(List.of(folder)).finish();
    }

    /** An editor checks every open file again when its schema is touched. */
    private void writeIfChanged(String name, JsonNode schema) throws IOException {
        Path file = Files.createDirectories(folder).resolve(name);
        byte[] content = (schema.toPrettyString() + "\n").getBytes(UTF_8);
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
            Files.write(file, content);
        }
    }
}
