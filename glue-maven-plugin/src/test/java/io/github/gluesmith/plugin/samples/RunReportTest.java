package io.github.gluesmith.plugin.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunReportTest {

    @Test
    void showsCountsFirstRowsAndErrorRecords() {
        Reply.Ran ran = new Reply.Ran(
                List.of(),
                List.of(
                        new Reply.SinkPreview(
                                "towns",
                                3286,
                                List.of("city", "n"),
                                List.of(List.of("Köln", "1"), List.of("東京都", "22"))),
                        new Reply.SinkPreview("none", 0, List.of("a"), List.of())),
                Map.of("zips", 0L, "by_size", 1L),
                null);

        assertThat(RunReport.lines("job", ran, "out"))
                .containsExactly(
                        "job.towns: 3,286 rows, the first 2 shown",
                        "+--------+----+",
                        "| city   | n  |",
                        "+--------+----+",
                        "| Köln   | 1  |",
                        "| 東京都 | 22 |",
                        "+--------+----+",
                        "",
                        "job.none: 0 rows",
                        "+---+",
                        "| a |",
                        "+---+",
                        "",
                        "job.by_size: 1 error record",
                        "Wrote out");
    }

    @Test
    void aReasonKeepsItsRemedy() {
        String reason = "At line 4: Cannot read '12,50' as DOUBLE. Set 'decimalSeparator'.";

        assertThat(TextTable.lines(List.of("reason"), List.of(List.of(reason)))).contains("| " + reason + " |");
    }

    @Test
    void aCellStaysShortOnOneLineAndCannotSteerTheTerminal() {
        List<String> lines = TextTable.lines(List.of("a\nb"), List.of(List.of("\033[2J" + "x".repeat(100))));

        assertThat(lines.get(1)).startsWith("| a\\nb ");
        assertThat(lines.get(3)).isEqualTo("| ?[2J" + "x".repeat(33) + "... |");
    }
}
