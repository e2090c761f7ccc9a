package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType.LaunchOptions;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Real Chromium. Declare it with {@code @RegisterExtension}. A test is skipped where there is no browser, and fails if a
 * page logs an error or throws. The pages close before the server stops.
 */
public final class Browser implements BeforeEachCallback, AfterTestExecutionCallback {
    private static final double PATIENCE_MS = 60_000;
    private static final Optional<Path> CHROMIUM = find("chromium", "chromium-browser", "google-chrome");
    private static final Optional<Path> NODE = find("node");

    /**
     * The first two draw an unseen address bar, which costs about a second for each tab. The list replaces Playwright's,
     * so the rest repeats that.
     */
    private static final String UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,AutoDeElevate,"
            + "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
            + "BlockOriginHeaderModificationOnRedirect,DestroyProfileOnBrowserClose,DialMediaRouteProvider,"
            + "GlobalMediaControls,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
            + "PaintHolding,ThirdPartyStoragePartitioning,Translate";

    private final List<String> errors = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private BrowserContext profile;

    /** One process for all the tests, closed by JUnit after the last. */
    private record Running(Playwright playwright, com.microsoft.playwright.Browser chromium) implements AutoCloseable {
        static Running start() {
            Playwright playwright = Playwright.create(new Playwright.CreateOptions()
                    .setEnv(Map.of(
                            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                            "1",
                            "PLAYWRIGHT_NODEJS_PATH",
                            NODE.orElseThrow().toString())));
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
            // WebGL is drawn in software. Composing the page in the same way would take several times as long.
            LaunchOptions options = new LaunchOptions()
                    .setExecutablePath(CHROMIUM.orElseThrow())
                    .setArgs(List.of(
                            "--use-angle=swiftshader",
                            "--enable-unsafe-swiftshader",
                            "--disable-gpu-compositing",
                            "--disable-features=" + UNUSED_FEATURES,
                            "--disable-quic"));
            return new Running(playwright, playwright.chromium().launch(options));
        }

        @Override
        public void close() {
            playwright.close();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        boolean installed = CHROMIUM.isPresent() && NODE.isPresent();
        if (!installed) {
            // Surefire's summary only counts what it skips, and keeps the tests' own output in files.
            sayOnTheConsole("Skipping the browser test "
                    + context.getRequiredTestClass().getSimpleName() + "."
                    + context.getRequiredTestMethod().getName() + ": it needs chromium and node on the PATH.");
        }
        assumeTrue(installed, "needs chromium and node on the PATH");
        Running running = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Running.class, key -> Running.start(), Running.class);
        // The tests sign their own certificates.
        profile = running.chromium()
                .newContext(new NewContextOptions().setViewportSize(1280, 720).setIgnoreHTTPSErrors(true));
        profile.setDefaultTimeout(PATIENCE_MS);
        profile.onWebError(thrown -> errors.add(thrown.error()));
        profile.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
    }

    /** A new tab at a path of the server's HTTP port, such as {@code /#/maps}. */
    public Page open(TestServer server, String path) {
        Page page = profile.newPage();
        page.navigate("http://127.0.0.1:" + server.httpAddress().getPort() + path);
        return page;
    }

    /** For permissions, credentials and tabs at other addresses. */
    public BrowserContext profile() {
        return profile;
    }

    /** Lets errors with this text pass. Chromium logs one for each answer with a 4xx code. */
    public void allowError(String text) {
        expected.add(text);
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
        try {
            assertNoErrors();
        } finally {
            profile.close();
        }
    }

    void assertNoErrors() {
        // A round trip, so that what has been logged so far is delivered.
        profile.pages().forEach(Page::title);
        assertThat(errors)
                .filteredOn(error -> expected.stream().noneMatch(error::contains))
                .as("errors in the browser's console")
                .isEmpty();
    }

    private static void sayOnTheConsole(String line) {
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8).println(line);
    }

    private static Optional<Path> find(String... names) {
        return Arrays.stream(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .flatMap(folder -> Arrays.stream(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
