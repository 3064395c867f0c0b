package io.github.gluesmith.plugin.fork;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Channel;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.files.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A running engine. It answers one request at a time. */
final class EngineProcess implements AutoCloseable {

    private static final int SECONDS_TO_EXIT = 10;

    private final Process process;
    private final Channel channel;
    private final Path log;

    private EngineProcess(Process process, Path log) {
        this.process = process;
        this.log = log;
        this.channel = new Channel(process.getInputStream(), process.getOutputStream(), this::appendToLog);
    }

    /** Starts {@code program} in the folder of {@code log}, so that whatever Spark leaves behind lands there. */
    static EngineProcess start(Launch launch, List<String> program, Path log) throws IOException {
        Path folder = FileTrees.createParent(log);
        Path argumentFile = folder.resolve(log.getFileName().toString().replace(".log", "") + ".args");
        Files.deleteIfExists(log);
        ProcessBuilder builder = new ProcessBuilder(launch.command(argumentFile, program))
                .directory(folder.toFile())
                .redirectError(Redirect.appendTo(log.toFile()));
        // Spark would otherwise look the machine's own name up, which takes seconds on some networks.
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
        return new EngineProcess(builder.start(), log);
    }

    EngineClient client(List<Call.Entry> classPath, Consumer<String> progress) {
        return request -> ask(new Call(classPath, request), progress);
    }

    private synchronized Reply ask(Call call, Consumer<String> progress) throws IOException {
        try {
            channel.send(call);
        } catch (IOException e) {
            // It has exited. Reading on takes its last words into the log.
        }
        Reply reply = channel.receive(Reply.class).orElseThrow(this::stopped);
        while (reply instanceof Reply.Progress soFar) {
            progress.accept(soFar.message());
            reply = channel.receive(Reply.class).orElseThrow(this::stopped);
        }
        if (reply instanceof Reply.Crashed crash) {
            throw new IOException("The local engine failed: " + crash.message() + "\nSee " + log);
        }
        return reply;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Closes the engine's input, which tells it to exit, and ends it by force if it doesn't. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
            process.waitFor(SECONDS_TO_EXIT, TimeUnit.SECONDS);
        } catch (IOException e) {
            // Its input is broken, so it has exited already.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.destroyForcibly().onExit().join();
    }

    private IOException stopped() {
        close();
        return new IOException("The local engine stopped with exit code " + process.exitValue() + ". See " + log
                + "\nIf it ran out of memory, give it more, as in -Dglue.jvmArgs=-Xmx8g.");
    }

    private void appendToLog(String line) {
        try {
            Files.write(log, List.of(line), CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + log, e);
        }
    }
}
