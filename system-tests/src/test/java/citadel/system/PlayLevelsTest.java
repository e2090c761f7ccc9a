package citadel.system;

import static citadel.system.PlayPage.tag;
import static citadel.system.PlayPage.walkUntil;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.MapException;
import citadel.testing.Gorge;
import citadel.testing.SampleGame;
import citadel.testing.SyncClient;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** /play on each kind of map, with the sample, with another script and with none, in Chromium. */
@Integration
class PlayLevelsTest {
    /** Z is up, in cm. The floor is 20 by 4 m, with walls of 6 m at its two ends. */
    private static final String CORRIDOR = """
            v -1000 -200 0
            v 1000 -200 0
            v 1000 200 0
            v -1000 200 0
            v -1000 -200 600
            v 1000 -200 600
            v 1000 200 600
            v -1000 200 600
            f 1 2 3 4
            f 1 4 8 5
            f 2 3 7 6
            """;

    /** Notes how far the camera gets from the corridor's middle, in cm. The scene's unit is an eighth of 30 cm. */
    private static final String WATCH_CAMERA = """
            async () => {
              const { ChaseCamera } = await import("/web/play/chase-camera.js");
              const { follow } = ChaseCamera.prototype;
              ChaseCamera.prototype.follow = function (...rest) {
                follow.apply(this, rest);
                window.furthest = Math.max(window.furthest ?? 0, Math.abs(this.position.x) * 30 / 8);
              };
            }""";

    /** It has none of the sample's calls, and its properties have the sample's names but other types. */
    private static final String OWN_SCRIPT = """
            citadel.on_match_created(function()
              citadel.set_player_limits{movement = "%1$s"}
              citadel.set_property("room", "coins", 7)
              citadel.set_property(citadel.spawn_actor{position = %2$s}, "name", "<b>Bob</b>")
            end)
            citadel.on_match_join(function(match, ctx)
              citadel.place_player(ctx.sender, %2$s)
              citadel.set_player_property(ctx.sender, "score", 3)
              citadel.set_player_property(ctx.sender, "health", {"full"})
            end)
            citadel.on_rpc("put", function(ctx, at) citadel.place_player(1, citadel.json.decode(at)) return "" end)
            citadel.on_rpc("path", function() print("called") return "" end)
            citadel.on_move_rejected(function(ctx, move) print("refused", move.reason) end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path maps;

    @TempDir
    Path cache;

    private Page play() {
        server.mapsFolder(maps, cache).start();
        return PlayPage.open(browser, server, "/play");
    }

    @Test
    void onTheKeepAPlayerShootsTheGuardOpensTheDoorAndRidesTheLift() throws IOException {
        Files.copy(Corpus.projectRoot().resolve("maps/keep.blockmap"), maps.resolve("keep.blockmap"));
        // The guard stands still in the line of sight, which passes 0.6 m to the player's right. The lift waits.
        SampleGame.install(server::scriptFile, """
                guards.watch, lifts.run, citadel.follow = function() end, function() end, function() end
                citadel.on_rpc("raise", function()
                  local lift = citadel.state.lifts[1]
                  citadel.move_obstacle(lift.id, {center = lift.high, seconds = 1})
                  return ""
                end)
                citadel.on_rpc("pose", function() citadel.move_actor(citadel.state.guards[1].id, {12.1, 0, 22}) return "" end)
                citadel.on_rpc("put", function(ctx, at) citadel.place_player(1, json.decode(at)) return "" end)
                """);
        Page page = play();
        walkUntil(page, "{11.5, 0.0, 26.5} simulated");
        SyncClient helper = new SyncClient(server.guest()).enter("keep");

        helper.rpc("pose", "");
        Locator bar = page.locator(".tag.health");
        PlayPage.assertAt(bar, "1210,0,2200");
        page.keyboard().press("f");
        assertThat(bar).hasAttribute("style", Pattern.compile("--health: 0\\.8;"));

        helper.rpc("put", "[11.5, 0, 11]");
        walkUntil(page, "{11.5, 0.0, 8.9}", "w");
        assertThat(page.locator("#use")).containsText("Open the door");
        page.keyboard().press("e");
        walkUntil(page, ", 0.0, 2.3}", "w");

        helper.rpc("put", "[17.5, 0.1, 7.5]");
        walkUntil(page, "{17.5, 0.1, 7.5}");
        helper.rpc("raise", "");
        walkUntil(page, "{17.5, 4.0, 7.5}");
    }

    @Test
    void withNoScriptAPlayerJumpsAndFallsOnAZUpLevelAndTheCameraStaysInside() throws IOException {
        Files.writeString(maps.resolve("corridor.obj"), CORRIDOR);
        Files.writeString(maps.resolve("corridor.toml"), "up = 'z'\nunits_per_meter = 100\n");
        Page page = play();
        walkUntil(page, ", 0} reported");
        page.evaluate(WATCH_CAMERA);

        // The view starts along the corridor, so this backs into one end. A player's radius is 30.
        walkUntil(page, "{-?9(69|70), ", "s");
        walkUntil(page, ", [12]\\d\\d}", "Space");
        walkUntil(page, ", 0}");
        assertThat(((Number) page.evaluate("furthest")).doubleValue()).isBetween(960.0, 1000.0);
        assertThat(page.request()
                        .get(page.url().replace("/play", "/v1/rooms/1"))
                        .text())
                .contains("\"refused_moves\":[]");

        // After a fall off the side, the page starts again. Its first room has closed by then.
        page.keyboard().down("d");
        assertThat(page.locator("#console")).hasAttribute("href", "/#/rooms/2");
        walkUntil(page, ", 0} reported");
    }

    @Test
    void aSimulatedPlayerWhoFallsOffIsPutBackWithNoNewStart() throws IOException {
        Files.writeString(maps.resolve("corridor.obj"), CORRIDOR);
        Files.writeString(maps.resolve("corridor.toml"), "up = 'z'\nunits_per_meter = 100\n");
        server.script(OWN_SCRIPT.formatted("simulated", "{0, 0, 0}"));
        Page page = play();
        walkUntil(page, "{0, 0, 0} simulated");

        walkUntil(page, ", -\\d\\d\\d+}", "d");
        walkUntil(page, ", 0}");

        assertThat(page.locator("#console")).hasAttribute("href", "/#/rooms/1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reported", "simulated"})
    void onALayeredGridAPlayerGoesUnderTheBridgeAndOverALedge(String movement) throws IOException, MapException {
        Gorge.write(maps);
        server.script(OWN_SCRIPT.formatted(movement, "{88, 3, 120}"));
        Page page = play();
        walkUntil(page, "{88, 3, 120} " + movement);

        // Column 5 is a road at height 3, from row 1 to row 8. The river begins in column 7.
        walkUntil(page, "{88, 3, (1[6-9]|2[0-4])}", "w");
        walkUntil(page, "{1(0[4-9]|1[0-2]), 3, ", "d");
        // The ledge is in row 6.
        new SyncClient(server.guest()).enter("gorge").rpc("put", "[200, 4, 72]");
        walkUntil(page, "{200, 4, 72}");
        walkUntil(page, "{200, 3, 1(3[6-9]|4[0-4])}", "s");

        assertThat(page.locator("#scores")).hasText("You: 3");
        assertThat(server.printed()).isEmpty();
    }

    @Test
    void aClickLeadsASimulatedPlayerAroundAWallOfA2dMapInMetres() throws IOException {
        // The map is 10 by 8 m, and the wall runs from x = 3 to 7 at z = 5 to 6.
        String metres =
                "<properties><property name='citadel_units_per_pixel' type='float' value='0.03125'/></properties>";
        String map = SampleGame.tiledMap(32, "<object x='96' y='160' width='128' height='32'/>", "");
        Files.writeString(maps.resolve("own.tmx"), map.replaceFirst("<objectgroup", metres + "<objectgroup"));
        server.script(OWN_SCRIPT.formatted("simulated", "{5, 0, 7}"));
        Page page = play();
        walkUntil(page, "{5.0, 0.0, 7.0} simulated");
        assertThat(tag(page, "You")).isVisible();
        assertThat(tag(page, "Bob")).hasText("<b>Bob</b>");

        page.locator("canvas").click();

        walkUntil(page, "{(4.9|5.[01]), 0.0, [2-4]\\.\\d}");
        assertThat(server.printed()).isEmpty();
    }
}
