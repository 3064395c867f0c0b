package io.github.gluesmith.plugin.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** A hash of texts and files, which tells whether something that was made from them is still good. */
public final class Fingerprint {

    private final StringBuilder facts = new StringBuilder();

    public Fingerprint texts(Object... values) {
        for (Object value : values) {
            facts.append(value).append('\0');
        }
        return this;
    }

    /** Adds files and whole folders by their content. Jars are many and large, so their size and time stand for it. */
    public Fingerprint files(Collection<Path> paths) throws IOException {
        for (Path path : paths) {
            texts(path);
            for (Path file : FileTrees.filesAt(path)) {
                boolean isJar = file.toString().endsWith(".jar");
                texts(file, Files.size(file), isJar ? Files.getLastModifiedTime(file) : Sha256.of(file));
            }
        }
        return this;
    }

    /** The hash, as a word that can be part of a file's name. */
    public String finish() {
        return Sha256.of(facts.toString()).substring(0, 32);
    }
}
