package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExampleIT {

    private static final String BUNDLE = "target/orders-1.0.0-SNAPSHOT-glue.jar";

    /** Makes each JVM leave a file that is named after its process. */
    private static final String COUNT_ENGINES = "-Dglue.jvmArgs=-Xlog:gc:file=jvm-%p";

    private static TestProject project;
    private static String output;

    @BeforeAll
    static void build() throws Exception {
        project = copyOfExample("example");
        output = project.mvn("package", COUNT_ENGINES).succeeded();
    }

    @Test
    void validatesThenPrintsEachSink() {
        assertThat(output)
                .containsSubsequence(
                        "Valid: orders",
                        "orders.to_review: 4 rows",
                        "| order_id | customer            | postcode | ordered_on | total   | repeat_order |",
                        "| A-1008   | Birch Street Bakery | 01060    | 2026-11-16 | 730.20  | True         |",
                        "orders.approved: 8 rows",
                        "| 01***    |")
                .doesNotContain("SparkContext", "SLF4J", "effective model", "JAR will be empty");
        assertThat(project.path("target/glue/run/orders/summary.json")).exists();
        assertThat(project.path("target/glue/run/orders/approved")).isDirectoryContaining("glob:**.parquet");
    }

    @Test
    void runsItsCasesAndTellsEditorsOfItsOwnTransform() throws IOException {
        assertThat(output).contains("orders: 3 cases passed");
        assertThat(project.read("target/glue/schema/job.json")).contains("\"MaskColumn\"");
    }

    @Test
    void oneEngineServesAllGoalsAndEndsWithTheBuild() throws IOException {
        try (Stream<Path> files = Files.list(project.path("target/glue"))) {
            List<Long> engines = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("jvm-"))
                    .map(name -> Long.valueOf(name.substring("jvm-".length())))
                    .toList();

            assertThat(engines).hasSize(1);
            assertThat(ProcessHandle.of(engines.getFirst())).isEmpty();
        }
    }

    @Test
    void bundleIsSmallAndHoldsNothingThatGlueHas() throws IOException {
        assertThat(Files.size(project.path(BUNDLE))).isLessThan(3_000_000);
        try (JarFile jar = new JarFile(project.path(BUNDLE).toFile())) {
            List<String> names = jar.stream().map(ZipEntry::getName).toList();
            String mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");

            assertThat(names).contains(mainClass.replace('.', '/') + ".class", "META-INF/gluesmith/jobs/orders.yaml");
            assertThat(names)
                    .filteredOn(name -> name.endsWith(".class"))
                    .allMatch(name -> name.startsWith("io/github/gluesmith/") || name.startsWith("com/example/"))
                    .noneMatch(name -> name.startsWith("io/github/gluesmith/engine/"));
        }
    }

    @Test
    void bundleIsTheSameInAnotherFolderTimeZoneAndProfile() throws Exception {
        TestProject elsewhere = copyOfExample("example elsewhere").env("TZ", "Pacific/Auckland");

        elsewhere.mvn("-Pdev", "glue:bundle").succeeded();

        assertThat(elsewhere.path(BUNDLE)).hasSameBinaryContentAs(project.path(BUNDLE));
    }

    private static TestProject copyOfExample(String name) throws IOException {
        Path example = Maven.CHECKOUT.resolve("examples");
        return TestProject.named(name)
                .copy(example.resolve("pom.xml"), "pom.xml")
                .copy(example.resolve("src"), "src");
    }
}
