package io.github.gluesmith.plugin.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.JobReport;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.plugin.files.Sha256;
import io.github.gluesmith.spec.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One self-contained HTML page about a local run of some jobs. */
final class ReportPage {

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    /** What the page's script gets. */
    record Data(long written, List<Notice> problems, List<JobRun> jobs) {}

    record Notice(boolean isError, String text) {}

    /** A job has no {@code report} if its run failed. */
    record JobRun(String name, @Nullable JobReport report) {}

    private final Path file;

    ReportPage(Path file) {
        this.file = file;
    }

    /**
     * Replaces the page in one move, as a browser may be loading it.
     *
     * @param runs the engine's reply for each job that was run, by its name
     * @param problems all errors and warnings, the replies' included
     */
    void write(Map<String, Reply.Ran> runs, List<Problem> problems) throws IOException {
        Data data = new Data(
                Instant.now().toEpochMilli(),
                problems.stream()
                        .map(problem -> new Notice(problem.stopsTheJob(), problem.toString()))
                        .toList(),
                runs.entrySet().stream()
                        .map(run -> new JobRun(run.getKey(), run.getValue().report()))
                        .toList());
        FileTrees.createParent(file);
        Path fresh = Files.writeString(file.resolveSibling("." + file.getFileName()), html(data));
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static String html(Data data) throws IOException {
        String style = resource("report.css");
        String script = resource("elements.js") + resource("graph.js") + resource("details.js") + resource("report.js");
        String json = new ObjectMapper()
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(data);
        Map<String, String> slots = Map.of(
                "style", style,
                "styleHash", hash(style),
                "script", script,
                "scriptHash", hash(script),
                // With no '<', no value can end the element that holds it.
                "data", json.replace("<", "\\u003c"));
        return SLOT.matcher(resource("report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
    }

    /** A browser hashes a script with its line ends made LF, whatever Git checked out. */
    private static String resource(String name) throws IOException {
        try (InputStream bytes = requireNonNull(ReportPage.class.getResourceAsStream("report/" + name))) {
            return new String(bytes.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static String hash(String text) {
        return "sha256-" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Sha256.of(text)));
    }
}
