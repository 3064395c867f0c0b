package io.github.gluesmith.io.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.SourceState.Seen;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens version 1 of the commit plan and of the incremental state. The fixture is a lake whose second run was killed after
 * its commit, having moved its state file and the file of sink 'all'. Never regenerate it.
 */
class StoredFormatsTest {

    @TempDir
    Path lake;

    @BeforeEach
    void copyFixture() throws IOException {
        FileUtils.copyDirectory(new File("src/test/resources/stored-formats/v1/interrupted-commit"), lake.toFile());
    }

    private Folder openDirectory(String name) {
        return TestRun.openDirectory(TestRun.createConfiguration(), lake.resolve(name));
    }

    @Test
    void aPlanOfVersion1IsFinished() {
        Publication publication = Publication.begin(List.of(Publication.Target.state(openDirectory("state/job"))));

        assertThat(publication.alreadyDone("work-2")).contains(Map.of("all", 1L, "latest", 1L));
        assertThat(openDirectory("all").dataFiles()).containsExactly("first.json", "second.json");
        assertThat(openDirectory("latest").dataFiles()).containsExactly("second.json");
        assertThat(openDirectory("state/job").dataFiles())
                .filteredOn(name -> name.startsWith("state"))
                .containsExactly("state-000000000002.json.gz");
        assertThat(lake.resolve("latest/_gluesmith/staging")).doesNotExist();
    }

    @Test
    void aStateAndAResetOfVersion1AreRead() {
        Folder directory = openDirectory("state/job");
        StateFolder state = new StateFolder(directory.toString(), directory.names(), directory::read);

        assertThat(state.sources())
                .isEqualTo(Map.of(
                        "in",
                        new SourceState(
                                "s3://lake/in",
                                "beginning",
                                List.of(
                                        new SourceState.Reading("jr_2", "2027-01-02T03:00:00Z", 1),
                                        new SourceState.Reading("jr_1", "2027-01-01T03:00:00Z", 1)),
                                "",
                                Map.of(
                                        "lake/in/1.csv",
                                        new Seen(5, 1798761600001L, 0),
                                        "lake/in/2.csv",
                                        new Seen(5, 1798761600002L, 0)))));
        assertThat(state.resets()).isEqualTo(Map.of("other", Optional.of(StartFrom.BEGINNING)));
        assertThat(state.next(state.sources()).name()).isEqualTo("state-000000000003.json.gz");
    }
}
