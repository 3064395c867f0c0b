package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.plugin.jobs.Shell;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;

/** The command line of this build, as far as another command for the same module must repeat it. */
public record TypedCommand(MavenSession session, MavenProject project) {
    /** Such as {@code mvn -pl :shop -Pprod}, with only {@code properties}, as others could be secret. */
    public String upToGoal(List<String> properties) {
        List<String> words = new ArrayList<>(List.of("mvn"));
        File pom = session.getRequest().getPom();
        if (pom != null && !pom.toPath().equals(Path.of("pom.xml").toAbsolutePath())) {
            words.addAll(List.of("-f", pom.getPath()));
        }
        if (session.getAllProjects().size() > 1) {
            words.addAll(List.of("-pl", ":" + project.getArtifactId()));
        }
        // A property that isn't repeated may have activated a profile.
        Stream<String> ofPom = project.getActiveProfiles().stream()
                .filter(profile -> Profile.SOURCE_POM.equals(profile.getSource()))
                .map(Profile::getId);
        Stream.concat(session.getRequest().getActiveProfiles().stream(), ofPom)
                .distinct()
                .forEach(profile -> words.add("-P" + profile));
        words.addAll(options(properties.stream()));
        return Shell.line(words.stream());
    }

    /** The -D options that it has for {@code properties}. */
    public List<String> options(Stream<String> properties) {
        return properties
                .filter(session.getUserProperties()::containsKey)
                .map(key -> "-D" + key + "=" + session.getUserProperties().getProperty(key))
                .toList();
    }
}
