package io.github.gluesmith.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a new goal or parameter must not forget. */
class GoalsTest {

    private static final Path META_INF = Path.of("target/classes/META-INF");

    private static List<MojoDescriptor> goals;

    @BeforeAll
    static void readDescriptor() throws Exception {
        try (Reader xml = Files.newBufferedReader(META_INF.resolve("maven/plugin.xml"))) {
            goals = new PluginDescriptorBuilder()
                    .build(xml).getMojos().stream()
                            .filter(goal -> !goal.getGoal().equals("help"))
                            .toList();
        }
    }

    @Test
    void eclipseIgnoresEveryGoal() throws IOException {
        String mapping = Files.readString(META_INF.resolve("m2e/lifecycle-mapping-metadata.xml"));

        assertThat(Pattern.compile("<goal>(.*)</goal>")
                        .matcher(mapping)
                        .results()
                        .map(goal -> goal.group(1)))
                .containsExactlyInAnyOrderElementsOf(
                        goals.stream().map(MojoDescriptor::getGoal).toList());
    }

    @Test
    void everyGoalIsThreadSafeAndHasItsPartOfTheManual() {
        assertThat(goals).isNotEmpty().allSatisfy(goal -> {
            assertThat(goal.isThreadSafe()).as(goal.getGoal()).isTrue();
            assertThat(goal.getDescription()).as(goal.getGoal()).isNotBlank();
            assertThat(goal.getParameters())
                    .filteredOn(Parameter::isEditable)
                    .allSatisfy(parameter -> assertThat(parameter.getDescription())
                            .as(parameter.getName())
                            .isNotBlank());
        });
    }

    @Test
    void noGoalThatCallsAwsIsBoundToAPhase() {
        assertThat(goals)
                .filteredOn(MojoDescriptor::isOnlineRequired)
                .isNotEmpty()
                .extracting(MojoDescriptor::getPhase)
                .containsOnlyNulls();
    }
}
