package citadel.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.fixtures.Integration;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.config.Version;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.system.ApiClient;
import citadel.system.Browser;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Page;
import citadel.testing.RawHttp;
import citadel.testing.RecordedLog;
import citadel.testing.SyncClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two nodes with a map each of their own, which decides where a room goes, and one map on which they disagree. */
@Integration
class ClusterStatusTest {
    private static final String SECRET = "east:<b>secret";
    private static final String SCRIPT = """
            citadel.on_room_create(function(ctx, name)
              return {map = name:match("^%a+"), listed = not name:find("secret")}
            end)
            citadel.on_rpc("fail", function() error("on purpose") end)
            """;

    @RegisterExtension
    final RecordedLog log = new RecordedLog();

    @RegisterExtension
    final TestCluster cluster = new TestCluster().each(node -> node.script(SCRIPT));

    private TestServer west;
    private TestServer east;
    private ApiClient api;
    private SyncClient visitor;
    private long secretId;

    @BeforeEach
    void openThreeRoomsFromTheWest() {
        cluster.start(2, (index, node) -> {
            node.maps(floor(index == 0 ? "west" : "east", 4), floor("both", 4 + index), floor("same", 4));
            if (index == 1) {
                node.set("cluster.public_url", "'wss://east.example/'");
            }
        });
        west = cluster.node(0);
        east = cluster.node(1);
        api = new ApiClient(west);
        visitor = new SyncClient(west.guest());
        secretId = visitor.connection.enter(SECRET);
        west.guest().enter("west:a");
        west.guest().enter("east:b");
        east.guest().enter("east:b");
        await().until(() -> api.get("/v1/cluster").findValuesAsText("players").equals(List.of("1", "3")));
    }

    @Test
    void anyNodeTellsOfAllUntilOneGoesAndThenRedis() throws Exception {
        JsonNode about = api.get("/v1/cluster");
        String westId = about.get("node").asText();
        String eastId = new ApiClient(east).get("/v1/cluster").get("node").asText();
        assertThat(eastId).matches("node-1#\\p{XDigit}{6}");
        assertThat(about.at("/nodes/1")).isEqualTo(ApiClient.JSON.readTree("""
                {"id": "%s", "state": "ready", "lease_held": true, "rooms": 2, "players": 3, "connections": 1,
                 "full": false, "version": "%s", "public_url": "wss://east.example/"}""".formatted(eastId, Version.current())));
        assertThat(about.findValuesAsText("map")).containsExactly("both");
        assertThat(about.get("map_mismatches").findValues("nodes"))
                .map(nodes -> nodes.get(0).asText())
                .containsExactlyInAnyOrder(westId, eastId);

        roomsAndErrorsCoverBoth(westId, eastId);
        metersCoverBoth(eastId);

        log.clear();
        cluster.redis().command("FLUSHALL");
        await().until(() -> log.text().split("Redis is new to the cluster", -1).length == 3);
        await().until(() -> api.get("/v1/cluster").findValuesAsText("state").equals(List.of("ready", "ready")));
        assertThat(log.text()).doesNotContain("node left", "node is in the cluster", "different versions");

        east.stop();
        await().until(() -> log.text().contains("node left the cluster node=" + eastId));
        await().until(() -> api.get("/v1/cluster").get("nodes").size() == 1);
        assertThat(scrape()).contains(westId).doesNotContain(eastId);
        assertThat(api.get("/v1/rooms/" + secretId).get("status").asText()).isEqualTo("ended");

        cluster.redis().stop();
        await().until(() -> west.metric("citadel_cluster_lease_held") == 0);
        assertThat(west.metric("citadel_redis_errors_total")).isPositive();
        assertThat(api.get("/v1/cluster").findValuesAsText("lease_held")).containsExactly("false");
        assertThat(api.get("/v1/cluster").findValuesAsText("state")).containsExactly("cut_off");
        assertThat(west.metric("citadel_cluster_nodes{state=\"cut_off\"}")).isEqualTo(1);
        assertThat(west.metric("citadel_cluster_nodes{state=\"ready\"}")).isZero();
        assertThat(api.get("/v1/rooms").findValuesAsText("name")).containsExactly("west:a");

        await().until(() ->
                log.text().contains("store is waiting") && log.text().contains("list is waiting"));
        cluster.redis().restartEmpty();
        await().untilAsserted(() -> assertThat(log.text())
                .contains("the shared store reaches Redis again", "the room list reaches Redis again"));
    }

    private void roomsAndErrorsCoverBoth(String westId, String eastId) throws Exception {
        JsonNode first = api.get("/v1/rooms?limit=2");
        JsonNode second = api.get("/v1/rooms?limit=2&after=" + first.get("next"));
        assertThat(first.findValuesAsText("name")).containsExactly(SECRET, "west:a");
        assertThat(first.findValuesAsText("node")).containsExactly(eastId, westId);
        assertThat(second.findValuesAsText("name")).containsExactly("east:b");
        assertThat(second.get("total").asInt()).isEqualTo(3);
        assertThat(second.get("next").isNull()).isTrue();
        assertThat(api.get("/v1/rooms?name=:B&node=" + eastId.replace("#", "%23"))
                        .findValuesAsText("name"))
                .containsExactly("east:b");

        JsonNode room = api.get("/v1/rooms/" + secretId);
        assertThat(room.get("node").asText()).isEqualTo(eastId);
        assertThat(room.get("listed").asBoolean()).isFalse();

        visitor.connection.failingRpc("fail", "");
        JsonNode errors = api.get("/v1/script-errors").get("errors");
        assertThat(errors.findValuesAsText("node")).containsExactly(eastId);
        assertThat(errors.at("/0/room").asLong()).isEqualTo(secretId);
    }

    private void metersCoverBoth(String eastId) throws Exception {
        assertThat(west.metric("citadel_cluster_nodes{state=\"ready\"}")).isEqualTo(2);
        assertThat(west.metric("citadel_cluster_rooms{node=\"" + eastId + "\"}"))
                .isEqualTo(2);
        assertThat(west.metric("citadel_cluster_players{node=\"" + eastId + "\"}"))
                .isEqualTo(3);
        assertThat(west.metric("citadel_cluster_lease_held")).isEqualTo(1);
        assertThat(west.metric("citadel_cluster_map_mismatches")).isEqualTo(1);
        assertThat(west.metric("citadel_cluster_forwarded_sessions")).isEqualTo(2);
        assertThat(west.metric("citadel_cluster_visiting_sessions")).isZero();
        assertThat(east.metric("citadel_cluster_visiting_sessions")).isEqualTo(2);
        assertThat(west.metric("citadel_redis_delay_seconds_count"))
                .isPositive()
                .isLessThanOrEqualTo(west.metric("citadel_redis_commands_total"));

        String manual = Page.read("metrics.md").text();
        assertThat(meters("# TYPE (citadel_(?:cluster|redis)_\\w+(?<!_max)) (\\w+)", scrape()))
                .containsExactlyInAnyOrderElementsOf(
                        meters("\\| `(citadel_(?:cluster|redis)_\\w+)` \\| (\\w+)", manual));
    }

    @Nested
    class InABrowser {
        @RegisterExtension
        final Browser browser = new Browser();

        @Test
        void theConsoleLeadsFromANodeToItsRoomAndWarnsOfAMap() {
            visitor.announce(1, new Vec3(150, 0, 0));
            var page = browser.open(west, "/#/nodes");
            expect(page.locator("tbody tr")).hasText(new Pattern[] {
                Pattern.compile("node-0#.*this one.*ready"), Pattern.compile("node-1#.*wss://east.example/231")
            });
            expect(page.locator(".problems")).containsText(Pattern.compile("^both.*different versions"));

            page.locator("tbody a").last().click();
            expect(page.locator(".room-table tbody a")).hasText(new String[] {SECRET, "east:b"});
            expect(page.locator("td.node").first()).containsText("node-1#");

            // The west has no such map to draw, but the room is followed all the same.
            browser.allowError("404");
            page.locator("tbody a").first().click();
            expect(page.locator("aside")).containsText(Pattern.compile("Live.*Nodenode-1#"));
            page.locator("section[aria-label=Players] .list-row").click();
            expect(page.locator("aside"))
                    .containsText("participant " + visitor.spawns.get(0).owner());
            visitor.leave();
            expect(page.locator(".room-ended")).containsText(SECRET);

            page.locator("nav a").first().click();
            expect(page.locator(".map-card:has(.badge.warning:text('differs')) h2"))
                    .hasText("both");
        }
    }

    private static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    private String scrape() throws Exception {
        return RawHttp.get(west.httpAddress().getPort(), "/metrics");
    }

    private static List<String> meters(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1) + " " + found.group(2))
                .toList();
    }

    private static LoadedMap floor(String name, int halfWidth) {
        GameMap map =
                new Blockout().floor(-halfWidth, -4, halfWidth, 4, 0).map(name).withFrame(Frame.Y_UP_METERS);
        try {
            return new LoadedMap(name, Level.of(map, Baker.bake(map, BakeProgress.NONE)));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }
}
