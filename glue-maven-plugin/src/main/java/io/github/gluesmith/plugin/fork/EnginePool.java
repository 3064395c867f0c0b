package io.github.gluesmith.plugin.fork;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Start;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The engines of one build, whose modules may be built in parallel. There is one, unless they need different JVMs. */
public final class EnginePool implements AutoCloseable {

    /**
     * Each change of a module's code gets a new class loader, and a library's threads, such as Iceberg's, can keep the
     * old one in memory. Only a new engine frees those.
     */
    static final int MOST_CODE_CHANGES = 10;

    private static final class Running {

        final Launch launch;
        final EngineProcess process;
        private List<Call.Entry> classPath = List.of();
        private int codeChanges;

        Running(Launch launch, EngineProcess process) {
            this.launch = launch;
            this.process = process;
        }

        /** Notes the code of the next request, and says whether that is still within the limit. */
        boolean takesOn(List<Call.Entry> next) {
            if (!next.equals(classPath)) {
                classPath = next;
                codeChanges++;
            }
            return codeChanges <= MOST_CODE_CHANGES;
        }
    }

    /**
     * What a goal needs of an engine.
     *
     * @param start what a new engine gets ready
     * @param log where a new engine writes
     */
    public record Need(Launch launch, ClassArchives archives, Start start, Path log) {}

    private final List<Running> running = new ArrayList<>();
    private final String mainClass;

    public EnginePool(String mainClass) {
        this.mainClass = mainClass;
    }

    /** Returns at once, so that the engine starts while Maven does its own work. */
    public void start(Need need) throws IOException {
        engine(need);
    }

    /** The line to an engine, which runs each request with a module's {@code classPath}. */
    public EngineClient client(Need need, List<Call.Entry> classPath, Consumer<String> progress) {
        return request -> {
            // One request at a time, so that no engine is replaced in the middle of another module's.
            synchronized (this) {
                Running engine = engine(need);
                while (!engine.takesOn(classPath)) {
                    end(engine);
                    engine = engine(need);
                }
                return engine.process.client(classPath, progress).ask(request);
            }
        };
    }

    @Override
    public synchronized void close() {
        List.copyOf(running).forEach(this::end);
    }

    private synchronized Running engine(Need need) throws IOException {
        Launch launch = need.launch();
        for (Running engine : List.copyOf(running)) {
            if (engine.launch.isSameJvmAs(launch)) {
                if (engine.process.isAlive() && (launch.forSmallSamples() || !engine.launch.forSmallSamples())) {
                    return engine;
                }
                end(engine);
            }
        }
        Launch archived = need.archives()
                .find(launch)
                .map(archive -> ClassArchives.using(archive, launch))
                .orElse(launch);

        EngineProcess process = EngineProcess.start(
                archived.withJava17Agent(need.log()),
                List.of(mainClass, need.start().name()),
                need.log());
        Running started = new Running(launch, process);
        running.add(started);
        return started;
    }

    private void end(Running engine) {
        running.remove(engine);
        engine.process.close();
    }
}
