package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.testing.Mirror.Thing;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import citadel.testing.TestClient;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Avatars, NPCs and resumed sessions from end to end. The floor has a wall from x = 5 to 5.1 metres. */
class ReplicationOverSocketsTest {
    private static final int RELAYED = 1;
    private static final int PREDICTED = 2;

    /** Twice as many as the server would wait for. */
    private static final int LOST_INPUTS = 512;

    /** The wall in plan, in centimetres, and 20 on every side for the NPC's body. */
    private static final Rectangle2D WALL = new Rectangle2D.Double(480, -520, 50, 1040);

    private static final String SCRIPT = """
            local json = citadel.json
            local function show(v) return ("%.2f %.2f %.2f"):format(v[1], v[2], v[3]) end
            citadel.on_rpc("spawn", function(ctx, options) return citadel.spawn_actor(json.decode(options)) end)
            citadel.on_rpc("walk", function(ctx, id) citadel.walk_to(tonumber(id), {7, 0, 2}) return "" end)
            citadel.on_actor_event(function(id, event) citadel.broadcast(100, event) end)
            citadel.on_move_rejected(function(ctx, move)
              print(("%d: kind %d, %s, actor %d from %s to %s"):format(
                ctx.sender, move.kind, move.reason, move.actor, show(move.from), show(move.to)))
            end)
            """;

    private static LoadedMap map;

    @RegisterExtension
    final TestServer server = new TestServer();

    @BeforeAll
    static void bake() throws MapException {
        Blockout shapes = new Blockout().floor(-20, -20, 20, 20, 0).box(5, -5, 5.1, 5, 0, 4);
        map = new LoadedMap("arena", Level.bake(shapes.map("arena").withFrame(Frame.Y_UP_METERS)));
    }

    @BeforeEach
    void start() {
        server.maps(map)
                .script(SCRIPT)
                .set("transport.transform_sync.predicted_authoritative_archetypes", List.of(PREDICTED))
                .start();
    }

    @Test
    void anNpcWalksRoundTheWallThatThePlayerCannotWalkThrough() {
        SyncClient player = player(RELAYED, at(450, 0));
        long npc = Long.parseLong(player.rpc("spawn", "{\"x\": 3, \"z\": 2, \"speed\": 6}"));
        player.fresh();
        player.rpc("walk", "" + npc);
        player.await(() -> !player.messages.isEmpty());
        player.report(at(560, 0)).fresh();

        List<Vec3> track = player.snapshots.stream()
                .map(snapshot -> snapshot.things().get(npc))
                .filter(Objects::nonNull)
                .map(Thing::position)
                .toList();
        assertThat(player.messages).containsExactly("arrived");
        assertThat(track.get(0)).isEqualTo(at(300, 200));
        assertThat(player.sees(npc).distanceTo(at(700, 200))).isLessThan(30);
        assertThat(track).noneMatch(point -> WALL.contains(point.x(), point.z()));
        assertThat(track).as("past the wall's end").anyMatch(point -> point.z() > 500);

        assertThat(player.sees(player.id)).isEqualTo(at(450, 0));
        assertThat(player.corrections).containsExactly(new SyncClient.Correction(player.id, at(450, 0), false));
        assertThat(server.printed()).containsExactly("1: kind 20, wall, actor 1 from 4.50 0.00 0.00 to 5.60 0.00 0.00");
    }

    @Test
    void anAvatarStandsStillWhileItsClientIsAwayAndSnapshotsGoOnFromTheirBase() {
        SyncClient player = player(RELAYED, at(0, 0));
        SyncClient watcher = player(RELAYED, at(-500, 0));
        String token = Resumer.tokenIn(player.rpc("citadel.resumable", ""));
        player.connection.send(Moves.state(player.id, at(50, 0), at(300, 0)));
        watcher.awaitSnapshot(
                snapshot -> snapshot.things().get(player.id).velocity().equals(at(300, 0)));
        player.fresh();
        player.settle().connection.close();

        watcher.awaitSnapshot(
                snapshot -> snapshot.things().get(player.id).velocity().equals(Vec3.ZERO));
        assertThat(watcher.sees(player.id)).isEqualTo(at(50, 0));
        long newcomer = Long.parseLong(watcher.rpc("spawn", "{\"x\": -3, \"z\": 3}"));
        watcher.report(at(-450, 0)).settle();

        Resumer.resume(socketOf(player), token);
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, watcher.id, newcomer);
        assertThat(player.spawned).containsOnlyKeys(player.id, watcher.id, newcomer);
        assertThat(player.sees(watcher.id)).isEqualTo(at(-450, 0));
        assertThat(player.kinds).containsOnlyOnce(7);
        player.report(at(100, 0)).fresh();
        assertThat(player.sees(player.id)).isEqualTo(at(100, 0));
    }

    @Test
    void aResumeTakesNobodyThroughAWallAndItsFirstRefusalIsNotHeldAgainstThePlayer() {
        SyncClient player = player(RELAYED, at(450, 0));
        Resumer.resume(socketOf(player), Resumer.tokenIn(player.rpc("citadel.resumable", "")));

        player.report(at(560, 0)).settle();
        assertThat(player.corrections).containsExactly(new SyncClient.Correction(player.id, at(450, 0), false));
        assertThat(server.printed()).isEmpty();
        assertThat(server.refusals("move")).isEqualTo(1);

        player.report(at(450, 0)).waitSeconds(1.2);
        player.report(at(560, 0)).settle();
        assertThat(server.printed()).singleElement().asString().contains("wall");
    }

    @Test
    void inputsGoOnAtOnceAfterThoseThatWereLost() {
        SyncClient player = player(PREDICTED, at(0, 0));
        String token = Resumer.tokenIn(player.rpc("citadel.resumable", ""));
        player.drive(player.input(at(500, 0), 0.1));
        player.connection.close();
        await().until(() -> server.metric("citadel_suspended_sessions") == 1);
        for (int lost = 0; lost < LOST_INPUTS; lost++) {
            player.input(at(500, 0), 0.1);
        }

        Resumer.resume(socketOf(player), token);
        player.drive(player.input(at(500, 0), 0.1));
        assertThat(player.sees(player.id)).isEqualTo(at(100, 0));
    }

    private SyncClient player(int archetype, Vec3 position) {
        return new SyncClient(server.guest()).enter("arena").subscribe().announce(archetype, position);
    }

    private static TestClient socketOf(SyncClient player) {
        return (TestClient) player.connection;
    }

    /** A point on the floor, in centimetres. */
    private static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }
}
