package io.github.gluesmith.io.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.io.sink.Publication.Target;
import io.github.gluesmith.spec.Position;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a commit record carries besides moves. */
public class FollowUpTest {

    @TempDir
    Path root;

    record Note(String text) {}

    /** Leaves a file that tells its note, and how many files were added and are visible. */
    public static final class Noting implements FollowUp.Kind {

        @Override
        public String name() {
            return "note";
        }

        @Override
        public void carryOut(FollowUp followUp, FollowUp.Committed sink) {
            String text = followUp.payloadAs(Note.class).text();
            sink.folder()
                    .child("_notes")
                    .write(
                            text + "-" + sink.added().size() + "-"
                                    + sink.folder().dataFiles().size(),
                            new byte[0]);
        }
    }

    private static Folder folder(Path sink, int life) {
        return Folder.at(MortalFileSystem.killedAfter(life), new org.apache.hadoop.fs.Path(sink.toUri()));
    }

    private static Publication begin(Path sink, int life) {
        return Publication.begin(List.of(new Target("out", Position.NONE, folder(sink, life), SinkMode.APPEND)));
    }

    private static void publish(Path sink, int life, String kind) {
        Publication run = begin(sink, life);
        run.staging("out").write("rows", new byte[1]);
        Staged staged = new Staged(run.staging("out"), Map.of("rows", "rows"), 1);
        run.commit("work", Map.of("out", staged.then(FollowUp.of(kind, new Note("done")))));
    }

    @Test
    void isCarriedOutAfterTheMovesIfAndOnlyIfTheRunCommitted() {
        Set<String> outcomes = new HashSet<>();
        boolean killed = true;
        for (int changes = 0; killed; changes++) {
            Path sink = root.resolve("sink" + changes);
            int life = changes;
            killed = catchThrowable(() -> publish(sink, life, "note")) != null;
            begin(sink, Integer.MAX_VALUE);
            outcomes.add(folder(sink, 0).dataFiles() + " "
                    + folder(sink, 0).child("_notes").names());
        }
        assertThat(outcomes).containsExactlyInAnyOrder("[] []", "[rows] [done-1-1]");
    }

    @Test
    void aKindThatTheBundleLacksIsNotSkipped() {
        assertThatThrownBy(() -> publish(root, Integer.MAX_VALUE, "other")).hasMessageContaining("needs 'other'");
        assertThatThrownBy(() -> begin(root, Integer.MAX_VALUE)).hasMessageContaining("needs 'other'");
    }
}
