package io.github.gluesmith.engine.spark;

import io.github.gluesmith.engine.protocol.Call;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Loads a module's code. Spark and the runtime come first, as on Glue. */
final class ModuleLoader extends URLClassLoader {

    static {
        registerAsParallelCapable();
    }

    private List<Call.Entry> classPath = List.of();

    ModuleLoader() {
        super("module", new URL[0], ModuleLoader.class.getClassLoader());
    }

    /** Takes on {@code wanted} if that only adds to what it has, since a loaded class can't be replaced. */
    boolean growTo(List<Call.Entry> wanted) throws MalformedURLException {
        if (wanted.size() < classPath.size()
                || !wanted.subList(0, classPath.size()).equals(classPath)) {
            return false;
        }
        for (Call.Entry entry : wanted.subList(classPath.size(), wanted.size())) {
            addURL(Path.of(entry.path()).toUri().toURL());
        }
        classPath = wanted;
        return true;
    }
}
