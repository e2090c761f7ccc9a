package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine;
import citadel.lua.ScriptedEngine.Client;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Moves;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the examples of docs/reference/players.md and move-checks.md, and the snapshot of protocol.md. */
class PlayersManualTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void theExamplesAboutPlayersMakeAGame() throws IOException {
        Arena arena =
                new Arena(engine).script(String.join("", LuaExamples.in(page("players.md") + page("move-checks.md"))));
        List<Marker> markers = List.of(Marker.point("start", "spawn", new Vec3(4.5, 0, 0)));
        engine.maps(Arena.load("arena", Arena.MAP.level().map().withMarkers(markers)));
        SyncClient player = arena.start().player(RELAYED, at(-900, 0));
        long inView = arena.spawn(player, -3, 0);
        arena.spawn(player, 9, 0);
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, inView);
        assertThat(player.sees(player.id)).isEqualTo(at(450, 0));

        player.report(at(560, 0)).settle();
        player.connection.send(Wire.frame(101, Moves.floats(-1, 0, 0)), Wire.frame(101, Moves.floats(1, 0, 0)));
        assertThat(player.rpc("sprint", "")).isEqualTo("go");
        assertThat(player.rpc("launch", "")).isEqualTo("up");
        assertThat(player.impulses).containsExactly(new Vec3(0, 1200, 0));
        assertThat(player.messages).containsExactly("strike 1", "hit " + inView, "miss");

        SyncClient shooter = arena.player(PREDICTED, at(0, 0));
        arena.lua(player, "citadel.place_player(me, {0, 0, 9})");
        shooter.shoot(shooter.fresh().id(), new Vec3(450, 150, 0), at(-1, 0));
        assertThat(shooter.fresh().things()).containsOnlyKeys(player.id, shooter.id);
    }

    @Test
    void theSnapshotIsWhatTheServerSends() throws IOException {
        String example = page("protocol.md")
                .lines()
                .filter(line -> line.startsWith("00000006 "))
                .findFirst()
                .orElseThrow();
        engine.start();
        new SyncClient(engine.guest()).announce(RELAYED, at(100, -50));
        Client watcher = engine.guest();
        watcher.send(Moves.subscribe()).expect(Kinds.HELLO);

        // All but the tick
        assertThat(watcher.expect(Kinds.SNAPSHOT).hex().substring(8))
                .isEqualTo(example.replace(" ", "").substring(8));
    }

    private static String page(String name) throws IOException {
        return Files.readString(Corpus.page(name));
    }
}
