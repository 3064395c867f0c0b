package io.github.gluesmith.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** What can be checked of the pages without running anything: their links, and the goals and settings they name. */
class ManualTest {

    private static final Pattern GOAL = Pattern.compile("(?<![\\w:])glue:([a-z][a-z-]*)");
    private static final Pattern SETTING = Pattern.compile("(?:-D|[`<])glue\\.(\\w++)(?!\\.skip)");

    /** The tests' own glue.it.*, Iceberg's glue.id, and the service glue.amazonaws.com. */
    private static final Set<String> NO_SETTINGS = Set.of("it", "id", "amazonaws");

    private static final String GOALS = "//mojo/goal";
    private static final String PARAMETERS = "//mojo[goal!='help']//parameter[editable='true']/name";

    static List<Page> pages() {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyRelativeLinkResolves(Page page) {
        Path file = Page.CHECKOUT.resolve(page.name());

        assertThat(page.links()).filteredOn(link -> !link.contains(":")).allSatisfy(link -> {
            String[] parts = link.split("#", -1);
            Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(Page.read(target).anchors()).contains(parts[1]);
            }
        });
    }

    @Test
    void theReadmeLinksToEveryPageOfTheManual() {
        assertThat(pages().stream().map(Page::name).filter(name -> name.startsWith("docs/")))
                .isSubsetOf(Page.named("README.md").links());
    }

    @Test
    void everyGoalAndSettingThatIsNamedExists() throws Exception {
        List<String> goals = inDescriptor(GOALS);
        List<String> settings = inDescriptor(PARAMETERS);

        assertThat(pages()).allSatisfy(page -> {
            assertThat(named(GOAL, page)).isSubsetOf(goals);
            assertThat(named(SETTING, page))
                    .filteredOn(name -> !NO_SETTINGS.contains(name))
                    .isSubsetOf(settings);
        });
    }

    @Test
    void everyGoalAndSettingHasARowInItsTable() throws Exception {
        assertThat(inDescriptor(GOALS)).allSatisfy(goal -> assertHasRow("docs/goals.md", "\\[?`glue:" + goal + "`"));
        assertThat(inDescriptor(PARAMETERS))
                .allSatisfy(name -> assertHasRow("docs/settings.md", ".*`(glue\\.|<)?" + name + "[`.>]"));
    }

    @Test
    void everyEntryOfNotRunStillCoversASnippet() {
        assertThat(NotRun.ALL)
                .allMatch(entry -> Page.named(entry.page()).snippets().stream().anyMatch(entry::covers));
    }

    private static void assertHasRow(String page, String start) {
        assertThat(Page.named(page).text())
                .withFailMessage("%s has no row that matches %s", page, start)
                .containsPattern("(?m)^\\| " + start);
    }

    private static List<String> named(Pattern kind, Page page) {
        return kind.matcher(page.text()).results().map(name -> name.group(1)).toList();
    }

    private static List<String> inDescriptor(String path) throws Exception {
        try (InputStream xml = ManualTest.class.getResourceAsStream("/META-INF/maven/plugin.xml")) {
            Document descriptor =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(xml);
            NodeList found =
                    (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, descriptor, XPathConstants.NODESET);
            assertThat(found.getLength()).isPositive();
            return IntStream.range(0, found.getLength())
                    .mapToObj(index -> found.item(index).getTextContent())
                    .distinct()
                    .toList();
        }
    }
}
