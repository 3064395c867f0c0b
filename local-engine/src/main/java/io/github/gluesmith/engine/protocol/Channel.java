package io.github.gluesmith.engine.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Consumer;

/** One end of the line between plugin and engine. */
public final class Channel {

    /** Starts every message, since the JVM itself, an agent or native code may also print to standard output. */
    private static final String MARK = "@gluesmith ";

    private final ObjectMapper json = new ObjectMapper().disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    private final BufferedReader in;
    private final OutputStream out;
    private final Consumer<String> strayLines;

    public Channel(InputStream in, OutputStream out, Consumer<String> strayLines) {
        this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
        this.out = out;
        this.strayLines = strayLines;
    }

    public synchronized void send(Object message) throws IOException {
        out.write(("\n" + MARK + json.writeValueAsString(message) + "\n").getBytes(UTF_8));
        out.flush();
    }

    /** The next message, or empty once the other end has closed. */
    public <T> Optional<T> receive(Class<T> type) throws IOException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.startsWith(MARK)) {
                return Optional.of(json.readValue(line.substring(MARK.length()), type));
            } else if (!line.isEmpty()) {
                strayLines.accept(line);
            }
        }
        return Optional.empty();
    }
}
