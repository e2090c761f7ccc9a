package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All that scripts make the server hold is under {@code limits.total_script_memory_bytes}, and in its gauge. */
class TotalMemoryTest {
    private static final int MIB = 1 << 20;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine().set("limits.total_script_memory_bytes", 17 * MIB);

    private double gauge() {
        return engine.metric("citadel_script_memory_bytes");
    }

    private Client enter(String room) {
        Client client = engine.guest();
        client.enter(room);
        return client;
    }

    private static boolean succeeds(Client client, String method) {
        return client.send(Wire.rpc(1, method, "")).expect(Kinds.RPC_REPLY).body()[8] == 0;
    }

    @Test
    void roomsThatAllocateOnceAndThenIdleAreHeldToTheTotal() {
        engine.script("""
                citadel.on_rpc("hold", function() held = ("x"):rep(6 * 2^20) return "" end)
                citadel.on_rpc("work", function() local s = ("x"):rep(300000) return "" end)
                """).start();
        Client healthy = enter("healthy");

        long holders = IntStream.range(0, 8)
                .filter(room -> succeeds(enter("room" + room), "hold"))
                .count();

        assertThat(holders).isEqualTo(2);
        assertThat(gauge()).isBetween(12.0 * MIB, 13.0 * MIB);
        assertThat(succeeds(healthy, "work")).isTrue();
    }

    @Test
    void whatIsKeptToUndoTheTopLevelCodeCountsEvenIfItsActorsAreGone() {
        engine.script("for i = 1, 20000 do citadel.despawn_actor(citadel.spawn_actor{}) end")
                .start();

        // Each despawned actor, with its position and traits, is still held, and takes more than this.
        assertThat(gauge()).isGreaterThan(10_000 * 128);
    }

    @Test
    void whatACallMakesAndDropsIsFreeForTheNextRoomAtOnce() {
        engine.set("runtime.tick_hz", 1).script("""
                citadel.on_rpc("waste", function() local s = ("x"):rep(10 * 2^20) return "" end)
                """).start();

        for (int room = 0; room < 6; room++) {
            assertThat(succeeds(enter("room" + room), "waste")).isTrue();
        }
        assertThat(gauge()).isLessThan(MIB);
    }

    @Test
    void theCopiesOfCtxDataCountAndAConnectionWhoseDataDoesNotFitIsClosed() {
        engine.script("""
                citadel.on_rpc("hold", function(ctx) ctx.data.notes = ("x"):rep(1000000) return "" end)
                citadel.on_rpc("name", function(ctx) ctx.data.name = "small" return "" end)
                """).start();
        List<Client> holders = new ArrayList<>();
        while (engine.refusals("total_script_memory_bytes") == 0) {
            assertThat(holders).hasSizeLessThan(17);
            Client client = enter("room" + holders.size());
            holders.add(client);
            if (succeeds(client, "hold")) {
                client.send(Wire.leave());
                engine.await(() -> engine.metric("citadel_rooms") == 0);
            }
        }

        assertThat(holders.get(holders.size() - 1).closeReason()).contains("short of memory");
        assertThat(gauge()).isGreaterThan((holders.size() - 1) * 1e6);
        Client modest = enter("a");
        modest.rpc("name", "");
        modest.enter("b");

        holders.forEach(Client::close);
        engine.await(() -> gauge() < 0.2 * MIB);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "citadel.spawn_actor{}",
                "citadel.after(1000, print)",
                "citadel.add_obstacle{center = {i / 1000, 1, 1}, size = {1, 1, 1}}"
            })
    void whatAScriptPutsInItsWorldCountsToo(String call) {
        engine.set("limits.total_script_memory_bytes", 4 * MIB)
                .set("transport.transform_sync.enabled", false)
                .maps(SampleMaps.ALL)
                .script("""
                citadel.on_room_create(function() return "tower" end)
                citadel.on_rpc("fill", function() for i = 1, 5000 do %s end return "" end)
                """.formatted(call))
                .start();

        for (int room = 0; engine.refusals("total_script_memory_bytes") == 0; room++) {
            assertThat(room).isLessThan(10);
            succeeds(enter("room" + room), "fill");
        }

        assertThat(engine.log()).contains("limits.total_script_memory_bytes");
    }

    @Test
    void noRoomOpensWhileTheTotalIsSpentAndThoseThatRunGoOn() {
        // One state must be small beside the reserve, or the last to open would use it up.
        engine.set("limits.total_script_memory_bytes", 3 * MIB).script("""
                kept = ("x"):rep(20000)
                citadel.on_rpc("work", function() for i = 1, 5000 do local s = ("x"):rep(500) end return "" end)
                """).start();
        Client running = enter("running");
        Received answer;
        int rooms = 0;
        do {
            assertThat(rooms).isLessThan(120);
            answer = engine.guest().send(Wire.create("room" + rooms++)).next();
        } while (answer.kind() == Kinds.JOINED);

        assertThat(answer.refusal()).contains("short of memory");
        assertThat(rooms).isGreaterThan(5);
        assertThat(succeeds(running, "work")).isTrue();
        assertThat(engine.refusals("total_script_memory_bytes")).isPositive();
    }
}
