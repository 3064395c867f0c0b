package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.bundle.Bundle;
import io.github.gluesmith.plugin.bundle.EntryTime;
import io.github.gluesmith.plugin.bundle.Relocation;
import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.files.Fingerprint;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The module that one goal works on: its folders, its code, which is compiled and gathered once, and its engines. */
public final class ModuleBuild {

    private final MavenProject project;
    private final Compilation compilation;
    private final Libraries libraries;
    private final Launcher launcher;
    private final List<String> relocated;
    private final Console console;

    private @Nullable OwnCode own;

    /** Takes the packages that are to be {@code relocated}. */
    public ModuleBuild(
            MavenProject project,
            Compilation compilation,
            Libraries libraries,
            Launcher launcher,
            List<String> relocated,
            Console console) {
        this.project = project;
        this.compilation = compilation;
        this.libraries = libraries;
        this.launcher = launcher;
        this.relocated = relocated;
        this.console = console;
    }

    public static Path workDirectory(MavenProject project) {
        return Path.of(project.getBuild().getDirectory(), "glue");
    }

    public Path workDirectory() {
        return workDirectory(project);
    }

    public Path baseDirectory() {
        return project.getBasedir().toPath();
    }

    public Path pom() {
        return project.getFile().toPath();
    }

    public Path classesDirectory() {
        return Path.of(project.getBuild().getOutputDirectory());
    }

    public Path testReports() {
        return Path.of(project.getBuild().getDirectory(), "surefire-reports");
    }

    /** Brings the classes up to date. */
    public void compile() throws IOException {
        compilation.freshClasses();
    }

    /** As {@link #compile}, for later modules. A goal that uses no classes does nothing. */
    public void compileForOthers() throws IOException {
        if (compilation.isPossible()) {
            compile();
        }
    }

    /** Takes the code as it is from now on, for a goal that goes on while files change. */
    public void forgetCode(boolean sourcesChanged) {
        own = null;
        compilation.forget(sourcesChanged);
    }

    /** The module's classes and dependencies, and {@code extensions}. */
    public ModuleCode code(Collection<Extension> extensions) throws IOException {
        return new ModuleCode(own(), libraries, extensions);
    }

    /** Differs whenever the module's classes, its dependencies or this plugin do. */
    public String fingerprintOfCode() throws IOException {
        return new Fingerprint()
                .files(List.of(libraries.pluginJar()))
                .files(own().files())
                .finish();
    }

    /** The settings and versions that can change an engine's answers, apart from the content of files. */
    public List<Object> engineSettings() throws IOException {
        return List.of(
                launcher.settings(),
                relocated,
                libraries.pluginJar(),
                project.getArtifacts().stream()
                        .map(artifact -> List.of(artifact, artifact.getFile()))
                        .toList());
    }

    /** The files that tell this plugin, and the Java and jars of the Spark that was started, from any other. */
    public List<Path> engineFiles() {
        return launcher.files();
    }

    /** Sets Spark starting, as it takes longer than all else before the first request. A broken file needs none. */
    public void startSpark(ModuleJobs jobs, Start purpose) throws IOException {
        Problems problems = new Problems();
        Collection<GlueVersion> versions = jobs.versions(problems).values();
        if (!problems.hasErrors()) {
            launcher.startSpark(versions, jobs.samples().areSmall(), purpose);
        }
    }

    /** Sets an engine starting that will be asked nothing that needs Spark. */
    public void startEngine(GlueVersion version) throws IOException {
        launcher.start(version);
    }

    public Engines engines(ModuleCode code) {
        return launcher.engines(code);
    }

    /** Engines with the code that {@code jobs} need, which must fit their Glue versions. */
    public Engines engines(ModuleJobs jobs) throws IOException {
        requireFit(jobs);
        return engines(code(jobs.extensions()));
    }

    /** Engines with the code in a {@code bundle} that was built earlier, or else with none of the module's. Nothing is fetched until one is asked for. */
    public Engines enginesWith(Optional<Path> bundle, Collection<Extension> extensions) {
        return version -> {
            OwnCode given = new OwnCode(project, libraries, bundle, Relocation.of(List.of()));
            return engines(new ModuleCode(given, libraries, extensions)).forVersion(version);
        };
    }

    /**
     * Checks the module's code against the Glue versions of {@code jobs}. It comes before an engine loads the code, which
     * a class for a newer Java would only crash.
     *
     * @return the warnings, which have been printed
     */
    public List<Problem> requireFit(ModuleJobs jobs) throws IOException {
        OwnCode code = own();
        Problems problems = new Problems();
        // What is wrong in the job files is left for validation to say.
        for (GlueVersion version :
                new LinkedHashSet<>(jobs.versions(new Problems()).values())) {
            code.misfits(version).forEach(problems::add);
        }
        console.report(problems);
        return problems.all();
    }

    /** Writes the bundle of all the module's jobs, whichever are selected. */
    public Path bundle(ModuleJobs jobs, EntryTime time) throws IOException {
        ModuleJobs all = jobs.withAllSelected();
        requireFit(all);
        Path jar = Path.of(project.getBuild().getDirectory(), project.getBuild().getFinalName() + "-glue.jar");
        new Bundle(all.all(), code(all.extensions()).forBundle(), time).writeTo(jar);
        console.info("Wrote " + console.name(jar) + ": " + Words.count(all.all().size(), "job") + ", "
                + Words.count(Files.size(jar), "byte"));
        return jar;
    }

    /** Makes the next start quicker, for each Spark that this goal has used. */
    public void warmUp() throws IOException {
        launcher.warmUp();
    }

    private OwnCode own() throws IOException {
        if (own == null) {
            Relocation relocation = Relocation.of(relocated);
            own = new OwnCode(project, libraries, compilation.freshClasses(), relocation);
        }
        return own;
    }
}
