package io.github.gluesmith.plugin.samples;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The browser on the PATH. Selenium is told where it is, so it downloads nothing. */
final class Chromium {

    private Chromium() {}

    /** Skips the test where there is none, unless GLUESMITH_REQUIRE_BROWSER is set. */
    static ChromeDriver start() {
        Optional<File> browser = onPath("chromium");
        Optional<File> driver = onPath("chromedriver");
        assumeTrue(
                System.getenv("GLUESMITH_REQUIRE_BROWSER") != null || (browser.isPresent() && driver.isPresent()),
                "chromium and chromedriver are not on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser.orElseThrow(() -> new AssertionError("chromium is not on the PATH")))
                .addArguments("--headless", "--disable-gpu", "--window-size=1400,900", "--disable-quic")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                driver.orElseThrow(() -> new AssertionError("chromedriver is not on the PATH")))
                        .build(),
                options);
    }

    private static Optional<File> onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, program).toFile())
                .filter(File::canExecute)
                .findFirst();
    }
}
