package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.system.TestClient;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad script costs its own room and no other. */
class IsolationTest {
    private static final String PING = "citadel.on_rpc('ping', function() return 'pong' end)\n";

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void nothingThatARoomChangesShowsInAnother() {
        server.scriptFile("shared.lua", "return {}").script("""
                local shared = require("shared")
                citadel.on_rpc("taint", function()
                  leak, shared.leak, string.leak, citadel.leak, citadel.json.leak, citadel.log.leak = 1, 2, 3, 4, 5, 6
                  citadel.store.set("table", {n = 1})
                  citadel.store.get("table").n = 2
                  return ""
                end)
                citadel.on_rpc("look", function()
                  return string.format("%s %s %s %s %s %s %s", leak, shared.leak, string.leak, citadel.leak,
                    citadel.json.leak, citadel.log.leak, citadel.store.get("table").n)
                end)
                """);
        TestClient first = server.start().guest();
        TestClient second = server.guest();
        first.enter("a");
        first.rpc("taint", "");
        assertThat(first.rpc("look", "")).isEqualTo("1 2 3 4 5 6 1");
        assertThat(second.rpc("look", "")).isEqualTo("nil nil nil nil nil nil 1");
        second.enter("b");
        assertThat(second.rpc("look", "")).isEqualTo("nil nil nil nil nil nil 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            while true do end                                          ; time budget
            while true do pcall(function() while true do end end) end  ; time budget
            local function f() return 1 + f() end f()                  ; stack overflow
            local t = {} while true do t[#t + 1] = {} end              ; out of memory|time budget
            local s = 'x' while true do s = s .. s end                 ; out of memory
            ('a'):rep(5000):find('.-.-.-.-.-b')                        ; time budget
            while true do citadel.broadcast(100, 'x') end              ; 10000 messages
            while true do citadel.after(1000, print) end               ; 10000 timers
            """)
    void aRunawayHookIsStoppedAndLoggedWithItsLine(String runaway, String cause) {
        server.set("runtime.deadline_ms", 400).script(PING + "citadel.on_rpc('run', function() " + runaway + " end)");
        TestClient offender = server.start().guest();
        TestClient neighbour = server.guest();
        offender.enter("a");
        neighbour.enter("b");

        offender.send(Wire.rpc(1, "run", ""));
        assertThat(neighbour.rpc("ping", "")).isEqualTo("pong");
        assertThat(offender.expect(Kinds.RPC_REPLY).textFrom(9)).startsWith("RPC handler ");
        assertThat(server.log()).containsPattern("ERROR main.lua:2: .*(" + cause + ").* room=1");
        assertThat(offender.rpc("ping", "")).isEqualTo("pong");
    }

    @Test
    void aHookThatRunsOutOfTimeSaysSo() {
        server.set("runtime.deadline_ms", 50).script("citadel.on_rpc('run', function() while true do end end)");
        assertThat(server.start().guest().failingRpc("run", "")).isEqualTo("RPC handler timed out");
    }

    @Test
    void moreLoopingRoomsThanThreadsLeaveAHealthyRoomItsTicks() {
        int loopingRooms = 4 * (Runtime.getRuntime().availableProcessors() + 1);
        server.set("runtime.tick_deadline_ms", 100).script("""
                local name, badTicksAtStart, ticks = nil, nil, 0
                citadel.on_match_created(function(match) name = match.name end)
                citadel.on_tick(function(dt, room_id)
                  if name == "healthy" then
                    ticks = ticks + 1
                    if ticks == 1 then badTicksAtStart = citadel.store.get("bad") end
                    if ticks == 21 then citadel.broadcast(100, citadel.store.get("bad") - badTicksAtStart) end
                  elseif room_id then
                    citadel.store.add("bad", 1)
                    ticks = ticks + 1
                    if ticks == 1 then print("looping") end
                    while true do end
                  end
                end)
                """);
        server.start();
        IntStream.range(0, loopingRooms).forEach(i -> server.guest().enter("bad" + i));
        await().atMost(Duration.ofSeconds(30)).until(() -> server.printed().size() == loopingRooms);
        TestClient healthy = server.guest();
        healthy.enter("healthy");

        // Taking turns with them, the healthy room would see each looping room tick once for each of its 20.
        assertThat(Integer.parseInt(healthy.expect(100).text())).isLessThan(20 * loopingRooms / 3);
    }

    @Test
    void anErrorInEveryTickIsLoggedOnceAndThenCounted() {
        server.set("runtime.tick_hz", 200).script("""
                local ticks = 0
                citadel.on_match_tick(function()
                  ticks = ticks + 1
                  if ticks <= 30 then error("tick " .. ticks) end
                  if ticks == 31 then citadel.broadcast(100, "") end
                end)
                """);
        TestClient client = server.start().guest();
        client.enter("a");
        client.expect(100);
        server.stop();
        assertThat(server.log().lines().filter(line -> line.startsWith("ERROR")))
                .containsExactly(
                        "ERROR main.lua:4: tick 1 hook=on_match_tick room=1",
                        "ERROR main.lua:4: tick 30 hook=on_match_tick room=1 repeats=29");
    }

    @Test
    void topLevelCodeThatFailsRefusesThatRoomOnly() {
        server.script(PING + """
                if citadel.store.get("break") then error("broken") end
                citadel.on_room_create(function(ctx, name) citadel.store.set("break", name == "bad") end)
                """);
        TestClient client = server.start().guest();
        client.enter("good");
        assertThat(client.send(Wire.create("bad")).next().refusal()).isEqualTo("game script failed to start");
        assertThat(server.log()).contains("main.lua:2: broken");
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
        assertThat(client.enter("good")).isEqualTo(1);
        assertThat(client.send(Wire.join(2)).next().refusal()).isEqualTo("no such room");
        assertThat(client.enter("other")).isEqualTo(3);
    }

    @Test
    void aScriptThatFailsToLoadStopsTheStart() {
        for (String source : List.of("\nlocal x = = 1", "\nerror('no')")) {
            assertThatThrownBy(server.script(source)::start).hasMessageContaining("main.lua:2:");
        }
    }

    @Test
    void aMainScriptInAnotherLetterCaseIsNotPassedOver() {
        assertThatThrownBy(server.scriptFile("Main.lua", "error('Main.lua ran')")::start)
                .hasMessageContaining("Main.lua");
    }

    @Test
    void aRoomThatKeepsGrowingIsClosedAndItsMembersCanGoElsewhere() {
        server.set("runtime.tick_hz", 200).script(PING + """
                local hoard = {}
                citadel.on_match_tick(function(match)
                  while match.name == "greedy" do hoard[#hoard + 1] = ("x"):rep(60000) .. #hoard end
                end)
                """);
        TestClient client = server.start().guest();
        client.enter("greedy");
        assertThat(client.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(1);
        assertThat(server.log()).contains("the room is closed");
        assertThat(client.enter("modest")).isEqualTo(2);
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
    }

    @Test
    void anEndlessChainOfCallbacksGivesTheThreadBack() {
        server.set("runtime.deadline_ms", 200).script(PING + """
                local function again() citadel.store.add("n", 1, again) end
                citadel.on_match_created(again)
                """);
        TestClient client = server.start().guest();
        client.enter("a");
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
    }
}
