package io.github.gluesmith.plugin.describe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words what the transforms say of themselves. */
public final class TransformReport {

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Each transform's {@code describe()}, by its name. */
    private final Map<String, JsonNode> described = new LinkedHashMap<>();

    TransformReport(Reply.Described reply) {
        for (Map<String, Object> transform : reply.transforms()) {
            JsonNode tree = JSON.valueToTree(transform);
            described.put(tree.at("/transform/name").asText(), tree);
        }
    }

    /** The {@link #details} of the transform called {@code name}, or else the {@link #overview}. */
    public List<String> lines(Optional<String> name) {
        return name.map(this::details)
                .orElseGet(() -> Stream.concat(
                                overview().stream(),
                                Stream.of("", "For a transform's arguments, add -Dglue.transform=NAME."))
                        .toList());
    }

    /** A line for each transform: its name and the first sentence of its description. */
    List<String> overview() {
        int width = described.keySet().stream().mapToInt(String::length).max().orElse(0);
        List<String> lines = new ArrayList<>();
        described.forEach((name, tree) -> lines.add(name
                + " ".repeat(width + 2 - name.length())
                + tree.at("/transform/description").asText().replaceFirst("(?s)\\.\\s.*", ".")));
        return lines;
    }

    List<String> details(String name) {
        JsonNode transform = find(name).path("transform");
        List<String> lines = new ArrayList<>(List.of(name));
        lines.addAll(paragraph("  ", transform));
        lines.addAll(List.of("", "Arguments"));
        for (JsonNode argument : transform.path("args")) {
            lines.add("  " + argument.path("name").asText() + " ("
                    + argument.path("type").asText() + ", " + need(argument) + ")");
            lines.addAll(paragraph("    ", argument));
        }
        lines.addAll(List.of("", "Returns"));
        lines.addAll(typed(transform.path("returns")));
        if (!transform.path("raises").isEmpty()) {
            lines.addAll(List.of("", "Raises"));
            transform.path("raises").forEach(error -> lines.addAll(typed(error)));
        }
        return lines;
    }

    /** Writes the {@code describe()} of the transform called {@code name}, or a list of all. */
    public void writeJson(Optional<String> name, Path file) throws IOException {
        Object value = name.isPresent() ? find(name.get()) : described.values();
        FileTrees.createParent(file);
        Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
    }

    private JsonNode find(String name) {
        return Optional.ofNullable(described.get(name))
                .orElseThrow(() -> new ProblemException("Cannot find the transform " + Hints.quote(name) + ". "
                        + Hints.suggest(name, described.keySet())));
    }

    private static String need(JsonNode argument) {
        if (!argument.path("optional").asBoolean()) {
            return "required";
        }
        String fallback = argument.path("defaultValue").asText("");
        return fallback.isEmpty() ? "optional" : "default " + fallback;
    }

    private static List<String> typed(JsonNode node) {
        List<String> lines = new ArrayList<>(List.of("  " + node.path("type").asText()));
        lines.addAll(paragraph("    ", node));
        return lines;
    }

    /** The node's description, broken between words. */
    private static List<String> paragraph(String indent, JsonNode node) {
        return Pattern.compile("\\S.{0,95}(?=\\s|$)|\\S+")
                .matcher(node.path("description").asText())
                .results()
                .map(line -> indent + line.group())
                .toList();
    }
}
