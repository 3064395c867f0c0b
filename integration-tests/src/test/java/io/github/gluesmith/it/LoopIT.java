package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What makes the loop quick must never make it wrong. */
class LoopIT {

    private static final String JOB_FILE = "src/main/glue/greet.yaml";
    private static final String CLASS_FILE = "src/main/java/com/example/Greet.java";
    private static final String LOG = "target/glue/engine-5.1.log";
    private static final String WATCHING = "Watching for changes";

    private static final String JOB = """
            parameters: {column: {default: name}}
            sources:
              people: {format: csv, path: "s3://lake/in/", sample: people.csv}
            steps:
              picked: {transform: SelectFields, input: people, paths: "${column}"}
              greeted: {transform: Greet, input: picked}
            sinks:
              all: {input: greeted, format: json, path: "s3://lake/out/"}
            """;

    /** Its function runs in Spark's tasks, and its bean in generated code. Each has a class loader of its own. */
    private static final String TRANSFORM = """
            package com.example;

            import io.github.gluesmith.spec.*;
            import io.github.gluesmith.transform.*;
            import org.apache.spark.api.java.function.MapFunction;
            import org.apache.spark.sql.*;

            public class Greet extends GlueTransform<DynamicFrame> {
                static final Argument<DynamicFrame> FRAME = Argument.required("frame", DynamicFrame.TYPE, "Rows.");

                public static class Greeting {
                    private String text;
                    public String getText() { return text; }
                    public void setText(String text) { this.text = text; }
                }

                public Greet() {
                    super(Signature.of("Greets.", DynamicFrame.class, "Greetings.").taking(FRAME));
                }

                @Override
                protected DynamicFrame run(Step step) {
                    MapFunction<Row, Greeting> greet = row -> {
                        Greeting greeting = new Greeting();
                        greeting.setText("hello " + row.get(0) + " from " + ProcessHandle.current().pid());
                        return greeting;
                    };
                    Dataset<Row> rows = step.get(FRAME).toDF();
                    rows.sparkSession().conf().set("spark.sql.codegen.factoryMode", "CODEGEN_ONLY");
                    return DynamicFrame.fromDF(rows.map(greet, Encoders.bean(Greeting.class)).toDF());
                }
            }
            """;

    @Test
    void validationIsRepeatedOnlyAfterAChange() throws Exception {
        TestProject project = module(TestProject.named("loop validate"), "app", "");
        project.mvn("glue:validate").succeeded();

        assertThat(project.delete(LOG).mvn("glue:validate").succeeded()).contains("Valid: greet");
        assertThat(project.path(LOG)).doesNotExist();

        assertThat(project.mvn("glue:validate", "-Dglue.param.column=nmae").failed())
                .contains("'nmae'");

        FileTime saved = Files.getLastModifiedTime(project.path("people.csv"));
        Files.setLastModifiedTime(project.write("people.csv", "nome\nAda\n").path("people.csv"), saved);
        assertThat(project.mvn("glue:validate").failed()).contains("Did you mean 'nome'?");

        project.write("people.csv", "name\nAda\n")
                .write(CLASS_FILE, TRANSFORM.replace(".toDF();", ".toDF().select(\"gone\");"));
        assertThat(project.mvn("glue:validate").failed()).contains("`gone`");
    }

    @Test
    void modulesWithClassesOfTheSameNameShareOneEngine() throws Exception {
        String modules = "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>";
        TestProject project = TestProject.named("loop modules").write("pom.xml", TestProject.pom("all", modules, ""));
        module(project, "a", "a/");
        module(project, "b", "b/").write("b/" + CLASS_FILE, TRANSFORM.replace("hello", "howdy"));

        String output = project.mvn("-T2", "glue:validate", "glue:run").succeeded();

        List<MatchResult> greetings = Pattern.compile("(\\w+) Ada from (\\d+)")
                .matcher(output)
                .results()
                .toList();
        assertThat(greetings).extracting(match -> match.group(1)).containsExactlyInAnyOrder("hello", "howdy");
        assertThat(greetings.getFirst().group(2)).isEqualTo(greetings.get(1).group(2));
        assertThat(ProcessHandle.of(Long.parseLong(greetings.getFirst().group(2))))
                .isEmpty();
    }

    @Test
    void watchFollowsEveryKindOfFileAndSurvivesMistakes() throws Exception {
        TestProject project = module(TestProject.named("loop watch"), "app", "");
        try (RunningBuild watch = project.start("glue:watch")) {
            assertThat(watch.until(WATCHING)).contains("hello Ada");

            project.write("people.csv", "name\nGrace\n");
            assertThat(watch.until(WATCHING)).contains("hello Grace");

            project.write(JOB_FILE, "steps: [");
            assertThat(watch.until(WATCHING)).contains("[ERROR] " + JOB_FILE + ":1:");
            project.write(JOB_FILE, JOB);
            assertThat(watch.until(WATCHING)).contains("hello Grace");

            project.write(CLASS_FILE, TRANSFORM.replace("return greeting;", "return"));
            assertThat(watch.until(WATCHING)).contains("Greet.java").doesNotContain("hello");
            project.write(CLASS_FILE, TRANSFORM.replace("hello", "howdy"));
            assertThat(watch.until(WATCHING)).contains("howdy Grace");

            project.write("src/test/glue/greet.test.yaml", "cases: {nobody is greeted: {expect: {all: []}}}");
            assertThat(watch.until(WATCHING)).contains("1 of 1 case failed");

            List<ProcessHandle> engines = watch.process().descendants().toList();
            watch.process().destroyForcibly();
            assertThat(engines).hasSize(1);
            assertThat(engines.getFirst().onExit()).succeedsWithin(1, TimeUnit.MINUTES);
        }
    }

    @Test
    void aWarmUpIsAnnouncedOnceAndACutOffCacheDoesNoHarm() throws Exception {
        TestProject project = TestProject.named("loop warm-up")
                .write("pom.xml", TestProject.pom("app", "", ""))
                .write("people.csv", "name\nAda\n")
                .write(JOB_FILE, JOB.replace("Greet,", "DropNullFields,"));
        project.mvn("glue:run").succeeded();
        assertThat(project.mvn("glue:run").succeeded()).doesNotContain("Warming up");
        assertThat(project.read("target/glue/engine-5.1.args")).contains("-XX:SharedArchiveFile=");

        try (Stream<Path> cached = Files.walk(Maven.CACHE)) {
            for (Path file : cached.filter(Files::isRegularFile).toList()) {
                try (var bytes = Files.newInputStream(file)) {
                    Path copy = project.path("cache").resolve(Maven.CACHE.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.write(copy, bytes.readNBytes(9_000));
                }
            }
        }
        assertThat(project.env("CI", "true")
                        .mvn("glue:run", "-Dglue.cacheDirectory=cache")
                        .succeeded())
                .contains("| Ada")
                .doesNotContain("Warming up");

        try (RunningBuild killed = project.env("CI", null).start("glue:run", "-Dglue.cacheDirectory=cache")) {
            assertThat(killed.until("Warming up")).contains("| Ada").endsWith("Warming up");
        }
    }

    private static TestProject module(TestProject project, String name, String folder) throws IOException {
        return project.write(folder + "pom.xml", TestProject.pom(name, Dependencies.ofTransforms("provided"), ""))
                .write(folder + "people.csv", "name\nAda\n")
                .write(folder + JOB_FILE, JOB)
                .write(folder + CLASS_FILE, TRANSFORM);
    }
}
