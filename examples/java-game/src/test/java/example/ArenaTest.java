package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import citadel.map.Vec3;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArenaTest {
    private static final TestEngineBuilder GAME =
            TestEngine.builder().maps(Path.of("maps")).rooms(Arena::new);

    @Test
    void aPlayerWhoWalksRoundTheWallScores() {
        try (TestEngine engine = GAME.start()) {
            FakePlayer runner = engine.connect().join("arena").spawn();
            FakePlayer other = engine.connect().join("arena");

            assertTrue(runner.walkTo(new Vec3(8, 0, 1.5), 5));
            assertTrue(runner.walkTo(new Vec3(17.5, 0, 1.5), 5));
            runner.rpc("take", "");

            assertEquals(List.of("1 has 1"), other.takeTexts(Arena.SCORED));
        }
    }

    @Test
    void aPlayerCannotWalkThroughTheWall() {
        try (TestEngine engine = GAME.start()) {
            FakePlayer cheat = engine.connect().join("arena").spawn();

            assertFalse(cheat.walkTo(new Vec3(17.5, 0, 1.5), 5));

            assertTrue(cheat.position().x() < 10);
            assertEquals(
                    "too far from the flag", cheat.tryRpc("take", new byte[0]).text());
        }
    }

    @Test
    void theGuardCatchesAPlayerWhoLingers() {
        try (TestEngine engine = GAME.start()) {
            FakePlayer player = engine.connect().join("arena").spawn();
            engine.inRoom(player.roomId(), room -> room.world().place(room.player(player.id()), new Vec3(19, 0, 15)));

            engine.advanceUntil(() -> !player.takeMessages(Arena.CAUGHT).isEmpty(), Duration.ofSeconds(10));

            assertEquals(new Vec3(2.5, 0, 10.5), player.position());
        }
    }
}
