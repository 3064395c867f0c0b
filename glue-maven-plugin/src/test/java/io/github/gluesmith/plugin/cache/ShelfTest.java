package io.github.gluesmith.plugin.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {

    @TempDir
    Path folder;

    private static Shelf.Maker text(String text) {
        return draft -> Files.writeString(draft.resolve("file"), text);
    }

    @Test
    void aFileThatWasCutOffOrHalfMadeIsNotFound() throws IOException {
        Shelf shelf = new Shelf(folder, 2);
        shelf.put("a", text("whole"));
        assertThat(shelf.read("a")).contains("whole");

        Files.writeString(shelf.find("a").orElseThrow(), "who");
        shelf.put("b", draft -> {
            text("ha").makeIn(draft);
            throw new IOException("The disk is full");
        });

        assertThat(shelf.find("a")).isEmpty();
        assertThat(shelf.find("b")).isEmpty();
    }

    @Test
    void aKeyHoldsOnlyItsLatestFile() {
        Shelf shelf = new Shelf(folder, 5);
        shelf.put("a", text("old"));
        shelf.put("a", text("newer"));

        assertThat(folder.toFile().listFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("newer"));
    }

    @Test
    void whatWasUsedLongestAgoAndWhatAKilledBuildLeftMakeRoom() throws IOException {
        Shelf shelf = new Shelf(folder, 2);
        shelf.put("a", text("a"));
        shelf.put("b", text("b"));
        Files.setLastModifiedTime(shelf.find("b").orElseThrow(), FileTime.fromMillis(0));
        Files.setLastModifiedTime(Files.createDirectory(folder.resolve("draft-killed")), FileTime.fromMillis(0));
        Files.createDirectory(folder.resolve("draft-busy"));

        shelf.put("c", text("c"));

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a-1.cached", "c-1.cached", "draft-busy");
    }

    @Test
    void nothingIsMadeWhereItCannotBeKept() throws IOException {
        Shelf shelf = new Shelf(Files.createFile(folder.resolve("no folder")).resolve("shelf"), 2);

        shelf.put("a", draft -> {
            throw new AssertionError("made");
        });
        assertThat(shelf.find("a")).isEmpty();
    }

    @Test
    void theReasonIsToldWhereAFileIsNeeded() {
        Shelf.Maker failing = draft -> {
            throw new IOException("The disk is full");
        };

        assertThatThrownBy(() -> new Shelf(folder, 1).findOrMake("a", failing)).hasMessage("The disk is full");
    }

    /** A shelf has no lock, so threads meet on it as the processes of builds do. */
    @Test
    void buildsThatShareAShelfFindWholeFilesOrNone() {
        List<CompletableFuture<Void>> builds = IntStream.range(0, 4)
                .mapToObj(seed ->
                        CompletableFuture.runAsync(() -> use(new Random(seed)), work -> new Thread(work).start()))
                .toList();
        builds.forEach(CompletableFuture::join);

        new Shelf(folder, 40).put("last", text("last"));
        assertThat(folder.toFile().list()).hasSizeBetween(2, 40).allMatch(name -> name.endsWith(".cached"));
    }

    private void use(Random random) {
        Shelf shelf = new Shelf(folder, 40);
        for (int round = 0; round < 200; round++) {
            String key = "key" + random.nextInt(60);
            String whole = key.repeat(2_000);
            shelf.read(key)
                    .ifPresentOrElse(found -> assertThat(found).isEqualTo(whole), () -> shelf.put(key, text(whole)));
        }
    }
}
