package io.github.gluesmith.plugin.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlueFitTest {

    private static final String LISTS = "com/google/common/collect/Lists.class";
    private static final String STRINGS = "com/google/common/base/Strings.class";

    @TempDir
    Path folder;

    private final List<Library> project = new ArrayList<>();
    private final List<Library> leftToGlue = new ArrayList<>();
    private final List<Library> spark = new ArrayList<>();
    private final List<ReactorModule> modules = new ArrayList<>();
    private List<String> relocate = List.of();

    @Test
    void aLibraryForANewerJavaIsNamed() throws IOException {
        project.add(library("g:old:1", Map.of("a/Old.class", java(17), "META-INF/versions/21/a/Old.class", java(21))));
        project.add(library("g:new:2", Map.of("b/A.class", java(8), "b/New.class", java(21), "b/No.class", "text")));

        assertThat(check("5.1"))
                .containsExactly("ERROR g:new:2 is compiled for Java 21 (b.New), but Glue 5.1 runs Java 17. "
                        + "Use a version of it that is built for Java 17.");
        assertThat(check("7.0"))
                .singleElement()
                .asString()
                .startsWith("ERROR g:new:2")
                .contains("Glue 7.0 is assumed to run Java 17");
    }

    @Test
    void theProjectsOwnClassesGetTheCompilersSetting() throws IOException {
        byte[] withPreview = {(byte) 0xCA, (byte) 0xFE, (byte) 0xBA, (byte) 0xBE, -1, -1, 0, 61};
        Files.write(folder.resolve("Own.class"), withPreview);
        project.add(new Library("g", "own", "1", folder));
        modules.add(new ReactorModule(project.getFirst(), folder));

        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .contains(
                        "preview features (Own)",
                        "<maven.compiler.release>17</maven.compiler.release>",
                        "--enable-preview");
    }

    @Test
    void theScalaMustBeThatOfEachGlueVersion() throws IOException {
        project.add(library("g:cats_2.12:1", Map.of()));
        leftToGlue.add(library("org.scala-lang:scala-library:2.12.20", Map.of()));
        leftToGlue.add(library("org.apache.spark:spark-sql_2.12:3.5.1", Map.of()));

        assertThat(check("5.0")).isEmpty();
        assertThat(check("6.0"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("ERROR g:cats_2.12:1", "Depend on cats_2.13"),
                        line -> assertThat(line).contains("ERROR", "Scala 2.12.20", "Scala 2.13.17"),
                        line -> assertThat(line).contains("WARNING", "Spark 3.5.1", "Spark 4.1.1"));
    }

    @Test
    void aLibraryThatGlueHasIsNamedWithBothVersionsUntilItIsRelocated() throws IOException {
        spark.add(library("com.google:guava:14", Map.of(LISTS, java(8), STRINGS, java(8))));
        spark.add(library("g:same:1", Map.of("a/Same.class", java(8))));
        project.add(library("com.google:guava:33", Map.of(LISTS, java(11), STRINGS, java(11))));
        project.add(spark.get(1));

        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .contains("WARNING", "com.google:guava:33", "Glue 5.1 has version 14", "<relocate>com.google.common<");

        relocate = List.of("com.google.common.*");
        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void theModulesOfOneReleaseShareAWarningThatMovesNoOtherLibrary() throws IOException {
        for (String module : List.of("common", "thirdparty")) {
            String name = "com/google/" + module + "/deep/A.class";
            spark.add(library("com.google.guava:" + module + ":14", Map.of(name, java(8))));
            project.add(library("com.google.guava:" + module + ":33", Map.of(name, java(11))));
        }

        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .contains("common:33 (with thirdparty)", "<relocate>com.google.common, com.google.thirdparty<");
    }

    @Test
    void seesALibraryOfGluesInsideAnother() throws IOException {
        spark.add(library("com.google:guava:14", Map.of(LISTS, java(8))));
        project.add(library("g:all-in-one:1", Map.of(LISTS, java(11))));

        assertThat(check("5.1")).singleElement().asString().contains("g:all-in-one:1", "com.google:guava:14", "Lists");
    }

    @Test
    void theAwsSdkIsNamedOnce() throws IOException {
        project.add(library("software.amazon.awssdk:s3:2.35.5", Map.of("software/amazon/awssdk/A.class", java(8))));
        project.add(library("software.amazon.awssdk:sts:2.35.5", Map.of("software/amazon/awssdk/B.class", java(8))));

        assertThat(check("5.1")).isEmpty();
        assertThat(check("5.0")).singleElement().asString().contains("s3:2.35.5", "version 2.29.52");
        relocate = List.of("software.amazon.awssdk");
        assertThat(check("5.0")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"5.0, 2.29.52", "5.1, 2.35.5", "6.0, 2.44.6", "6.1, 2.55.8", "7.0, 2.55.8"})
    void comparesAwsSdkV2WithTheVersionOnGlue(String glue, String sdkVersion) throws IOException {
        // The CRT shares the SDK's package, but has its own versions.
        project.add(library(
                "software.amazon.awssdk.crt:aws-crt:0.40.0", Map.of("software/amazon/awssdk/crt/C.class", java(8))));
        project.add(
                library("software.amazon.awssdk:s3:" + sdkVersion, Map.of("software/amazon/awssdk/A.class", java(8))));
        assertThat(check(glue)).isEmpty();

        project.add(library("software.amazon.awssdk:sts:2.20.0", Map.of("software/amazon/awssdk/B.class", java(8))));
        assertThat(check(glue)).singleElement().asString().contains("sts:2.20.0", "version " + sdkVersion);
    }

    @Test
    void awsSdkV1ClashesOnlyBeforeGlue6() throws IOException {
        project.add(library("com.amazonaws:aws-java-sdk-s3:1.12.700", Map.of("com/amazonaws/A.class", java(8))));

        assertThat(check("5.0")).singleElement().asString().contains("version 1.12.569", "Depend on Glue's version");
        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .contains("version 1.12.x", "Keep yours with <relocate>com.amazonaws<");
        assertThat(check("6.0")).isEmpty();
        assertThat(check("6.1")).isEmpty();
    }

    @Test
    void classesThatDifferBetweenLibrariesAreNamed() throws IOException {
        project.add(library("g:a:1", Map.of("p/Same.class", java(8), "p/A.class", java(8), "p/B.class", java(8))));
        project.add(library("g:b:1", Map.of("p/Same.class", java(8), "p/A.class", java(11), "p/B.class", java(11))));

        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .startsWith("WARNING g:a:1 and g:b:1 hold different copies of p.A and 1 more.");
    }

    @Test
    void relocatingAPackageThatTheBundleLacksIsRefused() throws IOException {
        project.add(library("com.google:guava:33", Map.of(LISTS, java(8))));
        relocate = List.of("com.google.comm");

        assertThat(check("5.1")).singleElement().asString().startsWith("ERROR Cannot relocate 'com.google.comm'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org",
                "org.apache.spark.sql",
                "scala",
                "org.slf4j",
                "io.github",
                "com.google.guava:guava",
                "a/b",
                "*"
            })
    void onlyALibrarysPackageCanBeRelocated(String name) {
        assertThatThrownBy(() -> Relocation.of(List.of(name))).hasMessageStartingWith("Cannot relocate '" + name);
    }

    private List<String> check(String glue) throws IOException {
        Problems problems = new Problems();
        new GlueFit(new Part(project, Relocation.of(relocate)), leftToGlue, new CompileClassPath(List.of(), modules))
                .check(GlueVersion.named(glue), spark, problems);
        return problems.all().stream()
                .map(problem -> problem.severity() + " " + problem)
                .toList();
    }

    private Library library(String coordinates, Map<String, String> entries) throws IOException {
        String[] parts = coordinates.split(":", -1);
        return new Library(parts[0], parts[1], parts[2], TestJars.of(folder, entries));
    }

    /** The header of a class for that release. */
    private static String java(int release) {
        return new String(new char[] {0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, (char) (44 + release)});
    }
}
