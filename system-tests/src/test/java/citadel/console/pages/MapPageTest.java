package citadel.console.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.TestServer;
import com.microsoft.playwright.Page;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The places in the tower are those in the comment at the top of {@code maps/tower.obj}. */
@Integration
class MapPageTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path maps;

    @BeforeEach
    void serveTheFolder(@TempDir Path cache) {
        server.mapsFolder(maps, cache);
    }

    private MapTab open(String address) {
        return MapTab.loaded(browser.open(server, address));
    }

    @Test
    void theManualsLinkCutsIntoTheTowerForTheEyeAndThePointer() throws IOException {
        ConsoleLevels.copySample("tower.obj", maps);
        server.start();
        String manual = Files.readString(Corpus.page("console.md"));
        Matcher link = Pattern.compile("/#/maps/tower\\?\\S+").matcher(manual);
        assertThat(link.find()).isTrue();
        MapTab tab = open(link.group());

        assertThat(tab.pointAt(0, 0)).containsExactly(new double[] {12, 0, 9}, within(0.05));
        assertThat(tab.reading()).containsText("Stone · island 1");
        Color stone = tab.colorAt(0, 0);
        assertThat(stone.getRed()).isCloseTo(stone.getBlue(), within(10));

        tab.page().getByLabel("Cut away above this height").press("End");

        assertThat(tab.pointAt(1, 0)).containsExactly(new double[] {12, 3, 9}, within(0.05));
        assertThat(tab.reading()).containsText("Wood");
        Color wood = tab.colorAt(0, 0);
        assertThat(wood.getRed()).isGreaterThan(wood.getBlue() + 40);
    }

    @Test
    void aLinkRestoresTheView() throws IOException {
        ConsoleLevels.copySample("tower.obj", maps);
        Files.writeString(maps.resolve("tower.toml"), "[agents.big]\nradius = 1\n[surfaces.Grass]\ncost = 4\n");
        server.start();
        MapTab first = open("/#/maps/tower");
        double[] atFirst = first.pointAt(40, 60);
        first.press("e", "x", "+", "d", "4", "5", "[", "[", "[");
        first.page().locator(".layers select").selectOption("big");
        first.page().waitForURL(url -> url.contains("agent=big"));
        double[] seen = first.pointAt(41, 60);
        assertThat(Math.hypot(seen[0] - atFirst[0], seen[2] - atFirst[2])).isGreaterThan(1);

        first.page().reload();
        MapTab second = MapTab.loaded(first.page());

        assertThat(second.pointAt(41, 60)).containsExactly(seen, within(0.03));
        assertThat(second.page().locator(".layers").getByLabel("Markers")).not().isChecked();
        assertThat(second.page().locator(".layers select")).hasValue("big");
        assertThat(second.page().locator(".layers")).containsText("Cost 4");
        assertThat(second.page().locator(".cut-slider output")).hasText("4.5");
    }

    @Test
    void anOpenMapFollowsAReloadAndKeepsItsCamera() throws IOException {
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        server.start();
        MapTab tab = open("/#/maps/yard");
        tab.press("q", "+");
        double[] before = tab.pointAt(50, 20);

        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(30, "Shale"));

        assertThat(tab.page().locator(".map-details")).containsText("30 × 30");
        tab.pointAt(0, 0);
        assertThat(tab.pointAt(50, 20)).hasSize(3).containsExactly(before, within(0.011));
        assertThat(tab.reading()).containsText("Shale");
    }

    @Test
    void aFlatMapLiesAsInTiledAndZoomsToThePointer() throws IOException {
        Files.writeString(maps.resolve("flat.tmx"), ConsoleLevels.tiled("gate"));
        server.start();
        MapTab tab = open("/#/maps/flat");

        double[] near = tab.pointAt(100, 100);
        double[] twiceAsFar = tab.pointAt(200, 200);

        assertThat(tab.pointAt(0, 0)).containsExactly(new double[] {160, 0, 160}, within(1.0));
        assertThat(near[0]).isGreaterThan(200).isCloseTo(near[2], within(1.0));
        assertThat(twiceAsFar[2] - near[2]).isCloseTo(near[2] - 160, within(2.0));
        assertThat(tab.colorAt(0, 0)).as("the marker").isEqualTo(new Color(0xFFD866));
        tab.press("4");
        assertThat(tab.colorAt(0, 0)).isNotEqualTo(new Color(0xFFD866));

        tab.pointAt(100, 100);
        tab.page().mouse().wheel(0, -500);
        tab.page().waitForURL(url -> url.contains("cam="));
        assertThat(tab.pointAt(0, 0)[0]).isGreaterThan(170);
        assertThat(tab.pointAt(100, 100)).as("under the zoom").containsExactly(near, within(1.5));
    }

    @Test
    void aZUpMapInCentimetresFarFromTheOriginHasYUpTheScreen() throws IOException {
        // Wound to face down, and 50 km out.
        Files.writeString(maps.resolve("far.obj"), """
                v 5000000 -3000000 700
                v 5000000 -2998000 700
                v 5002000 -2998000 700
                v 5002000 -3000000 700
                usemtl Grass
                f 1 2 3 4
                """);
        Files.writeString(maps.resolve("far.toml"), "up = 'z'\nunits_per_meter = 100\n");
        server.start();
        MapTab tab = open("/#/maps/far?view=top&hide=navmesh");

        assertThat(tab.pointAt(0, 0)).containsExactly(new double[] {5_001_000, -2_999_000, 700}, within(4.0));
        double[] upAndRight = tab.pointAt(100, -100);
        assertThat(upAndRight[0] - 5_001_000).isGreaterThan(200).isCloseTo(upAndRight[1] + 2_999_000, within(5.0));
        Color grass = tab.colorAt(0, 0);
        assertThat(grass.getGreen()).isGreaterThan(grass.getBlue() + 20);
    }

    @Test
    void theCheckerShowsNearbyAndIsEvenWhereItWouldShimmer() throws IOException {
        Files.writeString(maps.resolve("plain.obj"), ConsoleLevels.floor(60, ""));
        Files.writeString(maps.resolve("plain.toml"), "up = 'y'\nunits_per_meter = 1\n[agents.default]\nradius = 1\n");
        server.start();

        MapTab tab = open("/#/maps/plain?view=top&hide=navmesh&cam=25.5,0,25.5,20,0,45");
        assertThat(contrast(tab.row(0, 0, 100))).isGreaterThan(12);

        // A square is then three quarters of a pixel wide. What is left is the faint checker of ten metres.
        tab.go("#/maps/plain?view=top&hide=navmesh&cam=25.5,0,25.5,1180,0,45");
        assertThat(contrast(tab.row(-15, 0, 35))).isBetween(1, 9);
    }

    private static int contrast(BufferedImage row) {
        IntSummaryStatistics greens = IntStream.range(0, row.getWidth())
                .map(x -> new Color(row.getRGB(x, 0)).getGreen())
                .summaryStatistics();
        return greens.getMax() - greens.getMin();
    }

    @Test
    void pickingAgreesWithTestingEveryTriangleAndTheChunksLoseNone() {
        Object outcome = browser.open(server.start(), "/").evaluate("""
                async () => {
                  const three = await import("three");
                  const { TriangleTree } = await import("/web/console/viewer/triangle-tree.js");
                  three.MathUtils.seededRandom(8);
                  const random = (size) => new three.Vector3(...[0, 0, 0].map(() => size * three.MathUtils.seededRandom()));
                  const corners = Array.from({ length: 6000 }, () => random(100))
                    .flatMap((place) => [0, 0, 0].map(() => random(8).add(place)));
                  const soup = new three.BufferGeometry().setFromPoints(corners).setIndex([...corners.keys()]);
                  const material = new three.MeshBasicMaterial({ side: three.DoubleSide });
                  const tree = new TriangleTree(soup);
                  let [hits, wrong] = [0, 0];
                  for (let i = 0; i < 60; i++) {
                    const caster = new three.Raycaster(random(100), random(2).subScalar(1).normalize());
                    const expected = caster.intersectObject(new three.Mesh(soup, material)).find((hit) => hit.point.y < 70);
                    const actual = tree.cast(caster.ray, (point) => point.y < 70);
                    if (expected) hits++;
                    if (expected?.distance.toFixed(6) !== actual?.distance.toFixed(6)) wrong++;
                  }
                  const drawn = tree.meshes(material).flatMap(({ geometry: { index, drawRange, boundingSphere } }) =>
                    [...index.array.slice(drawRange.start, drawRange.start + drawRange.count)]
                      .filter((vertex) => boundingSphere.distanceToPoint(corners[vertex]) < 1e-3));
                  return [hits > 15, wrong, drawn.length, new Set(drawn).size];
                }""");

        assertThat(outcome).isEqualTo(List.of(true, 0, 18_000, 18_000));
    }

    @Test
    void drawsOnlyOnAChangeAndFreesTheGpuOnLeaving() throws IOException {
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        browser.profile().addInitScript("""
                const { clear } = WebGL2RenderingContext.prototype;
                window.drawn = 0;
                WebGL2RenderingContext.prototype.clear = function (mask) {
                  window.gl = this;
                  window.drawn++;
                  clear.call(this, mask);
                };""");
        server.start();
        MapTab tab = open("/#/maps/yard");
        tab.awaitFrame();
        int drawn = (int) tab.page().evaluate("drawn");

        tab.pointAt(10, 10);
        tab.awaitFrame();
        tab.awaitFrame();
        assertThat(tab.page().evaluate("drawn")).isEqualTo(drawn);
        tab.press("w");
        tab.awaitFrame();
        assertThat(tab.page().evaluate("drawn")).isEqualTo(drawn + 1);

        tab.press("Shift+M");
        tab.page().locator(".map-card").waitFor();
        assertThat(tab.page().evaluate("gl.isContextLost()")).isEqualTo(true);
    }

    @Test
    void withoutWebGlItSaysSoAndStillGivesTheFigures() throws IOException {
        Files.writeString(maps.resolve("yard.obj"), ConsoleLevels.floor(10, "Grass"));
        browser.profile().addInitScript("""
                const { getContext } = HTMLCanvasElement.prototype;
                HTMLCanvasElement.prototype.getContext = function (kind) {
                  return kind === "2d" ? getContext.call(this, kind) : null;
                };""");
        server.start();

        Page page = open("/#/maps/yard").page();

        assertThat(page.getByText("WebGL is not available")).isVisible();
        assertThat(page.locator(".map-details")).containsText("10 × 10");
    }
}
