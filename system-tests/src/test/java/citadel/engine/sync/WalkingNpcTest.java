package citadel.engine.sync;

import static citadel.engine.sync.Arena.RELAYED;
import static citadel.engine.sync.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Vec3;
import citadel.system.Player;
import citadel.system.TestServer;
import citadel.testing.Mirror.Thing;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One wall, as a client that knows only the protocol meets it. */
class WalkingNpcTest {
    /** The wall in plan, in centimetres, and 20 on every side for the NPC's body. */
    private static final Rectangle2D WALL = new Rectangle2D.Double(480, -520, 50, 1040);

    @RegisterExtension
    final TestServer server = new TestServer();

    private final Arena arena = new Arena(server).script("""
            citadel.on_actor_event(function(id, event) citadel.broadcast(100, event) end)
            """);

    @Test
    void anNpcWalksRoundTheWallThatThePlayerCannotWalkThrough() {
        Player player = arena.start().player(RELAYED, at(450, 0));
        long npc = Long.parseLong(arena.lua(player, "return citadel.spawn_actor{x = 3, z = 2, speed = 6}"));
        player.fresh();
        arena.lua(player, "citadel.walk_to(%d, {7, 0, 2})".formatted(npc));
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
        assertThat(player.corrections).containsExactly(new Player.Correction(player.id, at(450, 0), false));
        assertThat(server.printed()).containsExactly("1: kind 20, wall, actor 1 from 4.50 0.00 0.00 to 5.60 0.00 0.00");
    }
}
