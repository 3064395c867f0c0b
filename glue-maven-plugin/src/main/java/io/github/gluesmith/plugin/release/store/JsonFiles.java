package io.github.gluesmith.plugin.release.store;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The JSON of the files that users keep. Each has a {@code format}, which is checked before anything else. */
public final class JsonFiles {

    private static final int MOST_BYTES = 64 << 20;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(String.class, text -> text.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SET)))
            .build();

    private JsonFiles() {}

    public static String text(Object value) {
        try {
            return MAPPER.writeValueAsString(value) + "\n";
        } catch (JacksonException e) {
            throw new IllegalStateException("Our records are plain data", e);
        }
    }

    public static void write(Object value, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        Files.writeString(file, text(value));
    }

    /**
     * Reads and closes {@code source}.
     *
     * @param what such as "the plan target/plan.json"
     * @param remedy what to do if it is damaged
     */
    public static <T> T read(InputStream source, Class<T> type, int format, String what, String remedy)
            throws IOException {
        try (source) {
            byte[] bytes = source.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new ProblemException("Cannot read " + what + ", which is larger than 64 MiB. " + remedy);
            }
            JsonNode tree = MAPPER.readTree(bytes);
            int found = tree.path("format").asInt();
            if (found > format) {
                throw new ProblemException(
                        "Cannot read " + what + ", which has the newer format " + found + ". Upgrade Gluesmith.");
            }
            if (found != format) {
                throw damaged(what, remedy);
            }
            return MAPPER.treeToValue(tree, type);
        } catch (JacksonException e) {
            ProblemException problem = damaged(what, remedy);
            problem.initCause(e);
            throw problem;
        }
    }

    private static ProblemException damaged(String what, String remedy) {
        return new ProblemException("Cannot read " + what + ", which is not as Gluesmith writes it. " + remedy);
    }
}
