package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class DescribeIT {

    @Test
    void listsTheTransformsInAnEmptyFolderAndLeavesNothingBehind() throws Exception {
        TestProject empty = TestProject.named("describe nothing");
        Files.createDirectories(empty.path(".mvn/tmp"));

        assertThat(empty.env("MAVEN_OPTS", "-Djava.io.tmpdir=.mvn/tmp")
                        .mvn("io.github.gluesmith:glue-maven-plugin:" + Maven.VERSION + ":describe")
                        .succeeded())
                .contains("SplitRows", "FormatPhoneNumber");
        assertThat(empty.path("").toFile().list()).containsExactlyInAnyOrder(".mvn", "build-1.log");
        assertThat(empty.path(".mvn/tmp").toFile().list()).noneMatch(name -> name.startsWith("gluesmith-"));
    }

    @Test
    void showsATransformAndHelpBeforeThereIsAJob() throws Exception {
        TestProject empty = TestProject.named("describe").write("pom.xml", TestProject.pom("app", "", ""));

        String output = empty.mvn(
                        "glue:describe", "-Dglue.transform=SplitRows", "-Dglue.output=split.json", "glue:help")
                .succeeded();

        assertThat(output)
                .containsSubsequence("SplitRows", "comparison_dict", "default frame1", "DynamicFrameCollection")
                .contains("glue:validate", "glue:run", "glue:bundle");
        assertThat(empty.read("split.json")).startsWith("{").contains("\"name\" : \"SplitRows\"", "\"raises\"");
    }
}
