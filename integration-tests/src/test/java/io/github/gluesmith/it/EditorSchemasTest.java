package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.schema.JobSchema;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.it.manual.Page;
import io.github.gluesmith.plugin.describe.EditorSchemas;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Checks the schemas with an independent validator. This module sees the extensions' transforms too. */
class EditorSchemasTest {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final SchemaRegistry VALIDATOR = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final Path CHECKOUT = Path.of("..");

    private static final Set<String> SECTIONS = Set.of("parameters", "sources", "steps", "sinks", "glue");

    @TempDir
    static Path folder;

    /** As for a project that names no extension, and has the example's transform. */
    private static final class MaskColumn extends GlueTransform<DynamicFrame> {
        MaskColumn() {
            super(Signature.of("Masks.", DynamicFrame.class, "")
                    .taking(
                            Argument.required("frame", DynamicFrame.TYPE, ""),
                            Argument.required("column", ValueType.TEXT, "")));
        }

        @Override
        protected DynamicFrame run(Step step) {
            throw new UnsupportedOperationException();
        }
    }

    @BeforeAll
    static void write() throws IOException {
        List<GlueTransform<?>> transforms = new ArrayList<>(transforms(false));
        transforms.add(new MaskColumn());
        new EditorSchemas(folder, "any").write(request -> new Reply.Schema(JobSchema.of(transforms, Format.all())));
    }

    @Test
    void theExtensionsArgumentsAreUpToDate() throws IOException {
        Path file = CHECKOUT.resolve(
                "local-engine/src/main/resources/io/github/gluesmith/engine/schema/" + JobSchema.EXTENSIONS);
        String content = JobSchema.argumentsOf(transforms(true)).toPrettyString() + "\n";
        if (Boolean.getBoolean("reference.write")) {
            Files.writeString(file, content);
        }

        assertThat(Files.readString(file))
                .withFailMessage("%s is stale. Run this test with -Dreference.write.", file)
                .isEqualToNormalizingNewlines(content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"job.json", "test.json"})
    void eachIsValidJsonSchema(String name) throws IOException {
        Schema ofSchemas = VALIDATOR.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));

        assertThat(ofSchemas.validate(JSON.readTree(folder.resolve(name).toFile())))
                .isEmpty();
    }

    @Test
    void aFormatThatHasNotBeenFetchedIsNoMistake() throws IOException {
        Map<String, Format> builtIn = Format.all();
        builtIn.remove("iceberg");
        JsonNode job = parse("""
                sources: {a: {format: iceberg, table: db.t}}
                sinks: {b: {input: a, format: iceberg, table: db.u, path: p, merge: {keys: id}}}
                """);

        assertThat(VALIDATOR
                        .getSchema(JobSchema.of(transforms(false), builtIn).toString())
                        .validate(job))
                .isEmpty();
    }

    @Test
    void aFileIsLeftAloneIfItWouldNotChange() throws IOException {
        Files.setLastModifiedTime(folder.resolve("job.json"), FileTime.fromMillis(0));
        Files.writeString(folder.resolve("test.json"), "{}");

        write();

        assertThat(Files.getLastModifiedTime(folder.resolve("job.json")).toMillis())
                .isZero();
        assertThat(folder.resolve("test.json")).content().contains("expect_failure");
    }

    @Test
    void everyJobAndTestInTheDocsAndExamplesIsValid() throws IOException {
        List<String> texts = new ArrayList<>();
        Page.all().stream()
                // That page's job needs its class.
                .filter(page -> !page.name().equals("docs/own-transforms.md"))
                .flatMap(page -> page.snippets().stream())
                .filter(snippet -> snippet.language().equals("yaml"))
                .forEach(snippet -> texts.add(snippet.text()));
        for (String place : List.of("examples/src", "benchmarks/src")) {
            try (Stream<Path> files = Files.walk(CHECKOUT.resolve(place))) {
                for (Path file : files.toList()) {
                    if (file.toString().endsWith(".yaml")) {
                        texts.add(Files.readString(file));
                    }
                }
            }
        }
        texts.removeIf(text -> !parse(text).has("cases") && SECTIONS.stream().noneMatch(parse(text)::has));

        assertThat(texts)
                .hasSizeGreaterThan(15)
                .allSatisfy(text -> assertThat(complaints(text)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sources: {a: {format: CSV, path: p, withHeader: '${h}', skipLines: '2', separator: ;}}",
                "sources: {a: {format: '${f}', path: p, separator: ;}}",
                "sinks: {a: {input: a, format: json, path: p, mode: '${m}', partition_by: state}}",
                "steps: {a: {transform: FlagDuplicatesInColumn, input: a, source_column: 1, target_column: t, true_string: True}}",
                "steps: {a: {transform: FlatMap, input: a, BaseTransform: Encrypt}}",
                "sources: {a: {table: db.t, push_down_predicate: day = 1}, b: {format: iceberg, table: db.t}}",
                "sinks: {a: {input: a, format: iceberg, table: db.t, path: p, merge: {keys: id}}}",
                "steps:\nglue:\nparameters: {data: }",
                "glue: {version: 5.1, worker_type: g.2x, workers: '${n}', execution_class: FLEX}"
            })
    void whatBindingTakesIsValid(String yaml) throws IOException {
        assertThat(complaints(yaml)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            source: {}                                                                       | source
            parameters: {a: {type: integer}}                                                 | /type
            parameters: {a: {type: '${t}'}}                                                  | /type
            sources: {a: {format: cvs, path: p}}                                             | /format
            sources: {a: {format: csv}}                                                      | 'path'
            sources: {a: {format: json, path: p, separator: ;}}                              | separator
            sources: {a: {format: csv, path: p, withHeader: maybe}}                          | /withHeader
            sources: {a: {format: csv, path: p, max_error_rate: 5}}                          | /max_error_rate
            steps: {a: {transform: SplitRow, input: a}}                                      | /transform
            steps: {a: {transform: SplitRows, input: a}}                                     | comparison_dict
            steps: {a: {transform: SplitRows, input: a, comparison_dict: {p: {'=>': 1}}}}    | =>
            steps: {a: {transform: MaskColumn, input: a, column: c, colum: c}}               | 'colum'
            steps: {a: {transform: Encrypt, input: a, source_columns: [c]}}                  | kms_key_arn
            sinks: {a: {input: a, format: csv, path: p, mode: replace}}                      | /mode
            sources: {a: {format: iceberg, table: db.t, path: p}}                            | 'path'
            sinks: {a: {input: a, format: iceberg, table: db.t, path: p, merge: {key: id}}}  | 'key'
            glue: {workers: 1}                                                               | /workers
            glue: {worker: 2}                                                                | 'worker'
            cases: {a: {expected: {}}}                                                       | 'expected'
            cases: {a: {given: {zips: {city: A}}}}                                           | /zips
            cases: {a: {expect: {towns: {rows: [], order: true}}}}                           | 'order'
            """)
    void aTypicalMistakeIsNot(String yaml, String place) throws IOException {
        assertThat(complaints(yaml))
                .anySatisfy(complaint -> assertThat(complaint).contains(place));
    }

    /** The validator's, on a test file or on some sections of a job file. */
    private static List<String> complaints(String yaml) throws IOException {
        ObjectNode file = (ObjectNode) parse(yaml);
        if (!file.has("cases")) {
            Stream.of("sources", "sinks").forEach(section -> file.putIfAbsent(section, JSON.createObjectNode()));
        }
        Schema schema =
                VALIDATOR.getSchema(Files.readString(folder.resolve(file.has("cases") ? "test.json" : "job.json")));
        return schema.validate(file).stream().map(Object::toString).toList();
    }

    private static JsonNode parse(String yaml) {
        return JSON.valueToTree(
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml));
    }

    private static List<GlueTransform<?>> transforms(boolean ofExtensions) {
        return GlueTransform.all().values().stream()
                .filter(transform -> Extension.of(transform.name()).isPresent() == ofExtensions)
                .toList();
    }
}
