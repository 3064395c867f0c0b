package io.github.gluesmith.plugin.describe;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.fork.EngineClient;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.maven.ModuleBuild;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Asks an engine what transforms there are, with those of every extension. */
public final class Transforms {

    private Transforms() {}

    /** Ours and the module's own. The schemas for editors are written along the way. */
    public static TransformReport of(ModuleBuild module) throws IOException {
        module.startEngine(GlueVersion.DEFAULT);
        EngineClient engine = module.engines(module.code(extensions())).forVersion(GlueVersion.DEFAULT);
        EditorSchemas.of(module).write(engine);
        return ask(engine);
    }

    /** Ours alone, for which no project is needed. */
    public static TransformReport builtIn(ModuleBuild module) throws IOException {
        return ask(module.enginesWith(Optional.empty(), extensions()).forVersion(GlueVersion.DEFAULT));
    }

    private static List<Extension> extensions() {
        return Extension.ALL.stream()
                .filter(extension -> !extension.transforms().isEmpty())
                .toList();
    }

    private static TransformReport ask(EngineClient engine) throws IOException {
        return new TransformReport(engine.ask(new Request.Describe(), Reply.Described.class));
    }
}
