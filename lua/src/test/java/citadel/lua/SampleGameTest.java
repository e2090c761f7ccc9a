package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.lua.ScriptedEngine.Client;
import citadel.map.Vec3;
import citadel.testing.Received;
import citadel.testing.SampleGame;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The shipped script and levels, on the test kit. Places are from the levels' comments. */
class SampleGameTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Vec3 START = new Vec3(112, 0, 528);

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @BeforeEach
    void start() throws IOException {
        SampleGame.install(engine::scriptFile, """
                citadel.on_rpc("put", function(ctx, at) citadel.place_player(ctx.sender, json.decode(at)) return "" end)
                citadel.on_rpc("guard_to", function(ctx, at)
                  return tostring(citadel.move_actor(citadel.state.guards[1].id, json.decode(at)))
                end)
                """);
        engine.maps(SampleMaps.ALL).start();
    }

    private Client playerIn(String room) {
        Client client = engine.guest();
        client.enter(room);
        return client;
    }

    private static JsonNode ask(Client client, String method, String request) throws IOException {
        return JSON.readTree(client.rpc(method, request.replace('\'', '"')));
    }

    @Test
    void aPathGoesRoundTheWallThatAShotHits() throws IOException {
        Client player = playerIn("courtyard");

        JsonNode hit = ask(player, "shoot", "{'from': [470, 0, 440], 'along': [0, 0, 110]}")
                .get("hit");
        assertThat(hit.get("point")).hasToString("[470,0,480]");
        assertThat(hit.get("normal")).hasToString("[0,0,-1]");

        // The wall's west end is at x = 352, and the agent's radius is 8.
        JsonNode points = ask(player, "path", "{'from': [470, 0, 440], 'to': [470, 0, 550]}")
                .get("points");
        assertThat(points)
                .anySatisfy(point -> assertThat(point.get(0).asDouble()).isCloseTo(344, within(0.01)));
        assertThat(points.get(points.size() - 1)).hasToString("[470,0,550]");
    }

    @Test
    void aBadRequestGetsAReasonAndLogsNoError() throws IOException {
        Client player = playerIn("courtyard");
        String both = "{'from': %1$s, 'to': %1$s, 'along': %1$s}";
        for (String method : List.of("path", "shoot")) {
            for (String body : List.of(
                    "",
                    "{",
                    "7",
                    "null",
                    "{}",
                    both.formatted("[1, 2]"),
                    both.formatted("[1, 'a', 3]"),
                    both.formatted("[1e300, 0, 0]"))) {
                assertThat(ask(player, method, body).get("reason").asText()).isEqualTo("bad_request");
            }
            for (String extreme : List.of("[0, 0, 0]", "[1e9, -1e9, 1e9]")) {
                assertThat(player.rpc(method, both.formatted(extreme).replace('\'', '"')))
                        .doesNotContain("bad_request");
            }
        }
        assertThat(engine.log()).doesNotContain("ERROR");
    }

    @Test
    void aRoomOnTheWatermillStartsAtItsSpawnAndLeadsUpTheLookout() throws IOException {
        Client player = playerIn("watermill");
        assertThat(ask(player, "spawn", "").get("point")).hasToString("[1.5,0,9.5]");
        assertThat(ask(player, "coins", "").get("points")).hasSize(6);
        assertThat(ask(player, "path", "{'from': [1.5, 0, 9.5], 'to': [23.5, 3, 1.5]}")
                        .get("points"))
                .isNotEmpty();
        assertThat(engine.log()).doesNotContain("ERROR");
    }

    @Test
    void twoRoomsOnDifferentMapsEachGetTheirOwnAnswers() throws IOException {
        Client inTower = playerIn("tower:red");
        Client inCourtyard = playerIn("anything");
        String upstairs = "{'from': [3, 0, 3], 'to': [12, 3, 9]}";
        String toTheVault = "{'from': [144, 0, 144], 'to': [816, 0, 528]}";
        String down = "{'from': [3, 50, 3], 'along': [0, -99, 0]}";

        assertThat(ask(inTower, "path", upstairs).get("points"))
                .anyMatch(point -> point.get(2).asDouble() > 16 && point.get(1).asDouble() > 0.1);
        assertThat(ask(inCourtyard, "path", upstairs).get("reason").asText()).isEqualTo("start_off_mesh");
        assertThat(ask(inCourtyard, "path", toTheVault).get("points").size()).isGreaterThan(4);
        assertThat(ask(inTower, "path", toTheVault).get("reason").asText()).isEqualTo("start_off_mesh");
        assertThat(ask(inTower, "shoot", down).at("/hit/distance").asDouble()).isEqualTo(50);
        assertThat(ask(inCourtyard, "shoot", down).at("/hit/distance").asDouble())
                .isEqualTo(18);
        assertThat(ask(engine.guest(), "shoot", down).get("reason").asText()).isEqualTo("unknown_map");
    }

    @Test
    void playersSpawnWhereTheyCanWalkAndSeeEachOtherMove() throws IOException {
        Client first = playerIn("tower");
        Client second = playerIn("tower");
        JsonNode spawn = ask(first, "spawn", "").get("point");
        assertThat(ask(first, "path", "{'from': [3, 0, 3], 'to': " + spawn + "}")
                        .has("points"))
                .isTrue();

        first.send(Wire.frame(1, "here"));
        Received relayed = second.expect(2);
        assertThat(relayed.id()).isEqualTo(1);
        assertThat(relayed.textFrom(8)).isEqualTo("here");
    }

    @Test
    void guardsPatrolAndThenCatchAPlayerWhoComesIntoSight() {
        SyncClient player =
                new SyncClient(engine.guest()).enter("courtyard").subscribe().announce(0, Vec3.ZERO);
        player.fresh();
        assertThat(player.sees(player.id)).isEqualTo(START);
        List<Long> guards = player.spawned.values().stream()
                .filter(spawn -> spawn.archetype() == 1)
                .map(SyncClient.Spawn::id)
                .toList();
        assertThat(guards).hasSize(2);
        player.awaitSnapshot(snapshot -> player.sees(guards.get(0)).x() > 400);
        assertThat(player.sees(guards.get(0)).z())
                .as("on the north side of its round")
                .isCloseTo(176, within(2.0));

        // Out of the stable, and to a spot that no round comes within a guard's grasp of.
        player.report(new Vec3(200, 0, 448), new Vec3(330, 0, 448));
        player.waitSeconds(0.2);
        player.report(new Vec3(330, 0, 120), new Vec3(520, 0, 128));
        player.await(() -> player.kinds.contains(101));

        player.fresh();
        assertThat(player.sees(player.id)).isEqualTo(START);
        assertThat(player.corrections).allMatch(SyncClient.Correction::placed);
    }

    @Test
    void aPlayerAtTheDoorClosesItForTheWholeRoom() throws IOException {
        SyncClient player =
                new SyncClient(engine.guest()).enter("courtyard").subscribe().announce(0, START);
        Client other = playerIn("courtyard");
        String intoTheHall = "{'from': [480, 0, 100], 'to': [816, 0, 144]}";
        assertThat(player.rpc("door", "")).as("from too far away").isEqualTo("{\"hall\":\"open\"}");

        player.report(new Vec3(200, 0, 448), new Vec3(330, 0, 448));
        player.waitSeconds(0.2);
        player.report(new Vec3(650, 0, 448));
        player.waitSeconds(0.2);
        player.report(new Vec3(650, 0, 150));
        assertThat(player.rpc("door", "")).isEqualTo("{\"hall\":\"closed\"}");

        assertThat(ask(other, "path", intoTheHall).get("reason").asText()).isEqualTo("unreachable");
        assertThat(ask(playerIn("courtyard"), "doors", "").get("hall").asText()).isEqualTo("closed");
        assertThat(ask(playerIn("another"), "path", intoTheHall).has("points")).isTrue();
    }

    @Test
    void aCoinGoesOnlyToAnAvatarThatStandsAtIt() throws IOException {
        Client other = playerIn("courtyard");
        JsonNode before = ask(other, "coins", "");
        assertThat(before.get("points")).hasSize(6);
        assertThat(ask(other, "take", "")).as("with no avatar").isEqualTo(before);

        SyncClient player = new SyncClient(engine.guest()).enter("courtyard").announce(0, START);
        player.rpc("put", "[-99, 0, -99]");
        assertThat(JSON.readTree(player.rpc("take", ""))).as("from afar").isEqualTo(before);
        player.rpc("put", before.at("/points/0").toString());
        player.rpc("take", "");
        JsonNode after = ask(other, "coins", "");
        assertThat(after.get("scores")).hasToString("{\"2\":1}");
        assertThat(after.get("points")).hasSize(6).isNotEqualTo(before.get("points"));
    }

    @Test
    void aGuardLeavesAPlayerAloneAtTheStart() {
        SyncClient player =
                new SyncClient(engine.guest()).enter("courtyard").subscribe().announce(0, START);
        player.rpc("guard_to", "[120, 0, 528]");
        player.waitSeconds(0.5);
        assertThat(player.kinds).doesNotContain(101);
    }
}
