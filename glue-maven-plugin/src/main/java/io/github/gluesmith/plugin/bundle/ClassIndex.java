package io.github.gluesmith.plugin.bundle;

import java.io.Closeable;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds classes by internal name on a class path, and in the API of a Java release. No class is loaded. */
final class ClassIndex implements Closeable {

    /** What {@code javac --release} compiles against, with entries such as {@code HIJ/java.base/java/util/List.sig}. */
    static final Path JDK_SIGNATURES = Path.of(System.getProperty("java.home"), "lib", "ct.sym");

    private static final String SIGNATURE_SUFFIX = ".sig";

    private final List<Path> classPath;
    private final ZipFile signatures;
    private final Map<Path, Optional<ZipFile>> openJars = new HashMap<>();
    private final Map<Integer, Map<String, ZipEntry>> signaturesByRelease = new HashMap<>();
    private final Map<String, Optional<ClassModel>> classPathModels = new HashMap<>();
    private final Map<String, Optional<ClassModel>> signatureModels = new HashMap<>();

    ClassIndex(List<Path> classPath) throws IOException {
        this.classPath = classPath;
        this.signatures = new ZipFile(JDK_SIGNATURES.toFile());
    }

    /** Empty for a damaged class file, and for one that is newer than this JDK. The version check reports that. */
    static Optional<ClassModel> parseClass(byte[] bytes) {
        try {
            return Optional.of(ClassFile.of().parse(bytes));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    boolean isInJdk(String name, int release) {
        return listSignatures(release).containsKey(name);
    }

    /** Returns the class that a JVM of {@code release} would load: the JDK's, or else the first on the class path. */
    Optional<ClassModel> findClass(String name, int release) throws IOException {
        ZipEntry signature = listSignatures(release).get(name);
        Map<String, Optional<ClassModel>> cache = signature == null ? classPathModels : signatureModels;
        String key = signature == null ? name : signature.getName();
        Optional<ClassModel> model = cache.get(key);
        if (model == null) {
            model = signature == null ? searchClassPath(name + ".class") : readClass(signatures, signature);
            cache.put(key, model);
        }
        return model;
    }

    @Override
    public void close() throws IOException {
        signatures.close();
        for (Optional<ZipFile> jar : openJars.values()) {
            if (jar.isPresent()) {
                jar.get().close();
            }
        }
    }

    /** An entry's first directory lists the releases that share it, each as a base-36 digit. */
    private Map<String, ZipEntry> listSignatures(int release) {
        return signaturesByRelease.computeIfAbsent(release, _ -> {
            char digit = Character.toUpperCase(Character.forDigit(release, Character.MAX_RADIX));
            Map<String, ZipEntry> entries = new HashMap<>();
            signatures.stream().forEach(entry -> {
                String[] parts = entry.getName().split("/", 3);
                if (parts.length == 3 && parts[0].indexOf(digit) >= 0 && parts[2].endsWith(SIGNATURE_SUFFIX)) {
                    entries.put(parts[2].substring(0, parts[2].length() - SIGNATURE_SUFFIX.length()), entry);
                }
            });
            return entries;
        });
    }

    private Optional<ClassModel> searchClassPath(String entryName) throws IOException {
        for (Path root : classPath) {
            Optional<ZipFile> jar = openJar(root);
            if (jar.isPresent()) {
                ZipEntry entry = jar.get().getEntry(entryName);
                if (entry != null) {
                    return readClass(jar.get(), entry);
                }
            } else if (Files.isRegularFile(root.resolve(entryName))) {
                return parseClass(Files.readAllBytes(root.resolve(entryName)));
            }
        }
        return Optional.empty();
    }

    private Optional<ZipFile> openJar(Path root) throws IOException {
        Optional<ZipFile> jar = openJars.get(root);
        if (jar == null) {
            try {
                jar = Files.isRegularFile(root) ? Optional.of(new ZipFile(root.toFile())) : Optional.empty();
            } catch (ZipException _) {
                // It supplies no class. If it is bundled, reading its library reports it.
                jar = Optional.empty();
            }
            openJars.put(root, jar);
        }
        return jar;
    }

    private static Optional<ClassModel> readClass(ZipFile zip, ZipEntry entry) throws IOException {
        try (var input = zip.getInputStream(entry)) {
            return parseClass(input.readAllBytes());
        }
    }
}
