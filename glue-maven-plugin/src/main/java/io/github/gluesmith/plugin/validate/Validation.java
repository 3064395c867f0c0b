package io.github.gluesmith.plugin.validate;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.files.Fingerprint;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * A validation that passed, kept so that a build with nothing changed needs no engine. Finding it loads no parser, as
 * that would take longer than all the rest.
 *
 * @param inputs the files and folders that it rests on, besides those in its key
 * @param fingerprint of the inputs, taken before they were read
 */
record Validation(List<Path> inputs, String fingerprint, List<String> warnings, String schemasAsJson) {

    /** No path or message holds it. */
    private static final String SEPARATOR = "\0";

    static Validation of(List<Path> inputs, String fingerprint, List<String> warnings, List<Reply.SinkSchema> schemas)
            throws IOException {
        return new Validation(inputs, fingerprint, warnings, new ObjectMapper().writeValueAsString(schemas));
    }

    /** The one that was kept under {@code key}, unless one of its inputs has changed since. */
    static Optional<Validation> find(Shelf shelf, String key) throws IOException {
        Optional<String> text = shelf.read(key);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        Properties kept = new Properties();
        kept.load(new StringReader(text.get()));
        List<Path> inputs = new ArrayList<>();
        for (String path : split(kept, "inputs")) {
            inputs.add(Path.of(path));
        }
        String fingerprint = new Fingerprint().files(inputs).finish();
        return fingerprint.equals(kept.getProperty("fingerprint"))
                ? Optional.of(
                        new Validation(inputs, fingerprint, split(kept, "warnings"), kept.getProperty("schemas", "")))
                : Optional.empty();
    }

    void keep(Shelf shelf, String key) {
        Properties kept = new Properties();
        kept.setProperty(
                "inputs",
                String.join(SEPARATOR, inputs.stream().map(Path::toString).toList()));
        kept.setProperty("fingerprint", fingerprint);
        kept.setProperty("warnings", String.join(SEPARATOR, warnings));
        kept.setProperty("schemas", schemasAsJson);
        shelf.put(key, draft -> {
            Path file = draft.resolve("validation");
            try (OutputStream bytes = Files.newOutputStream(file)) {
                kept.store(bytes, null);
            }
            return file;
        });
    }

    List<Reply.SinkSchema> schemas() throws IOException {
        return List.of(new ObjectMapper().readValue(schemasAsJson, Reply.SinkSchema[].class));
    }

    private static List<String> split(Properties kept, String name) {
        String joined = kept.getProperty(name, "");
        return joined.isEmpty() ? List.of() : List.of(joined.split(SEPARATOR, -1));
    }
}
