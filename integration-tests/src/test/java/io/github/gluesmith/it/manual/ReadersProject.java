package io.github.gluesmith.it.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.TestProject;
import io.github.gluesmith.it.aws.Clients;
import io.github.gluesmith.it.aws.TestAccount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The project of somebody who follows the manual. Only the endpoint and the role differ from what the pages say. */
record ReadersProject(TestProject files, Manual manual) {

    static final String ZIPS = "src/main/glue/zips.yaml";

    /** com.example:shop:1.0, with the manual's samples, the README's job, and the manual's plugin and profiles. */
    static ReadersProject shop(String folder, Manual manual, TestAccount account, String dependencies, String settings)
            throws IOException {
        String pom = """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>1.0</version><relativePath/></parent>
                  <artifactId>shop</artifactId>
                  <properties><glue.endpoint>%s</glue.endpoint></properties>
                  <dependencies>%s</dependencies>
                  <build><plugins>%s</plugins></build>
                  <profiles>%s</profiles>
                </project>
                """.formatted(
                        account.settings(Optional.empty(), Optional.empty(), Optional.empty())
                                .endpoint()
                                .orElseThrow(),
                        dependencies,
                        manual.take("<plugin>...")
                                .text()
                                .replace("</plugin>", "<configuration>" + settings + "</configuration></plugin>"),
                        all(manual, "<profile>..."));
        TestProject files = TestProject.named(folder)
                .write("pom.xml", withRealRole(pom))
                .copy(Page.CHECKOUT.resolve("docs/samples"), "src/test/glue/samples")
                .write(ZIPS, yamlOf(manual, "README.md").getFirst().text())
                .env("AWS_ACCESS_KEY_ID", Clients.KEY)
                .env("AWS_SECRET_ACCESS_KEY", Clients.KEY);
        return new ReadersProject(files, manual);
    }

    /** The text of all snippets that match, one after the other. */
    static String all(Manual manual, String pattern) {
        return manual.takeAll(snippet -> snippet.matches(pattern)).stream()
                .map(Snippet::text)
                .collect(joining());
    }

    static List<Snippet> yamlOf(Manual manual, String page) {
        return manual.takeAll(
                snippet -> snippet.page().equals(page) && snippet.language().equals("yaml"));
    }

    /**
     * Runs the commands that the patterns pick, and gives their output. Several become one Maven process, which proves
     * the same only if their options are equal.
     */
    String mvn(String... patterns) throws IOException, InterruptedException {
        List<Snippet> commands = Stream.of(patterns).map(manual::take).toList();
        List<String> arguments = new ArrayList<>(words(commands.getFirst(), true));
        for (Snippet command : commands) {
            assertThat(words(command, true)).as(command.toString()).isEqualTo(words(commands.getFirst(), true));
            arguments.addAll(words(command, false));
        }
        return files.mvn(arguments.toArray(String[]::new)).succeeded();
    }

    void assertShown(String quotePattern, String output) {
        Quotes.assertShown(manual.take(quotePattern), output);
    }

    void edit(String file, String before, String after) throws IOException {
        assertThat(files.read(file)).contains(before);
        files.write(file, files.read(file).replace(before, after));
    }

    private static List<String> words(Snippet command, boolean options) {
        return command.arguments().stream()
                .filter(word -> word.startsWith("-") == options)
                .map(ReadersProject::withRealRole)
                .toList();
    }

    private static String withRealRole(String text) {
        return text.replaceAll("my-glue-role|glue-prod", TestAccount.ROLE);
    }
}
