package io.github.gluesmith.spec.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The folder of one job's state, as it was read. No file in it is ever changed.
 *
 * <pre>
 * state-NUMBER.json.gz     every source's state; a run's commit adds the next number and deletes the earlier
 * reset-TIME-ID.json.gz    a request to forget a source, which the next commit takes in and deletes
 * </pre>
 *
 * A reset is a request because only a commit may move the state: a run that is under way, or was killed while
 * publishing, would undo a change that was made behind its back.
 */
public final class StateFolder {

    private static final int VERSION = 1;
    private static final Pattern STATE = Pattern.compile("state-\\d{12}\\.json\\.gz");
    private static final Pattern RESET = Pattern.compile("reset-\\d{13}-[\\w-]+\\.json\\.gz");
    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    /** A file to add to the folder. */
    @SuppressWarnings("ArrayRecordComponent") // It is only passed on, never compared.
    public record NewFile(String name, byte[] content) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record Versioned(int version) {}

    private record State(int version, Map<String, SourceState> sources) {}

    /** Its {@code startFrom} may be empty. */
    private record Reset(int version, String source, String startFrom) {}

    private final List<String> stateFiles;
    private final Map<String, SourceState> committed;

    /** By file name, so oldest first. */
    private final Map<String, Reset> resets = new TreeMap<>();

    /**
     * Reads a folder.
     *
     * @param where names it in messages
     * @param content gives a file by its name, if it is still there
     */
    public StateFolder(String where, List<String> names, Function<String, Optional<byte[]>> content) {
        stateFiles = names.stream().filter(STATE.asMatchPredicate()).sorted().toList();
        committed = latest().map(name -> parse(where + "/" + name, content.apply(name), State.class))
                .map(State::sources)
                .orElse(Map.of());
        names.stream()
                .filter(RESET.asMatchPredicate())
                .forEach(name -> resets.put(name, parse(where + "/" + name, content.apply(name), Reset.class)));
    }

    /** The name of a job's folder. A Glue job's name may hold any character. */
    public static String nameFor(String job) {
        return URLEncoder.encode(job, UTF_8).replace("*", "%2A").replaceFirst("^\\.", "%2E");
    }

    /** The request to forget the source {@code key}. Its {@code startFrom} goes before the job file's. */
    public static NewFile reset(String key, Optional<StartFrom> startFrom) {
        return file(
                "reset-" + Instant.now().toEpochMilli() + "-" + UUID.randomUUID(),
                new Reset(VERSION, key, startFrom.map(StartFrom::toString).orElse("")));
    }

    /** The state that the next run starts from, by key: what was committed and has not been reset. */
    public Map<String, SourceState> sources() {
        Map<String, SourceState> sources = new TreeMap<>(committed);
        sources.keySet().removeAll(resets().keySet());
        return sources;
    }

    /** The keys that have been reset since the last commit, each with where its latest reset says to start. */
    public Map<String, Optional<StartFrom>> resets() {
        Map<String, Optional<StartFrom>> latest = new TreeMap<>();
        resets.values()
                .forEach(reset -> latest.put(
                        reset.source(),
                        Optional.of(reset.startFrom())
                                .filter(text -> !text.isEmpty())
                                .map(text -> StartFrom.TYPE.read(Node.of(text)))));
        return latest;
    }

    /** Whether {@code sources} is just what is stored. */
    public boolean holds(Map<String, SourceState> sources) {
        return resets.isEmpty() && committed.equals(sources);
    }

    /** The file that follows the present state. */
    public NewFile next(Map<String, SourceState> sources) {
        long number =
                latest().map(name -> Long.parseLong(name.replaceAll("\\D", ""))).orElse(0L);
        return file(String.format(Locale.ROOT, "state-%012d", number + 1), new State(VERSION, sources));
    }

    /** The files that {@link #next} makes needless. A reset that came after this reading is not among them. */
    public List<String> replaced() {
        return Stream.concat(stateFiles.stream(), resets.keySet().stream()).toList();
    }

    private Optional<String> latest() {
        return stateFiles.stream().reduce((earlier, later) -> later);
    }

    private static NewFile file(String name, Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(JSON.writeValueAsBytes(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new NewFile(name + ".json.gz", bytes.toByteArray());
    }

    private static <T> T parse(String file, Optional<byte[]> content, Class<T> type) {
        byte[] packed = content.orElseThrow(() -> new ProblemException(
                "Another run moved the job's state while " + file + " was being read. Try again once that run ends."));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] json = in.readAllBytes();
            Versioned versioned = JSON.readValue(json, Versioned.class);
            if (versioned == null) {
                throw new IOException("Expected a JSON object, but found null");
            }
            if (versioned.version() > VERSION) {
                throw new ProblemException(
                        "Cannot read the state " + file + ": a newer Gluesmith wrote it. Use that version.");
            }
            return JSON.readValue(json, type);
        } catch (IOException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot read the state " + file + ", which is damaged. Restore that same version, as an older "
                            + "one would duplicate rows, or delete it and give each incremental source a new 'start_from'.",
                    e);
        }
    }
}
