package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.S3Server;
import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.aws.TestBucket;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A project with a library that Glue also has. Only the project's version of it knows of Java 21. */
class BundleIT {

    private static final String BUNDLE = "target/clash-1.0-glue.jar";

    private static final String DEPENDENCIES = Dependencies.ofTransforms(
            "provided", Dependencies.one("org.apache.commons", "commons-lang3", "3.20.0", "compile"));

    private static final String TRANSFORM = """
            package com.example;

            import io.github.gluesmith.spec.*;
            import io.github.gluesmith.transform.*;
            import org.apache.commons.lang3.*;
            import org.apache.spark.sql.functions;

            public class Whose extends GlueTransform<DynamicFrame> {
                static final Argument<DynamicFrame> FRAME = Argument.required("frame", DynamicFrame.TYPE, "Rows.");

                public Whose() {
                    super(Signature.of("Says whose library is loaded.", DynamicFrame.class, "More.").taking(FRAME));
                }

                @Override
                protected DynamicFrame run(Step step) {
                    String whose = EnumUtils.isValidEnum(JavaVersion.class, "JAVA_21") ? "project" : "spark";
                    return DynamicFrame.fromDF(step.get(FRAME).toDF().withColumn("whose", functions.lit(whose)));
                }
            }
            """;

    private static final String NEWER_API_CALL = """
            package com.example;

            class First {
                Object value = java.util.List.of(1).getFirst();
            }
            """;

    private static final String JOB = """
            parameters: {data: {default: "s3://lake"}}
            sources:
              people: {format: csv, path: "${data}/in/", sample: people.csv}
            steps:
              asked: {transform: Whose, input: people}
            sinks:
              all: {input: asked, format: json, path: "${data}/out/"}
            """;

    @Test
    void aLocalRunUsesTheSameCopyOfALibraryAsTheBundleAndNoDeletedResourceShips() throws Exception {
        TestProject project = TestProject.named("clash")
                .write("pom.xml", TestProject.pom("clash", DEPENDENCIES, ""))
                .write("people.csv", "name\nAda\n")
                .write("src/main/glue/whose.yaml", JOB)
                .write("src/main/java/com/example/Whose.java", TRANSFORM)
                .write("src/main/resources/deleted.txt", "");

        assertThat(project.mvn("glue:run").succeeded())
                .contains("commons-lang3:3.20.0, but Glue 5.1 has version 3.12.0", "| Ada  | spark |");

        project.delete("src/main/resources/deleted.txt");
        assertThat(project.mvn("compile", "glue:run", "glue:bundle", "-Dglue.relocate=org.apache.commons.lang3")
                        .succeeded())
                .contains("| Ada  | project |")
                .doesNotContain("Glue 5.1 has version");

        try (ZipFile bundle = new ZipFile(project.path(BUNDLE).toFile())) {
            assertThat(bundle.getEntry("deleted.txt")).isNull();
        }
        TestBucket bucket = new TestBucket(S3Server.endpoint());
        bucket.put("in/people.csv", project.path("people.csv"));
        new SparkOnS3(S3Server.endpoint())
                .submit(project.path(BUNDLE), "--data", bucket.uri())
                .succeeded();
        assertThat(bucket.lines("out/")).containsExactly("{\"name\":\"Ada\",\"whose\":\"project\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <maven.compiler.release/> | java.util.List.getFirst() in com.example.First
            <maven.compiler.release/><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target> | java.util.List.getFirst() in com.example.First
            <maven.compiler.release>25</maven.compiler.release> | compiled for Java 25 (com.example.First)
            """)
    void refusesCodeForANewerJava(String properties, String expectedCause) throws Exception {
        TestProject project = TestProject.named("newer-java-" + properties.length())
                .write("pom.xml", TestProject.pom("newer", "<properties>" + properties + "</properties>", ""))
                .write("src/main/glue/whose.yaml", JOB + "glue: {version: '7.0'}\n")
                .write("src/main/java/com/example/First.java", NEWER_API_CALL);

        assertThat(project.mvn("glue:bundle").failed())
                .contains(expectedCause, "<maven.compiler.release>17</maven.compiler.release>");
        assertThat(project.path("target/newer-1.0-glue.jar")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"compile", "package"})
    void refusesANewerApiInASiblingModule(String phase) throws Exception {
        TestProject project = TestProject.named("newer-sibling-" + phase)
                .write(
                        "pom.xml",
                        TestProject.pom(
                                "root",
                                "<packaging>pom</packaging><modules><module>shared</module><module>jobs</module></modules>",
                                ""))
                .write(
                        "shared/pom.xml",
                        TestProject.pom("shared", "<properties><maven.compiler.release/></properties>", ""))
                .write("shared/src/main/java/com/example/First.java", NEWER_API_CALL)
                .write(
                        "jobs/pom.xml",
                        TestProject.pom(
                                "jobs",
                                "<dependencies>" + Dependencies.one("com.example", "shared", "1.0", "compile")
                                        + "</dependencies>",
                                ""))
                .write("jobs/src/main/glue/whose.yaml", JOB);

        assertThat(project.mvn(phase, "glue:bundle").failed())
                .contains("com.example:shared:1.0 uses", "java.util.List.getFirst() in com.example.First");
    }

    @Test
    void anotherVersionOfTheRuntimeIsRefused() throws Exception {
        String dependency = """
                <dependencies><dependency>
                  <groupId>io.github.gluesmith</groupId><artifactId>transforms-runtime</artifactId>
                  <version>0.0.1</version><scope>system</scope><systemPath>${basedir}/old.jar</systemPath>
                </dependency></dependencies>
                """;
        TestProject project = TestProject.named("old runtime")
                .write("pom.xml", TestProject.pom("old", dependency, ""))
                .write("old.jar", "")
                .write("src/main/glue/whose.yaml", JOB);

        assertThat(project.mvn("glue:bundle").failed())
                .contains("transforms-runtime:0.0.1, but glue-maven-plugin " + Maven.VERSION);
    }
}
