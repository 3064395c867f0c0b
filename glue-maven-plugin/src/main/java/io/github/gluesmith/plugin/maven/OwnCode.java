package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.plugin.bundle.Bundle;
import io.github.gluesmith.plugin.bundle.CompileClassPath;
import io.github.gluesmith.plugin.bundle.EntryTime;
import io.github.gluesmith.plugin.bundle.GlueFit;
import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.plugin.bundle.Part;
import io.github.gluesmith.plugin.bundle.Relocation;
import io.github.gluesmith.plugin.bundle.TransformIndex;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.files.Fingerprint;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** A module's classes and dependencies as they are at this moment, without the runtime and the extensions. */
final class OwnCode {

    private static final String CHECKED = OwnCode.class.getName() + ".checked ";

    private record Checked(List<Object> content, List<Problem> problems) {}

    private final MavenProject project;
    private final Libraries libraries;
    private final Dependencies dependencies;
    private final List<Library> runtime;
    private final Part part;
    private final List<Call.Entry> entries;

    /** Takes the module's {@code classes}, which must be up to date, and the packages that it relocates. */
    OwnCode(MavenProject project, Libraries libraries, Optional<Path> classes, Relocation relocation)
            throws IOException {
        this.project = project;
        this.libraries = libraries;
        this.dependencies = new Dependencies(project.getArtifacts());
        this.runtime = libraries.runtime();
        dependencies.requireVersionOf(runtime.getFirst());

        Optional<Path> transforms = classes.isPresent() && Files.isDirectory(classes.get())
                ? TransformIndex.write(
                        classes.get(), ModuleBuild.workDirectory(project).resolve("transforms"))
                : Optional.empty();
        Stream<Library> module = Stream.concat(classes.stream(), transforms.stream())
                .map(folder ->
                        new Library(project.getGroupId(), project.getArtifactId(), project.getVersion(), folder));
        Stream<Library> shipped = dependencies.shipped().stream()
                .filter(library -> ofRuntime(library).isEmpty())
                // A sibling module with no classes has no folder for them.
                .filter(library -> Files.exists(library.file()));
        List<Library> bundled = Stream.concat(module, shipped).toList();
        this.part = new Part(bundled, relocation.limitTo(bundled));
        this.entries = entries(part.libraries());
    }

    Part part() {
        return part;
    }

    /** Whether the POM declares {@code extension}, for the module's Java. */
    boolean declares(Extension extension) {
        return dependencies.include(runtime.getFirst().groupId(), extension.artifactId());
    }

    /** The jars and folders that it comes from, or would if they existed. */
    List<Path> files() {
        return Stream.concat(
                        Stream.of(Path.of(project.getBuild().getOutputDirectory())),
                        dependencies.shipped().stream().map(Library::file))
                .toList();
    }

    /** The jars and folders as they are, or one jar of them all where packages move. */
    List<Call.Entry> forEngine() throws IOException {
        return part.relocation().movesNothing() ? entries : List.of(entry(relocated()));
    }

    /** What doesn't fit {@code glue}. The same code is looked through only once in a build. */
    List<Problem> misfits(GlueVersion glue) throws IOException {
        String key = CHECKED + glue.label();
        if (project.getContextValue(key) instanceof Checked earlier
                && earlier.content().equals(content())) {
            return earlier.problems();
        }
        Problems problems = new Problems();
        new GlueFit(part, dependencies.leftToGlue(), getCompileClassPath())
                .check(glue, libraries.spark(glue), problems);
        for (Library library : dependencies.shipped()) {
            ofRuntime(library)
                    .filter(ours -> !ours.version().equals(library.version()))
                    .ifPresent(ours -> problems.warn(
                            Position.NONE,
                            "The project has " + library + ", but the Gluesmith runtime brings version "
                                    + ours.version() + ", which is used in its place. Depend on that version."));
        }
        project.setContextValue(key, new Checked(content(), problems.all()));
        return problems.all();
    }

    /** The libraries as the engine is told of them. */
    static List<Call.Entry> entries(List<Library> libraries) throws IOException {
        List<Call.Entry> entries = new ArrayList<>();
        for (Library library : libraries) {
            entries.add(entry(library.file()));
        }
        return entries;
    }

    private static Call.Entry entry(Path file) throws IOException {
        return new Call.Entry(
                file.toString(), new Fingerprint().files(List.of(file)).finish());
    }

    /** Each content gets a jar of its own, since Windows can't replace one that the engine has open. */
    private Path relocated() throws IOException {
        String key = new Fingerprint()
                .texts(content())
                .files(List.of(libraries.pluginJar()))
                .finish();
        return new Shelf(ModuleBuild.workDirectory(project).resolve("relocated"), 1).findOrMake(key, draft -> {
            Path jar = draft.resolve("jar");
            new Bundle(List.of(), List.of(part), EntryTime.DEFAULT).writeTo(jar);
            return jar;
        });
    }

    private CompileClassPath getCompileClassPath() {
        return new CompileClassPath(
                Stream.concat(
                                part.libraries().stream().map(Library::file),
                                dependencies.artifacts().stream()
                                        .filter(artifact ->
                                                artifact.getArtifactHandler().isAddedToClasspath())
                                        .map(artifact -> artifact.getFile().toPath()))
                        .distinct()
                        .toList(),
                part.libraries().stream()
                        .flatMap(library -> libraries.findReactorModule(library).stream())
                        .toList());
    }

    private List<Object> content() {
        return List.of(part.relocation(), entries);
    }

    private Optional<Library> ofRuntime(Library library) {
        return runtime.stream().filter(ours -> ours.key().equals(library.key())).findFirst();
    }
}
