package io.github.gluesmith.spec.job;

import io.github.gluesmith.spec.Node;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What needs heavy libraries, and so is a jar of its own. The Maven plugin fetches it for the jobs that use it.
 *
 * @param formats the names of the formats that it brings
 */
public record Extension(String artifactId, List<String> transforms, List<String> formats) {

    /** For a source or sink with a {@code table}, unless its format has an extension of its own. */
    public static final Extension CATALOG = new Extension("extension-catalog", List.of(), List.of());

    /** It holds no Iceberg: Glue brings that for a job which asks, and the plugin for local work. */
    public static final Extension ICEBERG = new Extension("extension-iceberg", List.of(), List.of("iceberg"));

    public static final List<Extension> ALL = List.of(
            new Extension("extension-phone", List.of("FormatPhoneNumber"), List.of()),
            new Extension("extension-crypto", List.of("CryptographicHash", "Decrypt", "Encrypt"), List.of()),
            CATALOG,
            ICEBERG);

    /** The keys that name a transform: a step's own, the one in MapToCollection's callable, and FlatMap's. */
    private static final Set<String> TRANSFORM_KEYS = Set.of("transform", "BaseTransform");

    public static Optional<Extension> of(String transform) {
        return ALL.stream()
                .filter(extension -> extension.transforms().contains(transform))
                .findFirst();
    }

    /** The extensions that a job's sources, steps and sinks need. */
    public static Stream<Extension> usedBy(JobSpec job) {
        return Stream.concat(
                job.steps().stream().flatMap(step -> namedIn(step.settings())),
                Stream.concat(job.sources().stream(), job.sinks().stream())
                        .flatMap(block -> ofSourceOrSink(block.settings()).stream()));
    }

    /** The extension that reads or writes a source or sink with these settings, if it needs one. */
    public static Optional<Extension> ofSourceOrSink(Node.Mapping settings) {
        return ALL.stream()
                .filter(extension -> settings.get("format").orElse(settings) instanceof Node.Scalar format
                        && extension.formats().contains(format.text().toLowerCase(Locale.ROOT)))
                .findFirst()
                .or(() -> settings.get("table").map(table -> CATALOG));
    }

    /** The extensions whose transforms the settings of a step name, at any depth. */
    static Stream<Extension> namedIn(Node.Mapping step) {
        return step.entries().stream().flatMap(entry -> {
            if (entry.value() instanceof Node.Scalar name && TRANSFORM_KEYS.contains(entry.name())) {
                return of(name.text()).stream();
            }
            return entry.value() instanceof Node.Mapping inner ? namedIn(inner) : Stream.empty();
        });
    }
}
