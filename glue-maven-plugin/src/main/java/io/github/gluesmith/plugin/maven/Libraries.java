package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.plugin.bundle.ReactorModule;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.files.Fingerprint;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.classworlds.realm.ClassRealm;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches Spark and our own jars. They come as plugins do, so mirrors, proxies and -o apply. */
public final class Libraries {

    /** Annotations for documentation, whose POM makes Maven print a warning in every build. */
    private static final List<Exclusion> NOT_NEEDED =
            List.of(new Exclusion("org.apache.yetus", "audience-annotations", "*", "*"));

    /**
     * Replaces Spark's own Hadoop, whose login calls a method that throws from Java 23. Glue has 3.4.1 or 3.4.2. Hadoop's
     * SLF4J 1.7 is excluded, as it would silence Spark's log.
     */
    private static final List<Dependency> HADOOP = Stream.of("hadoop-client-api", "hadoop-client-runtime")
            .map(artifactId -> new DefaultArtifact("org.apache.hadoop:" + artifactId + ":3.4.3"))
            .map(artifact -> new Dependency(artifact, "", null, List.of(new Exclusion("org.slf4j", "*", "*", "*"))))
            .toList();

    private final RepositorySystem repositories;
    private final MavenSession session;
    private final MavenProject project;
    private final PluginDescriptor plugin;
    private final Shelf classPaths;

    public Libraries(
            RepositorySystem repositories,
            MavenSession session,
            MavenProject project,
            PluginDescriptor plugin,
            Shelf classPaths) {
        this.classPaths = classPaths;
        this.repositories = repositories;
        this.session = session;
        this.project = project;
        this.plugin = plugin;
    }

    /** Returns the module that builds {@code library}, also if {@code -pl} excludes it from this build. */
    Optional<ReactorModule> findReactorModule(Library library) {
        return session.getAllProjects().stream()
                .filter(module -> module.getGroupId().equals(library.groupId())
                        && module.getArtifactId().equals(library.artifactId())
                        && module.getVersion().equals(library.version()))
                .findFirst()
                .map(module ->
                        new ReactorModule(library, Path.of(module.getBuild().getOutputDirectory())));
    }

    /** Glue's Spark with its libraries. */
    List<Library> spark(GlueVersion glue) throws IOException {
        return resolveOnce("org.apache.spark:spark-sql_" + glue.scalaBinary() + ":" + glue.spark());
    }

    /** Glue's Iceberg. */
    List<Library> iceberg(GlueVersion glue) throws IOException {
        return resolve(glue.icebergRuntime());
    }

    /** The runtime, then its libraries. */
    List<Library> runtime() throws IOException {
        return resolve(own("transforms-runtime"));
    }

    /** The engine, then the runtime with its libraries. */
    List<Library> engine() throws IOException {
        return resolve(own("local-engine"));
    }

    /** The extension, then its libraries, without the runtime's. */
    List<Library> extension(Extension extension) throws IOException {
        List<Library> ofRuntime = runtime();
        return resolveOnce(own(extension.artifactId())).stream()
                .filter(library -> !ofRuntime.contains(library))
                .toList();
    }

    /** Puts the AWS SDK on the plugin's own class path. */
    public void loadAwsClients() throws IOException {
        ClassRealm realm = plugin.getClassRealm();
        for (Library library : resolve(plugin.getGroupId() + ":aws-clients:pom:" + plugin.getVersion())) {
            // A jar that the realm has already is not added again.
            realm.addURL(library.file().toUri().toURL());
        }
    }

    Path pluginJar() {
        return plugin.getPluginArtifact().getFile().toPath();
    }

    private String own(String artifactId) {
        return plugin.getGroupId() + ":" + artifactId + ":" + plugin.getVersion();
    }

    /** Keeps the list, for which Maven would read hundreds of POMs in each build. A new snapshot of ours gets a new one. */
    private List<Library> resolveOnce(String coordinates) throws IOException {
        String key = new Fingerprint()
                .texts(coordinates, session.getLocalRepository().getBasedir())
                .files(List.of(pluginJar()))
                .finish();
        Optional<List<Library>> kept = LibraryList.find(classPaths, key);
        if (kept.isPresent()) {
            return kept.get();
        }
        List<Library> resolved = resolve(coordinates);
        LibraryList.keep(classPaths, key, resolved);
        return resolved;
    }

    /** The artifact and what it needs to run, in class path order. */
    private List<Library> resolve(String coordinates) throws IOException {
        Map<String, List<Library>> known = BuildState.of(session).resolved();
        List<Library> libraries = known.get(coordinates);
        if (libraries != null) {
            return libraries;
        }
        CollectRequest graph = new CollectRequest()
                .addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime", false, NOT_NEEDED))
                .setManagedDependencies(HADOOP)
                .setRepositories(project.getRemotePluginRepositories());
        try {
            libraries = repositories
                    .resolveDependencies(session.getRepositorySession(), new DependencyRequest(graph, null))
                    .getArtifactResults()
                    .stream()
                    .map(ArtifactResult::getArtifact)
                    .filter(artifact -> artifact.getExtension().equals("jar"))
                    .map(jar -> new Library(jar.getGroupId(), jar.getArtifactId(), jar.getBaseVersion(), jar.getPath()))
                    .toList();
        } catch (DependencyResolutionException e) {
            String remedy = session.isOffline() ? "Run once without -o." : "Check the network and settings.xml.";
            throw new IOException("Cannot fetch " + coordinates + ". " + remedy, e);
        }
        known.put(coordinates, libraries);
        return libraries;
    }
}
