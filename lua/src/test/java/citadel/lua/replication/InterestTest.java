package citadel.lua.replication;

import static citadel.lua.replication.Arena.PREDICTED;
import static citadel.lua.replication.Arena.RELAYED;
import static citadel.lua.replication.Arena.at;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine;
import citadel.map.Vec3;
import citadel.testing.SyncClient;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a client is and is not told. */
class InterestTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private final Arena arena = new Arena(engine);

    @Test
    void noFrameNamesWhatIsBehindAWall() {
        arena.script("citadel.set_interest{line_of_sight = true}").start();
        SyncClient lurker = arena.player(RELAYED, at(535, 0));
        long before = arena.spawn(lurker, 8, 1);
        long inView = arena.spawn(lurker, 0, 9);
        SyncClient spectator = arena.spectator();
        SyncClient hacker = arena.player(RELAYED, at(475, -300));
        long after = arena.spawn(lurker, 8, -1);
        lurker.announce(RELAYED, at(535, 0)).report(at(535, 100));
        arena.lua(lurker, "citadel.despawn_actor(" + before + ")");
        hacker.announce(RELAYED, at(475, -300)).subscribe().waitSeconds(0.1);

        assertThat(everNamed(hacker)).containsOnly(hacker.id, inView);
        assertThat(everNamed(spectator.settle())).isEmpty();
        assertThat(lurker.fresh().things()).containsOnlyKeys(lurker.id, after);

        hacker.report(at(475, -560), at(600, -560)).fresh();
        assertThat(hacker.sees(lurker.id)).isEqualTo(at(535, 100));
        assertThat(hacker.spawned).containsKeys(lurker.id, after);
    }

    @Test
    void anActorAtACornerIsSentBeforeItsMiddleShowsAndLingersOnceHidden() {
        SyncClient player = arena.start().player(RELAYED, at(0, 480));
        arena.lua(player, "citadel.set_interest{line_of_sight = true}");
        long actor = arena.spawn(player, 6, 4.8);
        assertThat(player.fresh().things()).containsKey(actor);

        long lastInView = player.fresh().tick();
        arena.lua(player, "citadel.move_actor(%d, 6, 0, 3)".formatted(actor));
        long goneAt = player.awaitSnapshot(snapshot -> !snapshot.things().containsKey(actor))
                .tick();

        assertThat(goneAt - lastInView).isGreaterThan(15);
        assertThat(player.spawned).containsOnlyKeys(player.id);
    }

    @Test
    void anActorThatTeleportsOutOfViewDoesNotLinger() {
        SyncClient player = arena.start().player(RELAYED, at(0, 0));
        arena.lua(player, "citadel.set_interest{line_of_sight = true}");
        long actor = arena.spawn(player, 1, 0);
        player.fresh();
        arena.lua(player, "citadel.move_actor(%d, 15, 0, 0)".formatted(actor));

        assertThat(player.fresh().things()).containsOnlyKeys(player.id);
        assertThat(player.snapshots)
                .flatExtracting(snapshot -> snapshot.things().values())
                .allMatch(thing -> thing.position().x() <= 100);
    }

    @Test
    void distanceIsSetForTheRoomOrForOneClientAndCanBeLifted() {
        SyncClient player = arena.start().player(RELAYED, at(0, 0));
        long near = arena.spawn(player, 9.9, 0);
        long far = arena.spawn(player, -10.1, 0);
        arena.lua(player, "citadel.set_interest{distance = 10}");
        assertThat(player.spawned).containsOnlyKeys(player.id, near);
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, near);

        arena.lua(player, "citadel.set_interest(me, {})");
        assertThat(player.spawned).containsOnlyKeys(player.id, near, far);
        arena.lua(player, "citadel.set_interest(me, nil)");
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, near);
        arena.lua(player, "citadel.set_interest(nil)");
        assertThat(player.fresh().things()).containsOnlyKeys(player.id, near, far);
    }

    @Test
    void aSpectatorLooksFromAPointOrAnActor() {
        SyncClient spectator = arena.start().spectator();
        arena.lua(spectator, "citadel.set_interest(me, {line_of_sight = true, from = {0, 1, 0}})");
        long west = arena.spawn(spectator, 3, 0);
        long east = arena.spawn(spectator, 7, 0);
        spectator.await(() -> !spectator.snapshots.isEmpty());
        assertThat(everNamed(spectator)).containsOnly(west);

        arena.lua(spectator, "citadel.set_interest(me, {line_of_sight = true, from = %d})".formatted(east));
        spectator.await(() -> spectator.mirror.latest().things().keySet().equals(Set.of(east)));
        assertThat(spectator.spawned).containsOnlyKeys(east);
    }

    @Test
    void aShotDoesNotGiveAwayAnActorBeyondTheDistance() {
        SyncClient player = arena.start().player(PREDICTED, at(0, 0));
        long actor = arena.spawn(player, -15, 0);
        long seen = player.fresh().id();
        assertThat(player.shoot(seen, new Vec3(0, 100, 0), at(-1, 0)).id()).isEqualTo(actor);
        arena.lua(player, "citadel.set_interest{distance = 10}");

        assertThat(player.shoot(seen, new Vec3(0, 100, 0), at(-1, 0)).id()).isZero();
    }

    /** A despawn for any other id fails in the client. */
    private static Set<Long> everNamed(SyncClient player) {
        Set<Long> ids = new HashSet<>();
        player.spawns.forEach(spawn -> ids.add(spawn.id()));
        player.snapshots.forEach(snapshot -> {
            ids.addAll(snapshot.masks().keySet());
            ids.addAll(snapshot.removed());
        });
        return ids;
    }
}
