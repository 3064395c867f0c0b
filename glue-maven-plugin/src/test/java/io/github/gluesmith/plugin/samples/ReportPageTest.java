package io.github.gluesmith.plugin.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.JobReport;
import io.github.gluesmith.engine.protocol.JobReport.Errors;
import io.github.gluesmith.engine.protocol.JobReport.Field;
import io.github.gluesmith.engine.protocol.JobReport.Frame;
import io.github.gluesmith.engine.protocol.JobReport.Kind;
import io.github.gluesmith.engine.protocol.JobReport.Node;
import io.github.gluesmith.engine.protocol.JobReport.Place;
import io.github.gluesmith.engine.protocol.JobReport.Table;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The page in a real browser. */
class ReportPageTest {

    private static final String MARKUP = "</script><!--<img src=x onerror=alert(1)>{{script}}$1\\";

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = Chromium.start();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    @AfterEach
    void nothingFailedOrWasBlocked() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void aClickOnAnOutputColumnShowsItsSourceAndTheWayThere() throws IOException {
        open(Map.of("job", chain(2, "city", "Oslo")), List.of());

        one(".first-rows .column").click();

        assertThat(one("#lineage").getText()).isEqualTo("city comes from zips.city");
        assertThat(texts(".entry.lit .name")).containsExactly("zips", "step1", "step2", "out");
        one("#lineage .chip").click();
        assertThat(one("#details h2").getText()).isEqualTo("zips");
        assertThat(texts(".figure dd")).containsExactly("1,234", "1", "3");
        assertThat(texts(".error-records td")).containsExactly("Oslo");
    }

    @Test
    void theKeyboardReachesEverythingAndAReloadKeepsThePlace() throws IOException {
        open(Map.of("job", chain(40, "city", "Oslo")), List.of());

        press(Keys.TAB, Keys.TAB, Keys.HOME, Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        assertThat(one("#details h2").getText()).isEqualTo("step2");
        assertThat(one(".figure dd").getText()).isEqualTo("not counted");
        press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
        assertThat(one("#lineage").getText()).isEqualTo("city comes from zips.city");
        press(Keys.ESCAPE);
        assertThat(texts(".entry.lit")).isEmpty();

        browser.navigate().refresh();
        assertThat(one("#details h2").getText()).isEqualTo("step2");
    }

    @Test
    void fortyStepsAndLongValuesFitTheWindowInLightAndDark() throws IOException {
        open(Map.of("job", chain(40, "c".repeat(300), "v".repeat(300))), List.of());
        Set<String> grounds = new HashSet<>();

        for (String scheme : List.of("light", "dark")) {
            browser.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
            grounds.add(one("body").getCssValue("background-color"));
            grounds.add(one("body").getCssValue("color"));
        }

        assertThat(grounds).hasSize(4);
        assertThat(browser.executeScript("""
                return [...document.querySelectorAll('html, #details, .graph-scroll, .entry .name')]
                    .filter(element => element.scrollWidth > element.clientWidth).length""")).isEqualTo(0L);
        assertThat(browser.findElements(By.cssSelector(".graph path"))).hasSize(41);
    }

    @Test
    void dataStaysTextAndNothingCanBeLoaded() throws IOException {
        open(Map.of(MARKUP, chain(1, MARKUP, MARKUP + "\n\u202e")), List.of(Problem.warning(Position.NONE, MARKUP)));

        assertThat(texts(".first-rows th, .first-rows td, #jobs button"))
                .containsExactly(MARKUP, MARKUP, MARKUP + "↵\ufffd");
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.executeAsyncScript("""
                document.addEventListener('securitypolicyviolation', event => arguments[0](event.effectiveDirective));
                new Image().src = 'beside-the-page.png';""")).isEqualTo("img-src");
        assertThat(browser.manage().logs().get("browser").getAll())
                .allMatch(line -> line.getMessage().contains("beside-the-page"));
    }

    @Test
    void aFailedJobSaysSoBesideThoseThatRan() throws IOException {
        Problem problem = Problem.error(Position.startOf("bad.yaml"), "No.");
        Reply.Ran failed = new Reply.Ran(List.of(problem), List.of(), Map.of(), null);
        open(new TreeMap<>(Map.of("bad", failed, "good", chain(1, "a", "b"))), List.of(problem));

        assertThat(one("#problems").getText()).isEqualTo("The run failed: 1 problem\nbad.yaml:1:1: No.");
        assertThat(texts("#jobs button")).containsExactly("bad (failed)", "good");
        one("#jobs button").click();
        assertThat(texts(".entry, table")).isEmpty();
    }

    /** A source, steps of which none is counted, and a sink, all with one column and one first row. */
    private static Reply.Ran chain(int steps, String column, String value) {
        Table rows = new Table(List.of(column), List.of(List.of(value)), "");
        List<String> path = List.of(column);
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i <= steps + 1; i++) {
            Kind kind = i == 0 ? Kind.SOURCE : i > steps ? Kind.SINK : Kind.STEP;
            String name = i == 0 ? "zips" : i > steps ? "out" : "step" + i;
            List<String> inputs = i == 0 ? List.of() : List.of(nodes.get(i - 1).name());
            List<Place> from =
                    inputs.stream().map(input -> new Place(input, path)).toList();
            Field field = new Field(path, "string", from, List.of(new Place("zips", path)), List.of());
            Frame frame = new Frame(name, kind == Kind.STEP ? null : 1234L, List.of(field), 1, rows);
            Errors errors = i == 0 ? new Errors(3, rows) : null;
            nodes.add(new Node(kind, name, "csv", Position.startOf("job.yaml"), inputs, List.of(frame), errors));
        }
        return new Reply.Ran(List.of(), List.of(), Map.of(), new JobReport("", nodes));
    }

    private void open(Map<String, Reply.Ran> runs, List<Problem> problems) throws IOException {
        Path file = folder.resolve("report.html");
        new ReportPage(file).write(runs, problems);
        browser.get(file.toUri().toString());
    }

    private static void press(Keys... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private static WebElement one(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }
}
