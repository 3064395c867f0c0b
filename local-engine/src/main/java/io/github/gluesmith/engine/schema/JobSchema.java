package io.github.gluesmith.engine.schema;

import static io.github.gluesmith.engine.schema.JsonSchema.WITH_PARAMETERS;
import static io.github.gluesmith.engine.schema.JsonSchema.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.run.bind.FileKeys;
import io.github.gluesmith.run.bind.StepKeys;
import io.github.gluesmith.run.bind.TableKeys;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.transform.GlueTransform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The JSON Schema of job files, but for the {@code glue:} block, which only the plugin knows. */
public final class JobSchema {

    /** {@link #argumentsOf} the extensions' transforms, so that editors know them before any is fetched. */
    public static final String EXTENSIONS = "extension-transforms.json";

    private JobSchema() {}

    public static ObjectNode of(Collection<GlueTransform<?>> transforms, Map<String, Format> formats)
            throws IOException {
        Map<String, JsonNode> byName = new TreeMap<>();
        for (JsonNode some : List.of(
                new ObjectMapper().readTree(JobSchema.class.getResource(EXTENSIONS)), argumentsOf(transforms))) {
            some.fieldNames().forEachRemaining(name -> byName.put(name, some.get(name)));
        }
        ObjectNode schema = JsonSchema.document("Gluesmith job", JobReader.FORM);
        FileKeys files = new FileKeys(formats);
        setBlock(schema, "sources", source(formats, files));
        setBlock(schema, "steps", step(byName));
        setBlock(schema, "sinks", byFormat(formats, files.format(), files::ofSink));
        schema.putObject("definitions").set("transform", transformName(byName));
        return schema;
    }

    /** For each transform's name, the schema of what a step writes beside the {@link StepKeys}. */
    public static ObjectNode argumentsOf(Collection<GlueTransform<?>> transforms) {
        ObjectNode all = object();
        for (GlueTransform<?> transform : transforms) {
            all.putObject(transform.name())
                    .put("description", transform.describeTransform())
                    .setAll(WITH_PARAMETERS.keys(transform.signature().settings()));
        }
        return all;
    }

    private static void setBlock(ObjectNode schema, String section, ObjectNode block) {
        ((ObjectNode) schema.path("properties").path(section)).set("additionalProperties", block);
    }

    /** A table of the Data Catalog needs no format. */
    private static ObjectNode source(Map<String, Format> formats, FileKeys files) {
        ObjectNode source = object();
        ObjectNode isInCatalog = source.putObject("if");
        isInCatalog.putArray("required").add(TableKeys.TABLE.name());
        isInCatalog.putObject("not").putArray("required").add(files.format().name());
        source.set("then", WITH_PARAMETERS.keys(files.ofCatalogSource()));
        return source.set("else", byFormat(formats, files.format(), files::ofSource));
    }

    private static ObjectNode step(Map<String, JsonNode> transforms) {
        ObjectNode step = WITH_PARAMETERS.keys(StepKeys.ALL);
        transforms.forEach((name, arguments) -> {
            ObjectNode then = arguments.deepCopy();
            then.remove("description");
            addVariant(step, StepKeys.TRANSFORM.name(), object().put("const", name), then);
        });
        return step;
    }

    private static ObjectNode byFormat(
            Map<String, Format> formats, Argument<Format> chooser, Function<Format, List<Argument<?>>> keys) {
        List<Argument<?>> common =
                new ArrayList<>(keys.apply(formats.values().iterator().next()));
        formats.values().forEach(format -> common.retainAll(keys.apply(format)));
        // A source that is a table has none.
        common.removeIf(key -> key.name().equals("path"));
        ObjectNode block = WITH_PARAMETERS.keys(common);
        formats.forEach((name, format) -> addVariant(
                block,
                chooser.name(),
                object().put("pattern", JsonSchema.inAnyCase(List.of(name))).put("type", "string"),
                WITH_PARAMETERS.keys(keys.apply(format).stream()
                        .filter(key -> !common.contains(key))
                        .toList())));
        // An extension's format is no mistake, though its keys are known only once a job has had it fetched.
        ArrayNode choices = block.withArray("/properties/" + chooser.name() + "/anyOf/0/enum");
        Extension.ALL.stream()
                .flatMap(extension -> extension.formats().stream())
                .filter(name -> !formats.containsKey(name))
                .forEach(choices::add);
        return block;
    }

    /** Where {@code key} has this {@code value}, the block takes its own keys, those of {@code then} and no others. */
    private static void addVariant(ObjectNode block, String key, JsonNode value, ObjectNode then) {
        block.remove("additionalProperties");
        block.path("properties")
                .fieldNames()
                .forEachRemaining(own -> ((ObjectNode) then.path("properties")).putObject(own));
        ObjectNode variant = block.withArray("allOf").addObject();
        ObjectNode condition = variant.putObject("if");
        condition.putObject("properties").set(key, value);
        condition.putArray("required").add(key);
        variant.set("then", then);
    }

    /** VS Code and IntelliJ each have a keyword of their own for the descriptions. */
    private static ObjectNode transformName(Map<String, JsonNode> transforms) {
        ObjectNode schema = object();
        transforms.forEach((name, arguments) -> {
            String description = arguments.path("description").asText();
            schema.withArray("enum").add(name);
            schema.withArray("enumDescriptions").add(description);
            schema.withObject("/x-intellij-enum-metadata").putObject(name).put("description", description);
        });
        return schema;
    }
}
