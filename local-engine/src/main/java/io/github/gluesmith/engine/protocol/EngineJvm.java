package io.github.gluesmith.engine.protocol;

/** The names by which the plugin starts the engine's programs. It cannot load them, as it has no Spark. */
public final class EngineJvm {

    /** The engine. It takes a {@link Start}, logs to standard error, and exits when its input closes. */
    public static final String MAIN_CLASS = "io.github.gluesmith.engine.Engine";

    /** Runs the command in its arguments for as long as its own input is open. */
    public static final String TETHER_MAIN_CLASS = "io.github.gluesmith.engine.Tether";

    /** The system property that, if true, sets Spark up for a few thousand rows. */
    public static final String SMALL_SAMPLES = "gluesmith.smallSamples";

    private EngineJvm() {}
}
