package io.github.gluesmith.plugin.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Moves packages, with those below them, so that they can't clash with another version on Glue's class path. */
public final class Relocation {

    /** What Glue and the runtime must find under its own name. A moved logger would write to nowhere. */
    private static final List<String> FIXED = List.of(
            "java.",
            "scala.",
            "org.apache.spark.",
            "org.apache.hadoop.",
            "org.slf4j.",
            "org.apache.logging.",
            "io.github.gluesmith.");

    private static final Pattern PACKAGE = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*+(\\.[\\p{L}_][\\p{L}\\d_]*+)*+");

    private static final Pattern START_OF_PACKAGE = Pattern.compile("([^/]+(?:/[^/]+){0,2})/.*\\.class");

    /** Moves the runtime's own libraries. */
    public static final Relocation OF_RUNTIME =
            new Relocation(Map.of("org.snakeyaml.engine", "io.github.gluesmith.shaded.snakeyaml"));

    /** What may come before the package in the name of an entry or resource. */
    private static final Pattern ROOT = Pattern.compile("(/|META-INF/versions/\\d+/|META-INF/services/)?");

    private static final Pattern CLASS_NAME = Pattern.compile("([\\w$]+[./])+\\p{Lu}[\\w$]*");

    private final Map<String, String> packages;

    /** The packages, with slashes, of which only the classes among {@link #bundledEntries} move. */
    private final Set<String> limitedPackages;

    private final NavigableSet<String> bundledEntries;

    /** New beginnings of names by the old, with dots and with slashes. The longer of two that fit comes first. */
    private final Map<String, String> prefixes = new TreeMap<>(Comparator.<String>reverseOrder());

    private final Remapper remapper = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String internalName) {
            return isProvidedClass(internalName) ? internalName : move(internalName);
        }

        // Also moves the names that code passes to Class.forName or getResource.
        @Override
        public Object mapValue(Object value) {
            return value instanceof String text ? name(text) : super.mapValue(value);
        }
    };

    /** Takes each new package by the old one. */
    private Relocation(Map<String, String> packages) {
        this(packages, Set.of(), new TreeSet<>());
    }

    private Relocation(Map<String, String> packages, Set<String> limitedPackages, NavigableSet<String> bundledEntries) {
        this.limitedPackages = limitedPackages;
        this.bundledEntries = bundledEntries;
        this.packages = Map.copyOf(packages);
        packages.forEach((from, to) -> {
            prefixes.put(from + ".", to + ".");
            prefixes.put(from.replace('.', '/') + "/", to.replace('.', '/') + "/");
        });
    }

    /** Moves the packages that a project names. Each may end in {@code .*}, as in an import. */
    public static Relocation of(List<String> names) {
        Map<String, String> packages = new HashMap<>();
        for (String typed : names) {
            String name = typed.replaceFirst("\\.\\**$", "");
            if (!canMove(name)) {
                throw new ProblemException("Cannot relocate " + Hints.quote(typed) + ". Give glue.relocate the "
                        + "package of a library, such as com.google.common. Those of Java, Scala, Spark, Hadoop, logging and "
                        + "Gluesmith stay where they are.");
            }
            packages.put(name, "io.github.gluesmith.relocated." + name);
        }
        return new Relocation(packages);
    }

    /** Moves all of {@code libraries} that may move. A package's first three names take its resources along. */
    public static Relocation ofAll(List<Library> libraries) throws IOException {
        Map<String, String> packages = new HashMap<>();
        for (Library library : libraries) {
            library.forEachFile((name, file) -> {
                Matcher start = START_OF_PACKAGE.matcher(name);
                if (start.matches()) {
                    packages.computeIfAbsent(
                            start.group(1).replace('/', '.'),
                            from -> canMove(from) ? "io.github.gluesmith.shaded." + from : null);
                }
            });
        }
        return new Relocation(packages);
    }

    /** This relocation, except for classes that {@code libraries} lack. Those are Glue's, such as GlueContext. */
    public Relocation limitTo(List<Library> libraries) throws IOException {
        if (movesNothing()) {
            return this;
        }
        NavigableSet<String> entries = new TreeSet<>();
        for (Library library : libraries) {
            library.forEachFile((name, _) -> entries.add(name.replaceFirst("^META-INF/versions/\\d+/", "")));
        }
        return new Relocation(
                packages,
                packages.keySet().stream()
                        .map(name -> name.replace('.', '/') + "/")
                        .collect(toSet()),
                entries);
    }

    /** Also moves all of the packages of {@code other}. */
    public Relocation and(Relocation other) {
        Map<String, String> both = new HashMap<>(packages);
        both.putAll(other.packages);
        return new Relocation(both, limitedPackages, bundledEntries);
    }

    public boolean movesNothing() {
        return packages.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Relocation relocation && packages.equals(relocation.packages);
    }

    @Override
    public int hashCode() {
        return packages.hashCode();
    }

    static boolean canMove(String name) {
        String prefix = name + ".";
        return PACKAGE.matcher(name).matches()
                && FIXED.stream().noneMatch(fixed -> fixed.startsWith(prefix) || prefix.startsWith(fixed));
    }

    /** A package with no class in the bundle is a typo, or Glue's: references to it would be moved to nothing. */
    void requireFoundIn(List<ClassFile> classes, Problems problems) {
        for (String name : new TreeSet<>(packages.keySet())) {
            String folder = name.replace('.', '/') + "/";
            if (classes.stream().noneMatch(file -> file.name().startsWith(folder))) {
                problems.error(
                        Position.NONE,
                        "Cannot relocate '" + name + "', as the bundle has no class in that package. Correct "
                                + "glue.relocate, or declare the library as a dependency of scope compile.");
            }
        }
    }

    /** The new name of a class, a resource or a jar's entry. */
    String name(String name) {
        String unrooted = name.substring(getRootLength(name));
        return CLASS_NAME.matcher(unrooted).matches() && isProvidedClass(unrooted.replace('.', '/'))
                ? name
                : move(name);
    }

    /** The name of a resource bundle looks like that of a class, and its entries have a suffix. */
    private boolean isProvidedClass(String internalName) {
        return limitedPackages.stream().anyMatch(internalName::startsWith)
                && !bundledEntries.contains(internalName)
                && Stream.of(".", "_")
                        .map(internalName::concat)
                        .allMatch(prefix -> bundledEntries
                                .subSet(prefix, prefix + Character.MAX_VALUE)
                                .isEmpty());
    }

    private static int getRootLength(String name) {
        Matcher root = ROOT.matcher(name);
        return root.lookingAt() ? root.end() : 0;
    }

    private String move(String name) {
        int start = getRootLength(name);
        for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
            if (name.startsWith(prefix.getKey(), start)) {
                return name.substring(0, start)
                        + prefix.getValue()
                        + name.substring(start + prefix.getKey().length());
            }
        }
        return name;
    }

    /** The class with its references moved. One that has none keeps its bytes. */
    byte[] classFile(byte[] bytes) {
        String constants = new String(bytes, UTF_8);
        if (prefixes.keySet().stream().noneMatch(constants::contains)) {
            return bytes;
        }
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new ClassRemapper(writer, remapper), 0);
        return writer.toByteArray();
    }

    @Override
    public String toString() {
        return new TreeMap<>(packages).toString();
    }
}
