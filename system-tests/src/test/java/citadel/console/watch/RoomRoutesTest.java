package citadel.console.watch;

import static citadel.system.ApiClient.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import citadel.api.ActorSpec;
import citadel.api.ObstacleMove;
import citadel.api.RoomLogic;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Page;
import citadel.testing.SyncClient;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RoomRoutesTest {

    @RegisterExtension
    final TestServer server = new TestServer().maps(LiveRoomLevel.MAP).script(LiveRoomLevel.SCRIPT);

    private JsonNode get(String path) throws IOException, InterruptedException {
        return new ApiClient(server).get(path);
    }

    private String error(int status, String path) throws IOException, InterruptedException {
        return new ApiClient(server).error(status, "GET", path, "");
    }

    private JsonNode until(String path, Predicate<JsonNode> wanted) {
        return await().atMost(Duration.ofSeconds(30)).until(() -> get(path), wanted);
    }

    private static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('\'', '"'));
    }

    private static Vec3 vector(JsonNode node) {
        return new Vec3(
                node.get(0).asDouble(), node.get(1).asDouble(), node.get(2).asDouble());
    }

    private List<String> names(String query) throws Exception {
        return get("/v1/rooms?" + query).findValuesAsText("name");
    }

    @Test
    void anObstacleIsShownWhereItHasGotTo() throws Exception {
        server.game(room -> {
                    long lift = room.world().addObstacle(new Obstacle.Box(Vec3.ZERO, new Vec3(1, 1, 1), 0));
                    room.world()
                            .moveObstacle(
                                    lift,
                                    ObstacleMove.to(new Vec3(0, 500, 0))
                                            .withYaw(250)
                                            .over(100));
                    return new RoomLogic() {};
                })
                .start();
        server.guest().enter("yard");
        JsonNode lift = until(
                        "/v1/rooms/1",
                        now -> now.at("/snapshot/obstacles/0/center/1").asDouble() > 0.5)
                .at("/snapshot/obstacles/0");
        assertThat(lift.get("yaw").asDouble()).isCloseTo(lift.at("/center/1").asDouble() / 2, within(0.01));
    }

    @Test
    void aJavaGamesRoomAndErrorsAreShownToo() throws Exception {
        server.game(room -> {
                    room.world().spawn(ActorSpec.at(new Vec3(-5, 0, -5)).withArchetype(7));
                    return new RoomLogic() {
                        @Override
                        public void onJoin(citadel.api.Player player) {
                            throw new IllegalStateException("boom");
                        }
                    };
                })
                .start();
        server.guest().enter("one");

        JsonNode room = until(
                        "/v1/rooms/1", answer -> !answer.at("/snapshot/errors").isEmpty())
                .get("snapshot");

        assertThat(room.at("/totals/players").asInt()).isEqualTo(1);
        assertThat(room.at("/npcs/0/archetype").asInt()).isEqualTo(7);
        assertThat(room.at("/errors/0/message").asText()).contains("boom");
        assertThat(get("/v1/script-errors").at("/errors/0/message").asText()).contains("boom");
    }

    @Test
    void theListIsPagedAndFiltered() throws Exception {
        server.start();
        assertThat(get("/v1/rooms")).isEqualTo(json("{'rooms': [], 'total': 0, 'next': null}"));
        List.of("duel:Red", "secret", "duel:blue", "race:red")
                .forEach(name -> server.guest().enter(name));

        JsonNode first = get("/v1/rooms?limit=3");
        assertThat(first.findValuesAsText("listed")).containsExactly("true", "false", "true");
        assertThat(first.get("total").asInt()).isEqualTo(4);
        assertThat(names("after=" + first.get("next"))).containsExactly("race:red");
        assertThat(get("/v1/rooms?limit=4").get("next").isNull()).isTrue();
        assertThat(names("name=rED")).containsExactly("duel:Red", "race:red");
        assertThat(names("mode=duel&map=yard")).containsExactly("duel:Red", "duel:blue");
        assertThat(names("map=moon")).isEmpty();

        assertThat(error(400, "/v1/rooms?limit=0")).contains("limit must be a whole number from 1 to 500");
        assertThat(error(400, "/v1/rooms?nmae=x")).contains("nmae");
        assertThat(error(400, "/v1/rooms/red")).contains("whole number");
        assertThat(error(404, "/v1/rooms/5")).contains("there is no room 5");
    }

    @Test
    void aRoomShowsAllThatIsInIt() throws Exception {
        server.start();
        SyncClient player = new SyncClient(server.guest()).enter("one").announce(1, new Vec3(150, 0, 0));
        Vec3 inTheWall = new Vec3(260, 0, 0);
        player.report(inTheWall, inTheWall, inTheWall).rpc("fail", "boom");
        server.guest().enter("one");

        JsonNode room = until(
                "/v1/rooms/1",
                now -> now.at("/snapshot/npcs/1/state").asText().equals("unreachable")
                        && now.at("/snapshot/players").size() == 2
                        && now.get("tick_micros").size() > 1);
        JsonNode snapshot = room.get("snapshot");
        assertThat(vector(snapshot.at("/players/0/avatar/feet"))).isEqualTo(new Vec3(1.5, 0, 0));
        assertThat(snapshot.at("/players/1/avatar").isNull()).isTrue();
        assertThat(room.get("tick_micros")).anyMatch(micros -> micros.asInt() > 0);
        assertThat(snapshot.get("obstacles")).isEqualTo(json("""
                [{'id': 1, 'center': [7.0, 1.0, 8.0], 'size': [1.0, 2.0, 3.0], 'yaw': 0.5},
                 {'id': 2, 'center': [-8.0, 1.0, 3.0], 'radius': 0.5, 'height': 2.0}]"""));
        assertThat(snapshot.get("links"))
                .isEqualTo(
                        json(
                                "[{'id': 3, 'from': [-8.0, 0.0, -8.0], 'to': [-6.0, 0.0, -8.0], 'two_way': true, 'cost': 1.0}]"));

        JsonNode path = snapshot.at("/npcs/0/path");
        assertThat(snapshot.at("/npcs/0/state").asText()).isEqualTo("walking");
        assertThat(vector(path.get(0)).distanceTo(new Vec3(2, 0, 4)))
                .as("the wall's corner")
                .isBetween(0.2, 0.7);
        assertThat(vector(path.get(path.size() - 1)).distanceTo(new Vec3(8, 0, -5)))
                .isLessThan(0.15);
        assertThat(vector(snapshot.at("/npcs/1/goal"))).isEqualTo(new Vec3(90, 0, 0));

        assertThat(snapshot.get("refused_moves")).singleElement().satisfies(move -> {
            assertThat(move.get("reason").asText()).isEqualTo("wall");
            assertThat(move.get("count").asInt()).isEqualTo(3);
            assertThat(vector(move.get("to"))).isEqualTo(new Vec3(2.6, 0, 0));
        });
        assertThat(snapshot.at("/errors/0/message").asText()).endsWith("main.lua:1: boom");
        assertThat(snapshot.at("/errors/0/traceback").toString()).contains("explode", "main.lua:2");

        assertSameFields(
                JSON.readTree(Page.read("live-rooms.md").examples("json").get(0)), room);
    }

    private static void assertSameFields(JsonNode example, JsonNode real) {
        assertThat(example.properties())
                .map(Map.Entry::getKey)
                .containsExactlyInAnyOrderElementsOf(
                        real.properties().stream().map(Map.Entry::getKey).toList());
        example.properties().forEach(field -> assertSameFields(field.getValue(), real.get(field.getKey())));
        if (example.isArray() && !example.isEmpty()) {
            assertSameFields(example.get(0), real.get(0));
        }
    }

    @Test
    void propertiesAreShownAsTextUnlessTheyAreLarge() throws Exception {
        server.script("""
                citadel.on_match_created(function()
                  citadel.set_property("room", "rounds", {1, 0 / 0})
                  citadel.set_property("room", "story", ("x"):rep(600))
                  citadel.set_property(citadel.spawn_actor{}, "health", 75)
                end)
                """).start();
        server.guest().enter("yard");

        JsonNode snapshot =
                until("/v1/rooms/1", room -> room.hasNonNull("snapshot")).get("snapshot");

        assertThat(snapshot.get("properties")).isEqualTo(json("{'rounds': '[1, NaN]', 'story': '…'}"));
        assertThat(snapshot.at("/npcs/0/properties")).isEqualTo(json("{'health': '75'}"));
    }

    @Test
    void aCrowdedRoomGivesPartOfEachListAndTheTotals() {
        server.script("""
                citadel.on_match_created(function()
                  for i = 1, 1100 do
                    local id = citadel.spawn_actor{x = -9 + i % 40 / 4, z = -9 + i / 100, radius = 0.05, speed = 0.01}
                    if i <= 250 then citadel.walk_to(id, {0, 0, 9}) end
                  end
                end)
                """).start();
        server.guest().enter("yard");

        JsonNode snapshot = until(
                        "/v1/rooms/1",
                        now -> now.at("/snapshot/npcs/249/state").asText().equals("walking"))
                .get("snapshot");
        assertThat(snapshot.at("/totals/npcs").asInt()).isEqualTo(1100);
        assertThat(snapshot.get("npcs"))
                .hasSize(1000)
                .filteredOn(npc -> !npc.get("path").isEmpty())
                .hasSize(200);
    }

    @Test
    void aStuckRoomGivesItsLastSnapshotAndIsStillListed() throws Exception {
        server.script("""
                citadel.on_message(100, function() while not citadel.store.get("free") do end end)
                citadel.on_rpc("free", function() citadel.store.set("free", true) return "" end)
                """).start();
        TestClient player = server.guest();
        player.enter("yard");
        until("/v1/rooms/1", room -> room.get("status").asText().equals("live"));

        player.send(Wire.frame(100, ""));
        JsonNode stale =
                until("/v1/rooms/1", room -> room.get("status").asText().equals("stale"));
        assertThat(stale.get("snapshot_age_ms").asInt()).isGreaterThanOrEqualTo(250);
        assertThat(stale.at("/snapshot/players")).hasSize(1);
        assertThat(names("")).containsExactly("yard");

        server.guest().rpc("free", "");
        until("/v1/rooms/1", room -> room.get("status").asText().equals("live"));
        player.close();
        until("/v1/rooms/1", room -> room.get("status").asText().equals("ended"));
    }

    @Test
    void aRoomSaysWhenItsMapIsNoLongerTheCatalogs(@TempDir Path maps, @TempDir Path cache) throws Exception {
        Path file = TestLevels.write(maps.resolve("yard.map"), TestLevels.yard());
        server.script("").mapsFolder(maps, cache).start();
        server.guest().enter("yard");
        server.guest().enter("nowhere");
        awaitMapVersion(1, "current");
        awaitMapVersion(2, "none");

        TestLevels.write(file, new Blockout().floor(0, 0, 5, 5, 0).map("yard").withFrame(Frame.Y_UP_METERS));
        awaitMapVersion(1, "replaced");
        Files.delete(file);
        awaitMapVersion(1, "removed");
    }

    private void awaitMapVersion(long id, String version) {
        until(
                "/v1/rooms/" + id,
                room -> room.at("/snapshot/map_version").asText().equals(version));
    }

    @Test
    void errorsOfTheLobbyOfFailedStartsAndOfRefusedEditsAreKept() throws Exception {
        server.script("""
                citadel.on_rpc("fail", function(ctx, why) error(why) end)
                if citadel.map_info() then error("no start") end
                """)
                .set("runtime.hot_reload", true)
                .set("runtime.hot_reload_poll_ms", 20)
                .start();
        TestClient client = server.guest();
        client.failingRpc("fail", "first");
        client.failingRpc("fail", "x".repeat(9000));
        client.send(Wire.create("yard")).expect(Kinds.REJECTED);
        server.script(
                "this is not Lua\n" + Files.readString(server.scriptsFolder().resolve("main.lua")));

        JsonNode errors =
                until("/v1/script-errors", now -> now.get("errors").size() == 3).get("errors");
        assertThat(errors.findValuesAsText("where")).containsExactly("reload", "room_start", "lobby");
        assertThat(errors.findValuesAsText("count")).containsExactly("1", "1", "2");
        assertThat(errors.at("/1/message").asText()).endsWith("main.lua:2: no start");
        assertThat(errors.at("/2/message").asText()).endsWith("xxx...").hasSize(2003);
        assertThat(get("/v1/rooms/1").get("status").asText()).isEqualTo("ended");
    }
}
