package citadel.engine.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.scheduler.RoomThreads;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.RawClient;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults on real sockets. While each is going on, a healthy room ticks and passes messages. */
class FaultsTest {
    /** The join check of the room "held" lasts until the test lets it end. */
    private static final String SCRIPT = """
            local name, ticks = nil, 0
            citadel.on_room_create(function() return {max_players = 2} end)
            citadel.on_match_created(function(match) name = match.name end)
            local function note(what) if name ~= "healthy" then print(what) end end
            citadel.on_room_join(function()
              note("checking")
              repeat until name ~= "held" or citadel.store.get("go")
              return true
            end)
            citadel.on_match_join(function(match, ctx) note("in " .. ctx.sender) end)
            citadel.on_match_leave(function(match, ctx) note("out " .. ctx.sender) end)
            citadel.on_match_tick(function()
              ticks = ticks + 1
              while name:find("^looping") do end
            end)
            citadel.on_rpc("go", function() citadel.store.set("go", true) return "" end)
            citadel.on_rpc("ticks", function() return ticks end)
            citadel.on_message(100, function(ctx, body) citadel.broadcast(100, body) end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer().script(SCRIPT);

    private TestClient healthy;
    private TestClient healthyMate;

    private void start() {
        healthy = server.start().guest();
        healthy.enter("healthy");
        healthyMate = server.guest();
        healthyMate.enter("healthy");
    }

    private void assertTheHealthyRoomCarriesOn() {
        int before = Integer.parseInt(healthy.rpc("ticks", ""));
        await().until(() -> Integer.parseInt(healthy.rpc("ticks", "")) >= before + 3);
        healthy.send(Wire.frame(100, "hello"));
        assertThat(healthyMate.expect(100).text()).isEqualTo("hello");
    }

    @Test
    void aHalfOpenConnectionLosesItsSeatAndItsRoom() throws IOException {
        server.set("transport.websocket.heartbeat_interval_ms", 50)
                .set("transport.websocket.heartbeat_timeout_ms", 1500);
        start();
        try (RawClient silent = new RawClient(server.webSocketAddress())) {
            silent.send(RawClient.BINARY, Wire.create("a"));
            await().until(() -> server.printed().contains("in 3"));
            assertTheHealthyRoomCarriesOn();
            await().until(() -> server.metric("citadel_rooms") == 1);
        }
        assertThat(server.printed()).containsExactly("in 3", "out 3");
        assertTheHealthyRoomCarriesOn();
    }

    @Test
    void aDisconnectDuringAJoinLeavesNoGhostAndNoRoom() {
        start();
        TestClient creator = server.guest();
        creator.enter("held");
        TestClient dropper = server.guest().send(Wire.create("held"));
        await().until(() -> server.printed().contains("checking"));
        dropper.close();
        assertTheHealthyRoomCarriesOn();
        healthy.rpc("go", "");
        await().until(() -> server.printed().contains("out 4"));
        creator.send(Wire.leave()).expect(Kinds.LEAVE);

        assertThat(server.printed()).containsExactly("in 3", "checking", "in 4", "out 4", "out 3");
        assertThat(server.metric("citadel_rooms")).isEqualTo(1);
    }

    @Test
    void oneOfFiftyWinsTheLastSeat() {
        start();
        long room = server.guest().enter("held");
        List<TestClient> racers =
                IntStream.range(0, 50).mapToObj(i -> server.guest()).toList();
        racers.forEach(racer -> racer.send(Wire.join(room)));
        await().until(() -> server.printed().contains("checking"));
        assertTheHealthyRoomCarriesOn();
        healthy.rpc("go", "");

        assertThat(racers)
                .map(TestClient::next)
                .map(Received::kind)
                .containsOnly(23, 33)
                .containsOnlyOnce(23);
        assertThat(server.refusals("room_full")).isEqualTo(49);
    }

    @Test
    void aTaskOfTheTickerThatThrowsIsLoggedAndRunsAgain() {
        start();
        AtomicInteger runs = new AtomicInteger();
        try (RoomThreads threads = new RoomThreads()) {
            threads.repeat(Duration.ZERO, Duration.ofMillis(1), server.rooms().errors(), () -> {
                if (runs.incrementAndGet() % 2 == 0) {
                    throw new IllegalStateException();
                }
                throw new NoClassDefFoundError();
            });
            await().until(() -> runs.get() > 4);
        }
        assertThat(server.log()).contains("internal error; a tick is skipped");
    }

    @Test
    void loopingScriptsAreCutOffEveryTick() {
        server.set("runtime.tick_deadline_ms", 100);
        start();
        IntStream.range(0, 8).forEach(i -> server.guest().enter("looping" + i));
        await().atMost(Duration.ofSeconds(30)).until(() -> server.metric("citadel_overruns_total") >= 8);
        assertTheHealthyRoomCarriesOn();
        assertThat(server.log()).contains("time budget");
    }
}
