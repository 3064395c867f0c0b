package io.github.gluesmith.plugin.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import io.github.gluesmith.plugin.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Files that are gathered first and written together, so that a refusal leaves the folder as it was. */
public final class NewFiles {

    private final Path base;
    private final Map<String, byte[]> contents = new LinkedHashMap<>();
    private final List<String> kept = new ArrayList<>();

    public NewFiles(Path base) {
        this.base = base;
    }

    Path base() {
        return base;
    }

    boolean exists(String name) {
        return Files.exists(base.resolve(name), NOFOLLOW_LINKS);
    }

    void add(String name, byte[] content) {
        contents.put(name, content);
    }

    void add(String name, String text) {
        add(name, text.getBytes(UTF_8));
    }

    /** Notes for the user that {@code what} is there already. */
    void keep(String what) {
        kept.add("Kept " + what);
    }

    /** Writes the files, and says what was done. */
    public List<String> write() throws IOException {
        List<String> lines = new ArrayList<>(kept);
        for (String name : contents.keySet()) {
            FileTrees.createParent(base.resolve(name));
        }
        for (Map.Entry<String, byte[]> file : contents.entrySet()) {
            Files.write(base.resolve(file.getKey()), file.getValue(), CREATE_NEW);
            lines.add("Wrote " + file.getKey());
        }
        return lines;
    }
}
