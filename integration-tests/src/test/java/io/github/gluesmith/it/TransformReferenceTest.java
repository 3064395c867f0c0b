package io.github.gluesmith.it;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.transform.Description;
import io.github.gluesmith.transform.GlueTransform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps docs/transform-reference.md equal to the metadata. This module sees the extensions' transforms too. */
class TransformReferenceTest {

    private static final Path PAGE = Path.of("..", "docs", "transform-reference.md");
    private static final String COMMAND = "mvn test -pl integration-tests -am -Dtest=TransformReferenceTest "
            + "-Dsurefire.failIfNoSpecifiedTests=false -Dreference.write";

    private final Collection<GlueTransform<?>> transforms = GlueTransform.all().values();

    @Test
    void thePageIsUpToDate() throws IOException {
        if (Boolean.getBoolean("reference.write")) {
            Files.writeString(PAGE, page());
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage("docs/transform-reference.md is stale. Run: " + COMMAND)
                .isEqualTo(page());
    }

    @Test
    void eachExtensionListsTheTransformsThatItHolds() {
        Map<String, List<String>> held = transforms.stream()
                .filter(transform -> transform.getClass().getPackageName().contains(".extension."))
                .collect(groupingBy(
                        transform -> transform.getClass().getPackageName().replaceFirst(".*\\.", "extension-"),
                        Collectors.mapping(GlueTransform::name, Collectors.toList())));
        assertThat(held)
                .isEqualTo(Extension.ALL.stream()
                        .filter(extension -> !extension.transforms().isEmpty())
                        .collect(toMap(Extension::artifactId, Extension::transforms)));
    }

    private String page() {
        return """
                # Transform reference

                <!-- Generated from the transforms' metadata by: %s -->

                A step's `input` fills the arguments that take frames. `mvn glue:describe` gives the same facts.

                | Transform | Does |
                |---|---|
                %s
                %s""".formatted(
                COMMAND,
                transforms.stream().map(TransformReferenceTest::overview).collect(joining()),
                transforms.stream().map(TransformReferenceTest::section).collect(joining("\n")));
    }

    private static String overview(GlueTransform<?> transform) {
        return "| [%s](#%s) | %s |\n"
                .formatted(
                        transform.name(),
                        transform.name().toLowerCase(Locale.ROOT),
                        text(transform.describeTransform()));
    }

    private static String section(GlueTransform<?> transform) {
        return """
                ## %s

                %s

                | Argument | Type | Default | Meaning |
                |---|---|---|---|
                %s
                - **Returns** `%s`. %s
                %s- **Class** `%s`, in `%s`.
                """.formatted(
                transform.name(),
                text(transform.describeTransform()),
                transform.describeArgs().stream()
                        .map(TransformReferenceTest::argument)
                        .collect(joining()),
                transform.describeReturn().type(),
                text(transform.describeReturn().description()),
                transform.describeErrors().stream()
                        .map(error -> "- **Raises** `" + error.type() + "`. " + text(error.description()) + "\n")
                        .collect(joining()),
                transform.getClass().getName(),
                Extension.of(transform.name()).map(Extension::artifactId).orElse("transforms-runtime"));
    }

    private static String argument(Description.Arg argument) {
        String fallback = Optional.ofNullable(argument.defaultValue())
                .filter(value -> !value.isEmpty())
                .map(value -> "`" + value + "`")
                .orElse(argument.optional() ? "none" : "required");
        return "| `%s` | %s | %s | %s |\n"
                .formatted(argument.name(), argument.type(), fallback, text(argument.description()));
    }

    /** Plain text, as Markdown. */
    private static String text(String plain) {
        return plain.replaceAll("[\\\\|<*`$]|(?<![\\p{L}\\d])_", "\\\\$0");
    }
}
