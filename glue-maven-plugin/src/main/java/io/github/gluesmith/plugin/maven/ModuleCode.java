package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.plugin.bundle.Part;
import io.github.gluesmith.plugin.bundle.Relocation;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** All the code that some jobs need, as a bundle holds it and as the engine runs it. The two agree. */
public final class ModuleCode {

    private final OwnCode own;
    private final Libraries libraries;
    private final List<List<Library>> extensions = new ArrayList<>();
    private final boolean usesIceberg;

    /** Takes the extensions that the jobs have {@code named}. Those that the POM declares come too. */
    ModuleCode(OwnCode own, Libraries libraries, Collection<Extension> named) throws IOException {
        this.own = own;
        this.libraries = libraries;
        this.usesIceberg = named.contains(Extension.ICEBERG);
        for (Extension extension : Extension.ALL) {
            if (named.contains(extension) || own.declares(extension)) {
                extensions.add(libraries.extension(extension));
            }
        }
    }

    /** The jars and folders that it comes from, or would if they existed. */
    public List<Path> files() {
        return Stream.concat(
                        own.files().stream(),
                        extensions.stream().flatMap(List::stream).map(Library::file))
                .toList();
    }

    /** The runtime and the extensions with their libraries, then the module's classes and runtime dependencies. */
    List<Part> forBundle() throws IOException {
        List<Part> parts = new ArrayList<>(List.of(new Part(libraries.runtime(), Relocation.OF_RUNTIME)));
        for (List<Library> extension : extensions) {
            parts.add(new Part(extension, Relocation.ofAll(extension)));
        }
        parts.add(new Part(own.part().libraries(), own.part().relocation().and(Relocation.OF_RUNTIME)));
        return parts;
    }

    /** The Iceberg that Glue would add, then what a bundle holds. The engine has the runtime already. */
    List<Call.Entry> forEngine(GlueVersion glue) throws IOException {
        List<Call.Entry> all = new ArrayList<>(OwnCode.entries(usesIceberg ? libraries.iceberg(glue) : List.of()));
        all.addAll(own.forEngine());
        for (List<Library> extension : extensions) {
            all.addAll(OwnCode.entries(extension));
        }
        return all.stream().distinct().toList();
    }
}
