package io.github.gluesmith.io.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test loses something between the write and the list of files to publish. */
class StagedFilesTest {

    @TempDir
    Path directory;

    private Format format;
    private Staged staged;

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "orc"})
    void detectsALostTask(String formatName) throws IOException {
        stageSixRows(formatName);
        Files.delete(findManifest());

        assertMismatch(6, "6 rows were written, but the committed tasks have 3.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void detectsALostFile(String formatName) throws IOException {
        stageSixRows(formatName);
        Files.delete(getFirstFile());

        assertMismatch(6, "2 files were written, but 1 would be published.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void detectsATruncatedFile(String formatName) throws IOException {
        stageSixRows(formatName);
        Files.write(getFirstFile(), Files.readAllLines(getFirstFile()).subList(0, 2));

        assertMismatch(6, "bytes were written, but");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void detectsARowThatTheFileWriterDropped(String formatName) throws IOException {
        stageSixRows(formatName);
        Path manifest = findManifest();
        Files.move(
                manifest,
                manifest.resolveSibling(manifest.getFileName().toString().replace("rows-3", "rows-4")));

        assertMismatch(7, "7 rows were written, but the file footers have 6.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void publishesOneOfTwoFinishedAttempts(String formatName) throws IOException {
        stageSixRows(formatName);
        // Spark numbers attempts across the session, so the first attempt's number depends on earlier tests.
        Path file = getFirstFile();
        String firstAttempt = file.getParent().getFileName().toString();
        String secondAttempt = firstAttempt + "1";
        Path output = directory.resolve("out");
        Files.copy(file, Files.createDirectory(output.resolve(secondAttempt)).resolve(file.getFileName()));
        try (DirectoryStream<Path> manifests = Files.newDirectoryStream(output, firstAttempt + ".*.done")) {
            Path manifest = manifests.iterator().next();
            String suffix = manifest.getFileName().toString().substring(firstAttempt.length());
            Files.copy(manifest, output.resolve(secondAttempt + suffix));
        }

        assertThat(new StagedFiles(staged.folder())
                        .verify(TestSpark.session(), format, 6)
                        .files())
                .hasSize(2);
    }

    private void stageSixRows(String formatName) {
        format = Format.all().get(formatName);
        Arguments defaults = Arguments.bind("out", format.writeOptions(), Node.Mapping.empty(Position.NONE));
        Folder staging = Folder.at(new Configuration(), new org.apache.hadoop.fs.Path(directory + "/out"));
        staged = SinkWriter.of(
                        TestSpark.session().range(0, 6, 1, 1).toDF().repartition(2),
                        "rows",
                        format,
                        defaults,
                        List.of())
                .write(staging, UnaryOperator.identity());
    }

    private Path getFirstFile() {
        return directory
                .resolve("out")
                .resolve(staged.files().keySet().iterator().next());
    }

    private Path findManifest() throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve("out"))) {
            return files.filter(file -> file.toString().endsWith(".done"))
                    .sorted()
                    .findFirst()
                    .orElseThrow();
        }
    }

    private void assertMismatch(long rowCount, String message) {
        assertThatThrownBy(() -> new StagedFiles(staged.folder()).verify(TestSpark.session(), format, rowCount))
                .hasMessageContainingAll("Row reconciliation failed", message);
    }
}
