package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import java.util.Set;
import org.apache.maven.artifact.Artifact;

/** A project's resolved dependencies, by what becomes of them on Glue. */
record Dependencies(Set<Artifact> artifacts) {

    /** Glue has these, and all that they bring. */
    private static final List<String> GROUPS_ON_GLUE =
            List.of("org.apache.spark:", "org.apache.hadoop:", "org.scala-lang:");

    /** Those that a job needs when it runs, and that Glue doesn't have. */
    List<Library> shipped() {
        return artifacts.stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                .filter(artifact -> List.of("compile", "runtime").contains(artifact.getScope()))
                .filter(artifact -> !comesWithGlue(artifact))
                .map(Dependencies::library)
                .toList();
    }

    /** The direct ones on Spark, Hadoop and Scala. */
    List<Library> leftToGlue() {
        return artifacts.stream()
                .filter(artifact -> artifact.getDependencyTrail().size() == 2 && comesWithGlue(artifact))
                .map(Dependencies::library)
                .toList();
    }

    /** Whether the module's own code, and not just its tests, may use this library. */
    boolean include(String groupId, String artifactId) {
        return artifacts.stream()
                .anyMatch(artifact -> artifact.getGroupId().equals(groupId)
                        && artifact.getArtifactId().equals(artifactId)
                        && !artifact.getScope().equals("test"));
    }

    /** Code that was compiled against one runtime must not be shipped with another. */
    void requireVersionOf(Library runtime) {
        Problems problems = new Problems();
        for (Artifact artifact : artifacts) {
            if (artifact.getGroupId().equals(runtime.groupId())
                    && !artifact.getBaseVersion().equals(runtime.version())) {
                List<String> trail = artifact.getDependencyTrail();
                problems.error(
                        Position.NONE,
                        "The project depends on " + library(artifact)
                                + (trail.size() > 2 ? ", through " + trail.get(1) : "")
                                + ", but glue-maven-plugin " + runtime.version()
                                + " runs and ships only its own version. "
                                + "Give both the same version in the POM, best through one property.");
            }
        }
        problems.throwIfErrors();
    }

    private static boolean comesWithGlue(Artifact artifact) {
        return artifact.getDependencyTrail().stream()
                .skip(1)
                .anyMatch(coordinates -> GROUPS_ON_GLUE.stream().anyMatch(coordinates::startsWith));
    }

    private static Library library(Artifact artifact) {
        return new Library(
                artifact.getGroupId(),
                artifact.getArtifactId(),
                artifact.getBaseVersion(),
                artifact.getFile().toPath());
    }
}
