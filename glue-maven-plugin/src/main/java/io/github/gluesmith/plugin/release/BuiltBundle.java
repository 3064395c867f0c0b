package io.github.gluesmith.plugin.release;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.files.Sha256;
import io.github.gluesmith.plugin.release.store.JsonFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A bundle, and what its build found out. That can depend on a profile, so it is kept in a file beside the jar, whose
 * own bytes must not.
 *
 * @param glueVersions those that its classes were found to fit
 */
public record BuiltBundle(Path jar, List<String> glueVersions, List<Reply.SinkSchema> schemas) {

    private static final int FORMAT = 1;

    private record Notes(int format, String sha256, List<String> glueVersions, List<Reply.SinkSchema> schemas) {}

    /** An earlier build's bundle, with its notes if they are beside it. */
    static BuiltBundle read(Path jar) throws IOException {
        Path file = notesOf(jar);
        if (!Files.isRegularFile(file)) {
            return new BuiltBundle(jar, List.of(), List.of());
        }
        Notes notes = JsonFiles.read(Files.newInputStream(file), Notes.class, FORMAT, file.toString(), "Remove it.");
        return notes.sha256.equals(Sha256.of(jar))
                ? new BuiltBundle(jar, notes.glueVersions, notes.schemas)
                : new BuiltBundle(jar, List.of(), List.of());
    }

    /** The file that goes with {@code jar}: app-glue.jar has app-glue.schemas.json. */
    public static Path notesOf(Path jar) {
        return jar.resolveSibling(String.valueOf(jar.getFileName()).replaceFirst("\\.jar$", "") + ".schemas.json");
    }

    public void writeNotes() throws IOException {
        JsonFiles.write(new Notes(FORMAT, Sha256.of(jar), glueVersions, schemas), notesOf(jar));
    }
}
