package io.github.gluesmith.plugin.bundle;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks that a project's classes and libraries can run on a Glue version, and says where Glue's will replace them. */
public final class GlueFit {

    private static final Pattern SCALA_SUFFIX = Pattern.compile(".*_(2\\.1\\d|3)");

    private final Part project;
    private final List<Library> leftToGlue;
    private final CompileClassPath classPath;
    private final Map<Library, List<ClassFile>> classes = new LinkedHashMap<>();

    /**
     * Reads the classes of {@code project}.
     *
     * @param leftToGlue the project's direct dependencies on Spark, Hadoop and Scala, which no bundle holds
     */
    public GlueFit(Part project, List<Library> leftToGlue, CompileClassPath classPath) throws IOException {
        this.classPath = classPath;
        this.project = project;
        this.leftToGlue = leftToGlue;
        for (Library library : project.libraries()) {
            classes.put(library, ClassFile.allIn(library));
        }
    }

    /** Notes what cannot run as errors, and what may not run as meant as warnings. {@code spark} is Glue's. */
    public void check(GlueVersion glue, List<Library> spark, Problems problems) throws IOException {
        project.relocation()
                .requireFoundIn(classes.values().stream().flatMap(List::stream).toList(), problems);
        new JavaCompatibilityCheck(classPath, glue).checkClasses(classes, problems);
        // The Scala version of an unknown Glue version is only a guess.
        Consumer<String> misfit = message -> problems.add(
                glue.isKnown() ? Problem.error(Position.NONE, message) : Problem.warning(Position.NONE, message));
        classes.keySet().forEach(library -> checkScala(library, glue).ifPresent(misfit));
        for (Library library : leftToGlue) {
            if (library.key().equals("org.scala-lang:scala-library")
                    || library.artifactId().startsWith("scala3-")) {
                checkOwnScala(library, glue).ifPresent(misfit);
            } else if (library.groupId().equals("org.apache.spark")
                    && !minor(library.version()).equals(minor(glue.spark()))) {
                problems.warn(
                        Position.NONE,
                        "The project is compiled against Spark " + library.version() + ", but Glue " + glue.label()
                                + " runs Spark " + glue.spark()
                                + ". Use only what both have, or declare that version.");
            }
        }
        new Clashes(classes, project.relocation()).report(glue, spark, problems);
    }

    private static Optional<String> checkScala(Library library, GlueVersion glue) {
        Matcher suffix = SCALA_SUFFIX.matcher(library.artifactId());
        if (!suffix.matches() || suffix.group(1).equals(glue.scalaBinary())) {
            return Optional.empty();
        }
        return Optional.of(library + " is built for Scala " + suffix.group(1) + ", but Glue " + glue.label()
                + " runs Scala " + glue.scalaBinary() + ". Depend on "
                + library.artifactId().substring(0, suffix.start(1)) + glue.scalaBinary() + " in its place.");
    }

    private static Optional<String> checkOwnScala(Library scala, GlueVersion glue) {
        return Optional.of(scala.version())
                .filter(version -> !minor(version).equals(glue.scalaBinary()))
                .map(version -> "The project is built with Scala " + version + ", but Glue " + glue.label()
                        + " runs Scala " + glue.scala() + ". Build it with that version.");
    }

    private static String minor(String version) {
        return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
    }
}
