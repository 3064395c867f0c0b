package io.github.gluesmith.plugin.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.SourceState.Reading;
import io.github.gluesmith.spec.state.SourceState.Seen;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredStateTest {

    private static final String JOB = """
            parameters: {shop: {}}
            sources:
              raw: {incremental: true, transformation_ctx: "orders_${shop}"}
              fresh: {incremental: true}
              whole: {incremental: false}
            sinks: {out: {}}
            """;

    @TempDir
    Path folder;

    private StoredState state;

    @BeforeEach
    void store() {
        StateFiles files = new LocalStateFiles(folder.resolve("orders"));
        SourceState raw = new SourceState(
                "s3://lake/raw",
                "",
                List.of(new Reading("jr_1", "2027-01-02T03:00:00Z", 1)),
                "",
                Map.of("/raw/a", new Seen(1, 1, 0), "/raw/b", new Seen(1, 1, 0), "/raw/c", new Seen(1, 1, 5)));
        files.add(new StateFolder("", files.names(), files::read)
                .next(Map.of("orders_eu", raw, "old", raw.succeededBy("orders_eu"))));
        state = at(files);
    }

    private static StoredState at(StateFiles files) {
        var job = JobReader.read(new JobFile("orders.yaml", JOB), new Problems());
        return new StoredState(files, job.orElseThrow(), Map.of("shop", "eu"));
    }

    @Test
    void showsEachKeyOfTheJobFileAndOfTheState() {
        assertThat(String.join("\n", state.lines()))
                .containsSubsequence(
                        "'fresh'", "No state", "'old' (not in the job file)", "Out of date", "'orders_eu'\n")
                .contains("2 files, and 1 file that went away", "1 file at 2027-01-02T03:00:00Z, by run 'jr_1'")
                .doesNotContain("whole");
    }

    @Test
    void aPlaceWithNoStateIsNotTakenForReset() {
        StoredState typo = at(new LocalStateFiles(folder.resolve("ordres")));
        assertThatThrownBy(() -> typo.reset(new Reset(Optional.empty(), Optional.empty())))
                .hasMessageContainingAll("no state to reset", "ordres");
    }

    @Test
    void resetsTheSourceThatIsNamedOrElseAll() {
        assertThatThrownBy(() -> state.reset(new Reset(Optional.of("fersh"), Optional.empty())))
                .hasMessageContaining("Did you mean 'fresh'?");

        state.reset(new Reset(Optional.of("raw"), Optional.of(StartFrom.BEGINNING)));
        assertThat(state.lines())
                .filteredOn(line -> line.contains("Reset."))
                .containsExactly("    Reset. The next run reads every file.");

        state.reset(new Reset(Optional.empty(), Optional.empty()));
        assertThat(state.lines())
                .filteredOn(line -> line.contains("Reset. The next run goes by"))
                .hasSize(3);
    }
}
