package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.testing.SampleGame;
import citadel.testing.SyncClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The sample's script on markers as people draw them. The map is 320 by 256, and its agent has a radius of 8. */
class SampleMarkersTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String WALL = "<object x='128' y='192' width='64' height='32'/>";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path maps;

    private SyncClient playOn(String markers) throws IOException {
        Files.writeString(maps.resolve("own.tmx"), SampleGame.tiledMap(32, WALL, markers));
        SampleGame.install(engine::scriptFile, """
                citadel.on_rpc("put", function(ctx, at) citadel.place_player(ctx.sender, json.decode(at)) return "" end)
                citadel.on_rpc("round", function() return json.encode(citadel.state.guards[1].round) end)
                citadel.on_move_rejected(function(ctx, move) print(move.reason) end)
                """);
        engine.maps(CatalogLoader.load(maps, null)).start();
        return new SyncClient(engine.guest()).enter("own").subscribe().announce(0, Vec3.ZERO);
    }

    private static JsonNode ask(SyncClient player, String method) throws IOException {
        return JSON.readTree(player.rpc(method, ""));
    }

    private static void assertNear(JsonNode point, double x, double z) {
        assertThat(point.get(0).asDouble()).as("x of %s", point).isCloseTo(x, within(0.1));
        assertThat(point.get(2).asDouble()).as("z of %s", point).isCloseTo(z, within(0.1));
    }

    private static List<String> closedBy(SyncClient player, String place) throws IOException {
        player.rpc("put", place);
        return ask(player, "door")
                .propertyStream()
                .filter(door -> door.getValue().asText().equals("closed"))
                .map(door -> door.getKey())
                .toList();
    }

    @Test
    void aSpawnWithNoClassInsideAWallIsMovedToTheNearestGround() throws IOException {
        SyncClient player = playOn("<object name='spawn' x='160' y='196'><point/></object>");
        assertNear(ask(player, "spawn").get("point"), 160, 184);
        assertNear(ask(player, "level").at("/haven/position"), 160, 184);
    }

    @Test
    void theServerRefusesAMoveOffTheGround() throws IOException {
        SyncClient player = playOn("<object name='PlayerSpawn' x='16' y='16'><point/></object>");
        player.report(new Vec3(16, 0, 16), new Vec3(16, 0, 2), new Vec3(16, 0, -2))
                .fresh();
        assertThat(player.sees(player.id)).isEqualTo(new Vec3(16, 0, 2));
        assertThat(engine.printed()).containsExactly("wall");
    }

    @Test
    void aGuardWalksRoundARectangleAndStandsAtAPoint() throws IOException {
        // Tiled turns the rectangle clockwise about its first corner.
        SyncClient player = playOn("""
                <object type='spawn' x='300' y='240'><point/></object>
                <object type='Patrol' x='100' y='20' width='40' height='60' rotation='90'/>
                <object type='patrol' x='20' y='240'><point/></object>""");
        JsonNode round = ask(player, "round");
        assertNear(round.get(0), 100, 20);
        assertNear(round.get(1), 100, 60);
        assertNear(round.get(2), 40, 60);
        assertNear(round.get(3), 40, 20);
        List<Long> guards = player.spawned.values().stream()
                .filter(spawn -> spawn.archetype() == 1)
                .map(SyncClient.Spawn::id)
                .toList();
        assertThat(guards).hasSize(2);
        player.awaitSnapshot(snapshot -> player.sees(guards.get(0)).z() > 40);
        assertThat(engine.log()).doesNotContain("ERROR");
    }

    @Test
    void everyDoorWorksWhateverItsNameAndTheNearestComesFirst() throws IOException {
        SyncClient player = playOn("""
                <object name='gate' type='door' x='40' y='20' width='8' height='32'/>
                <object name='gate' type='door' x='100' y='20' width='8' height='32'/>
                <object type='door' x='200' y='20' width='8' height='32'/>
                <object type='door' x='280' y='100'><point/></object>""");
        assertThat(ask(player, "level").get("doors")).hasSize(4);

        assertThat(closedBy(player, "[80, 0, 36]")).containsExactly("gate 2");
        assertThat(closedBy(player, "[68, 0, 36]")).containsExactlyInAnyOrder("gate", "gate 2");
        assertThat(closedBy(player, "[180, 0, 36]")).hasSize(3);
        assertThat(closedBy(player, "[280, 0, 140]")).hasSize(4);
    }

    @Test
    void aTurnedDoorLiesWhereItIsDrawnAndARefusalHasAReason() throws IOException {
        // From (100, 100) towards +x and +z, with its middle at (125.5, 131.1).
        SyncClient player =
                playOn("<object name='gate' type='door' x='100' y='100' width='80' height='8' rotation='45'/>");
        assertThat(closedBy(player, "[300, 0, 20]")).isEmpty();
        assertThat(closedBy(player, "[145, 0, 151]")).isEmpty();
        assertThat(player.messages).containsExactly("too_far", "occupied");

        assertThat(closedBy(player, "[155, 0, 131]")).containsExactly("gate");
        assertThat(player.rpc("shoot", "{\"from\": [170, 0, 151], \"along\": [-40, 0, 0]}"))
                .contains("obstacle");
    }

    @Test
    void aClickLeadsOutOfAnUnwalkableSurface() throws IOException {
        Files.writeString(maps.resolve("own.toml"), "[surfaces.Water]\nwalkable = false\n");
        SyncClient player = playOn("""
                <object x='0' y='0' width='100' height='100'>
                 <properties><property name='citadel_surface' value='Water'/></properties>
                </object>""");
        JsonNode path =
                JSON.readTree(player.rpc("path", "{\"from\": [60, 0, 40], \"to\": [200, 0, 40], \"partial\": true}"));
        assertNear(path.at("/points/0"), 108, 40);
        assertNear(path.at("/points/1"), 200, 40);
    }
}
