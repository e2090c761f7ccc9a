package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script does on the server's threads, against its deadlines and on its real clock. */
class ScriptThreadsTest {
    private static final String PING = "citadel.on_rpc('ping', function() return 'pong' end)\n";
    private static final String TRACE = """
            for _, hook in ipairs{"created", "started", "join", "leave", "ended"} do
              citadel["on_match_" .. hook](function(match, ctx)
                print(match.match_id .. " " .. hook .. " [" .. table.concat(match.participants, ",") .. "]"
                  .. (ctx and " by " .. ctx.sender or "") .. (match.termination_reason or ""))
              end)
            end
            citadel.on_leave(function(ctx) print("gone " .. ctx.sender) end)
            """;

    /** A join check that lasts until the test lets it end. */
    private static final String HELD_JOIN_CHECK = """
            citadel.on_room_join(function()
              print("checking")
              repeat until citadel.store.get("go")
              return true
            end)
            citadel.on_rpc("go", function() citadel.store.set("go", true) return "" end)
            """;

    @RegisterExtension
    final TestServer server = new TestServer();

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
    void anEndlessChainOfCallbacksGivesTheThreadBack() {
        server.set("runtime.deadline_ms", 200).script(PING + """
                local function again() citadel.store.add("n", 1, again) end
                citadel.on_match_created(again)
                """);
        TestClient client = server.start().guest();
        client.enter("a");
        assertThat(client.rpc("ping", "")).isEqualTo("pong");
    }

    @Test
    void framesBatchedBehindAJoinGoToTheNewRoom() {
        server.script("""
                citadel.on_message(100, function(ctx, body)
                  citadel.send(ctx.sender, 100, body .. "@" .. (ctx.room_id or "lobby"))
                end)
                """);
        TestClient client = server.start().connect();
        client.send(
                Wire.frame(100, "1"),
                Wire.create("a"),
                Wire.frame(100, "2"),
                Wire.create("b"),
                Wire.frame(100, "3"),
                Wire.leave(),
                Wire.frame(100, "4"));
        assertThat(IntStream.range(0, 7).mapToObj(i -> client.next()))
                .extracting(frame -> frame.kind() == 100 ? frame.text() : frame.kind() + ":" + frame.id())
                .containsExactly("1@lobby", "23:1", "2@1", "23:2", "3@2", "24:2", "4@lobby");
    }

    @Test
    void fiftyJoinsBehindASlowCheckFillTwoSeatsExactly() {
        server.script(HELD_JOIN_CHECK + "citadel.on_room_create(function() return {max_players = 2} end)");
        TestClient control = server.start().guest();
        List<TestClient> racers =
                IntStream.range(0, 50).mapToObj(i -> server.guest()).toList();
        racers.forEach(racer -> racer.send(Wire.create("a")));
        await().until(() -> server.printed().contains("checking"));
        control.rpc("go", "");

        List<Received> answers = racers.stream().map(TestClient::next).toList();
        assertThat(answers)
                .filteredOn(frame -> frame.kind() == Kinds.JOINED)
                .extracting(Received::id)
                .containsExactly(1L, 1L);
        assertThat(answers).filteredOn(frame -> frame.kind() == Kinds.REJECTED).hasSize(48);
    }

    @Test
    void aDropDuringTheJoinCheckLeavesNoGhostAndFreesTheRoom() {
        TestClient creator = server.script(TRACE + HELD_JOIN_CHECK).start().guest();
        TestClient dropper = server.guest();
        TestClient control = server.guest();
        creator.enter("a");
        dropper.send(Wire.create("a"));
        await().until(() -> server.printed().contains("checking"));
        dropper.close();
        control.rpc("go", "");
        await().until(() -> server.printed().contains("gone 2"));
        creator.send(Wire.leave()).expect(Kinds.LEAVE);

        assertThat(server.printed())
                .endsWith(
                        "checking",
                        "1 join [1,2] by 2",
                        "1 leave [1] by 2",
                        "gone 2",
                        "1 leave [] by 1",
                        "1 ended []final_departure");
        assertThat(control.enter("a")).isEqualTo(2);
    }

    @Test
    void stoppingEndsEveryRoomOnceEvenIfSomeEndHooksHang() {
        server.set("runtime.deadline_ms", 500).script("""
                citadel.on_match_ended(function(match)
                  print(match.name .. " " .. match.termination_reason .. " " .. #match.participants)
                  citadel.broadcast(100, "bye")
                  while match.match_id <= 2 do end
                end)
                """);
        server.start();
        List<TestClient> clients =
                IntStream.range(0, 100).mapToObj(i -> server.guest()).toList();
        IntStream.range(0, 100).forEach(i -> clients.get(i).enter("room" + i));
        server.stop();

        assertThat(server.printed())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100)
                        .mapToObj(i -> "room" + i + " server_closed 1")
                        .toList());
        for (int i = 0; i < 100; i++) {
            TestClient client = clients.get(i);
            if (i >= 2) {
                assertThat(client.expect(100).text()).isEqualTo("bye");
            }
            assertThat(client.expect(Kinds.ROOM_CLOSED).hex()).isEqualTo("%016x0000".formatted(i + 1));
            assertThat(client.awaitClose()).isEqualTo("1001 server is shutting down");
        }
    }

    @Test
    void theLoginResultComesBeforeWhatOnJoinSends() {
        server.script("""
                citadel.on_join(function(ctx)
                  citadel.send(ctx.sender, 100, "you are " .. ctx.sender .. " " .. tostring(ctx.user_id))
                  citadel.broadcast(100, "+" .. ctx.sender)
                end)
                citadel.on_leave(function(ctx) citadel.broadcast(100, "-" .. ctx.sender) end)
                """);
        TestClient first = server.start().guest();
        assertThat(first.expect(100).text()).isEqualTo("you are 1 nil");
        server.guest().close();
        assertThat(first.expect(100).text()).isEqualTo("+2");
        assertThat(first.expect(100).text()).isEqualTo("-2");
    }

    @Test
    void timersRunWhenTicksAreOff() {
        server.set("runtime.tick_hz", 0).script("""
                local ticked = false
                citadel.on_tick(function() ticked = true end)
                citadel.on_match_started(function()
                  citadel.after(0.12, function() citadel.broadcast(100, tostring(ticked)) end)
                end)
                """);
        TestClient client = server.start().guest();
        client.enter("a");
        assertThat(client.expect(100).text()).isEqualTo("false");
    }

    @Test
    void theStoreAddsAtomicallyAcrossRooms() {
        server.script("""
                citadel.on_message(100, function(ctx)
                  citadel.store.add("tickets", 1, function(n) citadel.send(ctx.sender, 100, n) end)
                end)
                """);
        server.start();
        List<TestClient> clients =
                IntStream.range(0, 4).mapToObj(i -> server.guest()).toList();
        IntStream.range(0, 4).forEach(i -> clients.get(i).enter("room" + i));
        byte[][] requests =
                IntStream.range(0, 500).mapToObj(i -> Wire.frame(100)).toArray(byte[][]::new);
        clients.forEach(client -> client.send(requests));

        assertThat(clients.stream()
                        .flatMap(client -> IntStream.range(0, 500)
                                .mapToObj(i -> client.expect(100).text()))
                        .map(Integer::valueOf)
                        .sorted())
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, 2000).boxed().toList());
    }

    @Test
    void actorsMoveWhenTicksAreOff() {
        TestClient client = server.set("runtime.tick_hz", 0)
                .set("transport.transform_sync.send_rate_hz", 60)
                .set("transport.transform_sync.enabled", false)
                .script("""
                        local id = citadel.spawn_actor{}
                        citadel.on_rpc("launch", function() citadel.move_actor(id, 0, 0, 0, 60, 0, 0) return "" end)
                        citadel.on_rpc("x", function() return math.floor(citadel.actor(id).position[1] + 0.5) end)
                        """)
                .start()
                .guest();
        client.enter("a");
        client.rpc("launch", "");

        await().pollInSameThread().until(() -> Integer.parseInt(client.rpc("x", "")) > 20);
    }

    @Test
    void aRoomThatOverrunsShowsInTheMeters() {
        server.set("runtime.tick_deadline_ms", 120).script("citadel.on_match_tick(function() while true do end end)");
        server.start().guest().enter("a");

        await().atMost(Duration.ofSeconds(30)).until(() -> server.metric("citadel_tick_seconds_count") >= 3);
        assertThat(server.metric("citadel_overruns_total")).isGreaterThanOrEqualTo(3);
        assertThat(server.metric("citadel_tick_seconds_bucket{le=\"0.1\"}")).isZero();
        // Each tick that ran took more than two periods, so it was late and another was skipped.
        assertThat(server.metric("citadel_ticks_late_total"))
                .isGreaterThanOrEqualTo(5)
                .isLessThanOrEqualTo(server.metric("citadel_ticks_total"));
    }

    @Test
    void theMemoryGaugeFollowsARoomThatGrowsOrShrinksAndThenIdles() {
        server.set("limits.total_script_memory_bytes", 17 << 20).script("""
                local kept = {}
                citadel.on_rpc("grow", function()
                  for i = 1, 1000 do kept[#kept + 1] = ("x"):rep(1000) end
                  return ""
                end)
                citadel.on_rpc("drop", function() kept = nil return "" end)
                citadel.on_rpc("waste", function() local s = ("x"):rep(10 * 2^20) return "" end)
                """).start();
        TestClient client = server.guest();
        client.enter("a");
        client.rpc("grow", "");
        client.rpc("grow", "");
        client.rpc("grow", "");
        await().untilAsserted(() -> assertThat(gauge()).isBetween(3.0e6, 3.4e6));

        client.rpc("waste", "");
        await().untilAsserted(() -> assertThat(gauge()).isBetween(3.0e6, 3.4e6));

        client.rpc("drop", "");
        await().until(() -> gauge() < 0.2 * (1 << 20));
    }

    private double gauge() {
        return server.metric("citadel_script_memory_bytes");
    }
}
