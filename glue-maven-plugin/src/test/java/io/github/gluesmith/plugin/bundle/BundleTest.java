package io.github.gluesmith.plugin.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;

class BundleTest {

    private static final JobFile JOB = new JobFile("src/main/glue/zips.yml", "description: Köln\n");
    private static final String SERVICE = "META-INF/services/com.example.Service";

    @TempDir
    Path folder;

    @Test
    void holdsJobsAndMergesTheClassPath() throws IOException {
        Path first = jar(Map.of(
                "a.txt",
                "first",
                SERVICE,
                "# ours\r\ncom.example.A # best",
                "META-INF/NOTICE",
                "By A",
                "META-INF/MANIFEST.MF",
                "Main-Class: Other",
                "META-INF/KEY.SF",
                "",
                "META-INF/key.rsa",
                "",
                "META-INF/versions/9/module-info.class",
                ""));
        Path second = jar(Map.of(
                "a.txt",
                "second",
                SERVICE,
                "org.snakeyaml.engine.B\ncom.example.A\n",
                "META-INF/NOTICE",
                "By B",
                "META-INF/versions/11/org/snakeyaml/engine/b.txt",
                "moved"));

        Map<String, String> entries = entries(bundle("", first, second));

        assertThat(entries.remove("META-INF/MANIFEST.MF")).contains("Main-Class: io.github.gluesmith.run.JobMain");
        assertThat(entries)
                .isEqualTo(Map.of(
                        "META-INF/gluesmith/jobs.txt",
                        "zips\n",
                        "META-INF/gluesmith/jobs/zips.yaml",
                        JOB.text(),
                        "a.txt",
                        "first",
                        SERVICE,
                        "com.example.A\nio.github.gluesmith.shaded.snakeyaml.B\n",
                        "META-INF/NOTICE",
                        "By A\nBy B\n",
                        "META-INF/versions/11/io/github/gluesmith/shaded/snakeyaml/b.txt",
                        "moved"));
    }

    @Test
    void theFirstLibraryWinsAlsoForNewerJavaAndInReferenceConf() throws IOException {
        String withByteOrderMark = new String(new char[] {0xEF, 0xBB, 0xBF}) + "com.example.A";
        Path first = jar(Map.of("A.class", "first", "reference.conf", "a = 1", SERVICE, withByteOrderMark));
        Path second = jar(Map.of("META-INF/versions/11/A.class", "second", "reference.conf", "a = 2\nb = 2"));

        assertThat(entries(bundle("", first, second)))
                .containsEntry("A.class", "first")
                .doesNotContainKey("META-INF/versions/11/A.class")
                .containsEntry("reference.conf", "a = 2\nb = 2\na = 1\n")
                .containsEntry(SERVICE, "com.example.A\n");
    }

    @Test
    void theRuntimeReadsYamlWithItsLibraryMoved() throws Exception {
        Path bundle = bundle("", homeOf(JobReader.class), homeOf(Load.class));

        assertThat(entries(bundle).keySet()).noneMatch(name -> name.startsWith("org/"));
        URL[] classPath = {bundle.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
            Class<?> file = loader.loadClass(JobFile.class.getName());
            Class<?> problems = loader.loadClass(Problems.class.getName());
            Object spec = loader.loadClass(JobReader.class.getName())
                    .getMethod("read", file, problems)
                    .invoke(
                            null,
                            file.getConstructor(String.class, String.class).newInstance(JOB.path(), JOB.text()),
                            problems.getConstructor().newInstance());

            assertThat(spec).asString().contains("description=Köln,");
        }
    }

    @Test
    void aClassThatIsNotBundledKeepsItsName() throws IOException {
        Library sdk = new Library(
                "g",
                "sdk",
                "1",
                jar(Map.of("com/amazonaws/glue/Client.class", "", "com/amazonaws/Messages_en.properties", "")));
        Relocation relocation =
                Relocation.of(List.of("com.amazonaws")).limitTo(List.of(sdk)).and(Relocation.OF_RUNTIME);
        byte[] user = java.lang.classfile.ClassFile.of()
                .build(
                        ClassDesc.of("com.example.Job"),
                        type -> type.withField("client", ClassDesc.of("com.amazonaws.glue.Client"), 0)
                                .withField("context", ClassDesc.of("com.amazonaws.glue.GlueContext"), 0));

        assertThat(java.lang.classfile.ClassFile.of()
                        .parse(relocation.classFile(user))
                        .fields())
                .extracting(field -> field.fieldType().stringValue())
                .containsExactly(
                        "Lio/github/gluesmith/relocated/com/amazonaws/glue/Client;",
                        "Lcom/amazonaws/glue/GlueContext;");
        assertThat(List.of("com.amazonaws.glue.GlueContext", "META-INF/services/com.amazonaws.glue.Hook"))
                .allMatch(name -> relocation.name(name).equals(name));
        assertThat(List.of("com.amazonaws.glue.Client", "com.amazonaws.Messages", "/com/amazonaws/%s.json"))
                .allMatch(name -> relocation.name(name).contains("relocated"));
    }

    @Test
    void aFolderGivesTheSameBytesAsTheJarThatMavenMakesOfIt() throws IOException {
        Path classes = Files.createDirectories(folder.resolve("classes/b")).getParent();
        Files.writeString(classes.resolve("b/c.txt"), "c");
        Files.writeString(classes.resolve("a.txt"), "a");
        Path jar = jar(Map.of("b/c.txt", "c", "a.txt", "a", "META-INF/maven/g/a/pom.xml", "<project/>"));

        assertThat(bundle("", classes)).hasSameBinaryContentAs(bundle("", jar));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x", "10", "1980-01-01T00:00:00Z", "2027-03-14T02:30:00Z", "2200-01-01T00:00:00Z"})
    void theTimeZoneChangesNoByte(String timestamp) throws IOException {
        TimeZone original = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
            Path west = bundle(timestamp);
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));

            assertThat(bundle(timestamp)).hasSameBinaryContentAs(west);
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void readsBothFormsOfTheOutputTimestamp() {
        assertThat(EntryTime.parse("2027-01-01T02:00:00+02:00").utc()).isEqualTo("2027-01-01T00:00:00");
        assertThat(EntryTime.parse("1798761600").utc()).isEqualTo("2027-01-01T00:00:00");
        assertThatThrownBy(() -> EntryTime.parse("today")).hasMessageStartingWith("Invalid project.build.output");
    }

    @Test
    void aBrokenLibraryIsNamedAndLeavesNoFileBehind() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.jar"), "<html>");

        assertThatThrownBy(() -> bundle("", broken)).hasMessageContaining(broken + ", which is no readable jar");
        assertThat(folder.resolve("target")).isEmptyDirectory();
    }

    private Path bundle(String timestamp, Path... classPath) throws IOException {
        Path jar = folder.resolve("target/" + UUID.randomUUID() + ".jar");
        List<Library> libraries = Stream.of(classPath)
                .map(file -> new Library("g", "a", "1", file))
                .toList();
        new Bundle(List.of(JOB), List.of(new Part(libraries, Relocation.OF_RUNTIME)), EntryTime.parse(timestamp))
                .writeTo(jar);
        return jar;
    }

    private Path jar(Map<String, String> entries) throws IOException {
        return TestJars.of(folder, entries);
    }

    private static Map<String, String> entries(Path jar) throws IOException {
        Map<String, String> entries = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(jar))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
                }
            }
        }
        return entries;
    }

    private static Path homeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
