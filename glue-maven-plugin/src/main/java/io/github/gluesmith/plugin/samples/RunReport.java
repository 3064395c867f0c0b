package io.github.gluesmith.plugin.samples;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.console.Words;
import java.util.ArrayList;
import java.util.List;

/** Words the outcome of a local run. */
final class RunReport {

    private RunReport() {}

    /** Each sink's row count and first rows, then the counts of error records. */
    static List<String> lines(String job, Reply.Ran ran, String outputFolder) {
        List<String> lines = new ArrayList<>();
        for (Reply.SinkPreview sink : ran.sinks()) {
            int shown = sink.firstRows().size();
            lines.add(job + "." + sink.name() + ": " + Words.count(sink.rows(), "row")
                    + (shown < sink.rows() ? ", the first " + shown + " shown" : ""));
            lines.addAll(TextTable.lines(sink.columns(), sink.firstRows()));
            lines.add("");
        }
        ran.errors().forEach((step, count) -> {
            if (count > 0) {
                lines.add(job + "." + step + ": " + Words.count(count, "error record"));
            }
        });
        lines.add("Wrote " + outputFolder);
        return lines;
    }
}
