package citadel.engine.sync;

import static citadel.engine.sync.Arena.PREDICTED;
import static citadel.engine.sync.Arena.RELAYED;
import static citadel.engine.sync.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.map.Vec3;
import citadel.system.Player;
import citadel.system.Resumer;
import citadel.system.TestServer;
import citadel.testing.Moves;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResumedAvatarTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private final Arena arena = new Arena(server);

    @Test
    void anAvatarStandsStillWhileItsClientIsAwayAndSnapshotsGoOnFromTheirBase() {
        Player player = arena.start().player(RELAYED, at(0, 0));
        Player watcher = arena.player(RELAYED, at(-500, 0));
        String token = Resumer.tokenIn(player.rpc("citadel.resumable", ""));
        player.connection.send(Moves.state(player.id, at(50, 0), at(300, 0)));
        watcher.awaitSnapshot(
                snapshot -> snapshot.things().get(player.id).velocity().equals(at(300, 0)));
        player.fresh();
        player.settle().connection.close();

        watcher.awaitSnapshot(
                snapshot -> snapshot.things().get(player.id).velocity().equals(Vec3.ZERO));
        assertThat(watcher.sees(player.id)).isEqualTo(at(50, 0));
        long newcomer = arena.spawn(watcher, -3, 3);
        watcher.report(at(-450, 0)).settle();

        Resumer.resume(player.connection, token);
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, watcher.id, newcomer);
        assertThat(player.spawned).containsOnlyKeys(player.id, watcher.id, newcomer);
        assertThat(player.sees(watcher.id)).isEqualTo(at(-450, 0));
        assertThat(player.kinds).containsOnlyOnce(7);
        player.report(at(100, 0)).fresh();
        assertThat(player.sees(player.id)).isEqualTo(at(100, 0));
    }

    @Test
    void aResumeTakesNobodyThroughAWallAndItsFirstRefusalIsNotHeldAgainstThePlayer() {
        Player player = arena.start().player(RELAYED, at(450, 0));
        Resumer.resume(player.connection, Resumer.tokenIn(player.rpc("citadel.resumable", "")));

        player.report(at(560, 0)).settle();
        assertThat(player.corrections).containsExactly(new Player.Correction(player.id, at(450, 0), false));
        assertThat(server.printed()).isEmpty();
        assertThat(server.refusals("move")).isEqualTo(1);

        player.report(at(450, 0)).waitSeconds(1.2);
        player.report(at(560, 0)).settle();
        assertThat(server.printed()).singleElement().asString().contains("wall");
    }

    @Test
    void inputsGoOnAtOnceAfterThoseThatWereLost() {
        Player player = arena.start().player(PREDICTED, at(0, 0));
        String token = Resumer.tokenIn(player.rpc("citadel.resumable", ""));
        player.drive(player.input(at(500, 0), 0.1));
        player.connection.close();
        await().until(() -> server.metric("citadel_suspended_sessions") == 1);
        for (int lost = 0; lost < 2 * InputQueue.WINDOW; lost++) {
            player.input(at(500, 0), 0.1);
        }

        Resumer.resume(player.connection, token);
        player.drive(player.input(at(500, 0), 0.1));
        assertThat(player.sees(player.id)).isEqualTo(at(100, 0));
    }
}
