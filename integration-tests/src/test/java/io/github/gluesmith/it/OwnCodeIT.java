package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** Goals that are called alone, in a parallel build whose jobs use a transform of their own and a sibling module. */
class OwnCodeIT {

    private static final String GREETING = "words/src/main/java/com/example/Greeting.java";
    private static final String GREETING_SOURCE = """
            package com.example;

            public class Greeting {
                public static String text() {
                    return "hello";
                }
            }
            """;

    private static final String TRANSFORM = """
            package com.example;

            import io.github.gluesmith.spec.*;
            import io.github.gluesmith.transform.*;
            import org.apache.spark.sql.functions;

            public class Greet extends GlueTransform<DynamicFrame> {
                static final Argument<DynamicFrame> FRAME = Argument.required("frame", DynamicFrame.TYPE, "Rows.");
                static final Argument<String> WHOM = Argument.required("whom", ValueType.TEXT, "A name.");

                public Greet() {
                    super(Signature.of("Adds a greeting.", DynamicFrame.class, "More.").taking(FRAME, WHOM));
                }

                @Override
                protected DynamicFrame run(Step step) {
                    System.out.println("printed by Greet");
                    String greeting = Greeting.text() + " " + step.get(WHOM);
                    return DynamicFrame.fromDF(step.get(FRAME).toDF().withColumn("greeting", functions.lit(greeting)));
                }
            }
            """;

    private static final String JOB = """
            parameters: {a: {}, b: {}, c: {}, d: {default: default}}
            sources:
              people: {format: csv, path: "s3://lake/in/", sample: people.csv}
            steps:
              greeted: {transform: Greet, input: people, whom: "${a} ${b} ${c} ${d}"}
            sinks:
              all: {input: greeted, format: json, path: "s3://lake/out/"}
            """;

    /** Spark has the scope that people often leave it in. */
    private static final String JOBS_PROJECT =
            """
            <properties>
              <glue.param.a>prop</glue.param.a>
              <glue.param.b>prop</glue.param.b>
              <glue.param.c>prop</glue.param.c>
            </properties>
            """ + Dependencies.ofTransforms("compile", Dependencies.one("com.example", "words", "1.0", "compile"));

    private static final String JOBS_PLUGIN = """
            <configuration><job>other</job><param><a>pom</a><b>pom</b></param></configuration>""";

    @Test
    void goalsCalledAloneUseTheClassesAsTheyAreNow() throws Exception {
        String modules = "<packaging>pom</packaging><modules><module>jobs</module><module>words</module></modules>";
        TestProject project = TestProject.named("own code")
                .write("pom.xml", TestProject.pom("all", modules, ""))
                .write("words/pom.xml", TestProject.pom("words", "", ""))
                .write(GREETING, GREETING_SOURCE)
                .write("words/src/main/java/com/example/Gone.java", "package com.example; class Gone {}")
                .write("jobs/pom.xml", TestProject.pom("jobs", JOBS_PROJECT, JOBS_PLUGIN))
                .write("jobs/people.csv", "name\nAda\n")
                .write("jobs/src/main/glue/greet.yaml", JOB)
                .write("jobs/src/main/java/com/example/Greet.java", TRANSFORM);
        assertThat(project.mvn("glue:describe").succeeded()).containsPattern("Greet +Adds a greeting.");

        project.write(GREETING, GREETING_SOURCE.replace("hello", "howdy"))
                .delete("words/src/main/java/com/example/Gone.java");
        String output = project.mvn("-T2", "glue:run", "glue:bundle", "-Dglue.job=greet", "-Dglue.param.a=cli")
                .succeeded();

        assertThat(output).contains("| Ada  | howdy cli pom prop default |").doesNotContain("printed by Greet");
        assertThat(project.read("jobs/target/glue/engine-5.1.log")).contains("printed by Greet");
        try (ZipFile bundle =
                new ZipFile(project.path("jobs/target/jobs-1.0-glue.jar").toFile())) {
            assertThat(bundle.stream().map(ZipEntry::getName))
                    .filteredOn(name -> name.endsWith(".class") && !name.startsWith("io/github/gluesmith/"))
                    .containsExactlyInAnyOrder("com/example/Greet.class", "com/example/Greeting.class");
        }
    }
}
