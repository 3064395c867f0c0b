package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.engine.protocol.EngineJvm;
import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.plugin.fork.EnginePool;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.codehaus.plexus.util.FileUtils;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/** What the goals and modules of one build share. It ends with the build, also in an IDE or daemon that lives on. */
public final class BuildState {

    private final EnginePool engines = new EnginePool(EngineJvm.MAIN_CLASS);
    private final Map<String, List<Library>> resolved = new ConcurrentHashMap<>();

    private @Nullable Path scratchFolder;

    private BuildState() {}

    public static BuildState of(MavenSession session) {
        SessionData data = session.getRepositorySession().getData();
        synchronized (data) {
            if (data.get(BuildState.class) instanceof BuildState state) {
                return state;
            }
            BuildState state = new BuildState();
            data.set(BuildState.class, state);
            state.listenTo(session);
            return state;
        }
    }

    EnginePool engines() {
        return engines;
    }

    /** A temporary folder, for the engine's log where there is no module to hold it. */
    public synchronized Path scratchFolder() throws IOException {
        if (scratchFolder == null) {
            scratchFolder = Files.createTempDirectory("gluesmith-");
        }
        return scratchFolder;
    }

    /** Each library that has been resolved, with its dependencies, by its coordinates. */
    Map<String, List<Library>> resolved() {
        return resolved;
    }

    /** Stands in front of the build's listener, which is the one way to hear of its end without being an extension. */
    private void listenTo(MavenSession session) {
        ExecutionListener next = session.getRequest().getExecutionListener();
        Object listener = Proxy.newProxyInstance(
                BuildState.class.getClassLoader(),
                new Class<?>[] {ExecutionListener.class},
                (proxy, method, arguments) -> {
                    if (arguments != null
                            && arguments[0] instanceof ExecutionEvent event
                            && event.getType() == ExecutionEvent.Type.SessionEnded) {
                        end(session);
                    }
                    return next == null ? null : method.invoke(next, arguments);
                });
        session.getRequest().setExecutionListener((ExecutionListener) listener);
    }

    private synchronized void end(MavenSession session) throws IOException {
        engines.close();
        // The message of a tool that failed points to its log.
        boolean toolFailed = session.getResult().getExceptions().stream()
                .anyMatch(failure -> failure.getCause() instanceof MojoExecutionException);
        if (scratchFolder != null && !toolFailed) {
            FileUtils.deleteDirectory(scratchFolder.toFile());
        }
    }
}
