package io.github.gluesmith.plugin.bundle;

import static java.util.stream.Collectors.groupingBy;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Finds a project's classes that will never be loaded, as a different class of the same name comes first: Glue's, or
 * an earlier library's. It goes by classes and not by coordinates, so it also sees inside a jar that embeds others.
 */
final class Clashes {

    /** The AWS SDK isn't among Spark's libraries, so only its version on Glue is known, and not its classes. */
    private record AwsSdk(
            String name, String keyPrefix, String folder, Function<GlueVersion, Optional<String>> versionOnGlue) {}

    private static final List<AwsSdk> AWS_SDKS = List.of(
            new AwsSdk(
                    "the AWS SDK for Java 2",
                    "software.amazon.awssdk:",
                    "software/amazon/awssdk/",
                    glue -> Optional.of(glue.awsSdkV2())),
            new AwsSdk(
                    "the AWS SDK for Java 1", "com.amazonaws:aws-java-sdk", "com/amazonaws/", GlueVersion::awsSdkV1));

    private record Copy(Library library, ClassFile file) {}

    private record Pair(Library loser, Library winner) {

        boolean isOneLibrary() {
            return loser.key().equals(winner.key());
        }

        /** Equal for the modules of one release, such as Netty's, which get one warning between them. */
        List<String> family() {
            return isOneLibrary()
                    ? List.of(loser.groupId(), loser.version(), winner.version())
                    : List.of(loser.toString(), winner.toString());
        }
    }

    /** The copy that the bundle has of each class, by its name there. */
    private final Map<String, Copy> bundled = new LinkedHashMap<>();

    private final Map<Pair, List<ClassFile>> duplicates = new LinkedHashMap<>();

    Clashes(Map<Library, List<ClassFile>> classes, Relocation relocation) {
        classes.forEach((library, files) -> files.stream()
                .filter(ClassFile::isOrdinary)
                .forEach(file -> {
                    Copy first = bundled.putIfAbsent(relocation.name(file.name()), new Copy(library, file));
                    if (first != null && first.file().crc() != file.crc()) {
                        note(duplicates, new Pair(library, first.library()), file);
                    }
                }));
    }

    void report(GlueVersion glue, List<Library> spark, Problems problems) throws IOException {
        duplicates.forEach((pair, files) -> problems.warn(
                Position.NONE,
                pair.winner() + " and " + pair.loser() + " hold different copies of " + some(files)
                        + ". The first is used, here and on Glue. Exclude one of the two in the POM."));
        Map<Pair, List<ClassFile>> hidden = hiddenBy(spark);
        hidden.keySet().stream()
                .collect(groupingBy(Pair::family, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(pairs -> {
                    List<ClassFile> files = pairs.stream()
                            .flatMap(pair -> hidden.getOrDefault(pair, List.of()).stream())
                            .toList();
                    problems.warn(Position.NONE, hiddenMessage(pairs, files, glue));
                });
        AWS_SDKS.forEach(sdk -> reportSdk(sdk, glue, problems));
    }

    private Map<Pair, List<ClassFile>> hiddenBy(List<Library> spark) throws IOException {
        Map<Pair, List<ClassFile>> hidden = new LinkedHashMap<>();
        Map<String, Copy> unseen = new HashMap<>(bundled);
        for (Library ofGlue : unseen.isEmpty() ? List.<Library>of() : spark) {
            try (ZipFile jar = new ZipFile(ofGlue.file().toFile())) {
                jar.stream().forEach(entry -> {
                    Copy ours = unseen.remove(entry.getName());
                    if (ours != null && ours.file().crc() != entry.getCrc()) {
                        note(hidden, new Pair(ours.library(), ofGlue), ours.file());
                    }
                });
            } catch (ZipException e) {
                throw ofGlue.unreadable(e);
            }
        }
        return hidden;
    }

    private void reportSdk(AwsSdk sdk, GlueVersion glue, Problems problems) {
        String onGlue = sdk.versionOnGlue().apply(glue).orElse(null);
        if (onGlue == null) {
            return;
        }
        String sdkPackage = parent(sdk.folder().replace('/', '.'));
        // No dependency can match a version whose patch is unknown.
        String remedy = onGlue.endsWith(".x")
                ? "Keep yours with <relocate>" + sdkPackage + "</relocate>, or give it the scope provided."
                : remedy(List.of(sdkPackage));
        bundled.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(sdk.folder()))
                .map(entry -> entry.getValue().library())
                .filter(library -> library.key().startsWith(sdk.keyPrefix())
                        && !library.version().equals(onGlue))
                .findFirst()
                .ifPresent(library -> problems.warn(
                        Position.NONE,
                        "The project has " + library + ", but Glue " + glue.label() + " has version " + onGlue + " of "
                                + sdk.name() + ". On Glue that comes first, which a local run cannot show. "
                                + remedy));
    }

    private static String hiddenMessage(List<Pair> pairs, List<ClassFile> files, GlueVersion glue) {
        Pair first = pairs.get(0);
        List<String> others =
                pairs.stream().skip(1).map(pair -> pair.loser().artifactId()).toList();
        return "The project has " + first.loser() + (others.isEmpty() ? "" : " (with " + Hints.list(others) + ")")
                + ", but Glue " + glue.label() + " has "
                + (first.isOneLibrary()
                        ? "version " + first.winner().version()
                        : first.winner() + ", with other copies of " + some(files))
                + ". Glue's comes first, in a local run too. " + remedy(packagesOf(files, first.loser()));
    }

    private static String remedy(List<String> packages) {
        return "Depend on Glue's version"
                + (packages.stream().allMatch(Relocation::canMove)
                        ? ", or keep yours with <relocate>" + String.join(", ", packages) + "</relocate>."
                        : ".");
    }

    /** A package as short as com.google also holds other libraries, unless it is this one's group, as io.netty is. */
    private static List<String> packagesOf(List<ClassFile> files, Library library) {
        String common = commonPackage(files);
        if (common.equals(library.groupId())) {
            return List.of(common);
        }
        return files.stream()
                .map(file -> parent(file.className()).replaceFirst("^((?:[^.]+\\.){2}[^.]+)\\..*", "$1"))
                .map(root -> root.length() > common.length() ? root : common)
                .distinct()
                .toList();
    }

    private static String commonPackage(List<ClassFile> files) {
        String common = parent(files.get(0).className());
        for (ClassFile file : files) {
            while (!common.isEmpty() && !file.className().startsWith(common + ".")) {
                common = parent(common);
            }
        }
        return common;
    }

    private static String parent(String name) {
        return name.substring(0, Math.max(name.lastIndexOf('.'), 0));
    }

    private static String some(List<ClassFile> files) {
        return files.get(0).className() + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
    }

    private static void note(Map<Pair, List<ClassFile>> found, Pair pair, ClassFile file) {
        found.computeIfAbsent(pair, key -> new ArrayList<>()).add(file);
    }
}
