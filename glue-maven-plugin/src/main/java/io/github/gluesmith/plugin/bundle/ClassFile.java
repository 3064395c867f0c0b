package io.github.gluesmith.plugin.bundle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * What the checks need to know of one class in a library.
 *
 * @param name the jar entry's name, before any relocation
 * @param java the Java release that it was compiled for
 */
record ClassFile(String name, int java, boolean usesPreview, long crc) {

    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;
    private static final Pattern FOR_RELEASE = Pattern.compile("META-INF/versions/(\\d{1,4})/");

    static List<ClassFile> allIn(Library library) throws IOException {
        List<ClassFile> classes = new ArrayList<>();
        library.forEachFile((name, file) -> {
            if (name.endsWith(".class")) {
                of(name, Files.readAllBytes(file)).ifPresent(classes::add);
            }
        });
        return classes;
    }

    boolean breaksOn(int release) {
        return isLoadedOn(release) && (java > release || usesPreview);
    }

    /** A multi-release library has classes for newer Java in directories that an older JVM ignores. */
    boolean isLoadedOn(int release) {
        Matcher versioned = FOR_RELEASE.matcher(name);
        return !versioned.lookingAt() || Integer.parseInt(versioned.group(1)) <= release;
    }

    /** Whether it is a class of the library's that code can name, and not a variant or a package's annotations. */
    boolean isOrdinary() {
        return !name.startsWith("META-INF/") && !name.endsWith("package-info.class");
    }

    /** The name as Java code has it. */
    String className() {
        return name.replaceFirst("\\.class$", "").replace('/', '.');
    }

    /** Reads the header itself, because java.lang.classfile rejects a version that is newer than its JDK. */
    private static Optional<ClassFile> of(String name, byte[] bytes) {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < 8 || header.getInt() != MAGIC) {
            return Optional.empty();
        }
        boolean usesPreview = header.getChar() == 0xFFFF;
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return Optional.of(
                new ClassFile(name, header.getChar() - MAJOR_VERSION_OF_JAVA_0, usesPreview, crc.getValue()));
    }
}
