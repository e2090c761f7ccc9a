package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.PlainValue;
import citadel.api.RoomRef;
import citadel.engine.wire.MessageKind;
import citadel.testing.Wire;
import citadel.testkit.AdminClient;
import citadel.testkit.FakePlayer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code set_room}, {@code create_room}, {@code send_to_room} and {@code on_admin}. */
class RoomControlTest {
    /** The RPC {@code run} runs its body as a function of {@code match}, and replies with its results or its error. */
    private static final String RUNNER = """
            local current
            citadel.on_match_join(function(match) current = match end)
            citadel.on_rpc("run", function(ctx, code)
              local results = table.pack(pcall(assert(load("local match = ... " .. code)), current))
              for i = 2, results.n do results[i] = tostring(results[i]) end
              return table.concat(results, " ", 2, results.n)
            end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void matchFollowsSetRoomAndAFailedCallChangesNothing() {
        FakePlayer player = start("").join("a");
        String show = "return match.open, match.listed, match.max_players, citadel.json.encode(match.metadata)";

        assertThat(run(player, show)).isEqualTo("true true 0 {}");
        assertThat(run(player, "citadel.set_room{open = false, metadata = {level = 5.0}} " + show))
                .isEqualTo("false true 0 {\"level\":5}");
        assertThat(run(player, "citadel.set_room{listed = false, max_players = 4} " + show))
                .isEqualTo("false false 4 {\"level\":5}");
        assertThat(run(player, "pcall(citadel.set_room, {open = true, metadata = 1}) citadel.set_room{} " + show))
                .isEqualTo("false false 4 {\"level\":5}");
        assertThat(run(player, "citadel.set_room{metadata = {}} " + show)).isEqualTo("false false 4 {}");
        assertThat(run(engine.kit().connect(), "citadel.set_room{}")).contains("this is the lobby");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set_room{map = 'b'}                                 | unknown field 'map'
            set_room{open = 0}                                  | open must be true or false
            set_room{max_players = -1}                          | max_players must be a whole number
            set_room{metadata = {'x'}}                          | a table whose keys are strings
            set_room{metadata = {[9] = 1}}                      | keys of metadata must be strings
            set_room{metadata = {a = {}}}                       | strings, finite numbers or Booleans
            set_room{metadata = {a = 0/0}}                      | strings, finite numbers or Booleans
            set_room{metadata = {a = ('é'):rep(512)}}           | metadata may have 1024 bytes
            create_room('')                                     | must have from 1 to 256 bytes
            create_room(('x'):rep(257))                         | must have from 1 to 256 bytes
            create_room('b', true)                              | bad argument #2
            create_room('b', {reserved = {1}})                  | a list of user ids
            create_room('b', {reserved = 'ann'})                | a list of user ids
            create_room('b', {reserved = {ann = true}})         | a list of user ids
            create_room('b', {reserved = {''}})                 | each user id
            create_room('b', {reserve_seconds = -1})            | reserve_seconds must be a number from 0 to 86400
            create_room('b', {reserve_seconds = 0/0})           | reserve_seconds must be a number from 0 to 86400
            create_room('b', setmetatable({}, {}))              | metatable
            send_to_room('a', print)                            | bad argument #2
            send_to_room('a', ('x'):rep(65536))                 | a message may take 64 KiB
            send_to_room('', 1)                                 | bad argument #1
            send_to_room(('x'):rep(257), 1)                     | must have from 1 to 256 bytes
            send_to_room(0, 1)                                  | bad argument #1
            send_to_room(1.5, 1)                                | bad argument #1
            send_to_room({}, 1)                                 | either a name, or lobby = true
            """)
    void aWrongArgumentRaises(String call, String error) {
        assertThat(run(start("").join("a"), "citadel." + call)).contains(error);
    }

    @Test
    void aCreatedRoomRunsItsFirstHookAtOnceAndEndsIfNobodyComes() {
        FakePlayer player = start("""
                citadel.on_room_create(function() error("not for create_room") end)
                citadel.on_match_created(function(m)
                  print(m.name, m.map, m.data.seed, m.metadata.tier, m.reserved[1], m.reserved_only, #m.participants)
                end)
                citadel.on_match_started(function() print("started") end)
                citadel.on_match_ended(function(m) print(m.termination_reason, os.clock()) end)
                """);

        assertThat(run(player, """
                        return citadel.create_room("b", {map = "crypt", data = {seed = 7}, metadata = {tier = 2},
                          reserved = {"ann"}, reserved_only = true, reserve_seconds = 1.5})""")).isEqualTo("1");
        assertThat(engine.printed()).containsExactly("b\tcrypt\t7\t2\tann\ttrue\t0");
        assertThat(run(player, "return citadel.create_room('b')")).isEqualTo("nil the name is taken");

        engine.kit().advance(Duration.ofSeconds(2));
        assertThat(engine.printed()).endsWith("join_timeout\t1.5").hasSize(2);
    }

    @Test
    void anEndingRoomCanCreateItsSuccessorUnderTheSameName() {
        start("citadel.on_match_ended(function(m) if m.match_id == 1 then print(citadel.create_room(m.name)) end end)")
                .join("a")
                .leave();

        assertThat(engine.printed()).containsExactly("2");
        assertThat(engine.kit().connect().join("a").roomId()).isEqualTo(2);
    }

    @Test
    void aRoomThatCreatesARoomInItsFirstHookMakesAChainOfThree() {
        start("citadel.on_match_created(function(m) print(citadel.create_room(m.name .. '+')) end)")
                .join("a");

        assertThat(engine.metric("citadel_rooms")).isEqualTo(4);
        assertThat(engine.printed())
                .filteredOn(line -> line.contains("until a player has entered it"))
                .hasSize(1);
        assertThat(run(engine.kit().connect().join("a+++"), "return citadel.create_room('b')"))
                .isEqualTo("5");
    }

    @Test
    void roomsThatMultiplyLeaveHalfOfTheServerToClients() {
        engine.set("limits.rooms", 20);
        start("""
                citadel.on_match_created(function(m)
                  for i = 1, m.name:find("^a") and 10 or 0 do citadel.task(citadel.create_room, m.name .. " " .. i) end
                end)
                """).join("a");

        assertThat(engine.metric("citadel_rooms")).isEqualTo(11);
        FakePlayer other = engine.kit().connect().join("b");
        assertThat(run(other, "return citadel.create_room('c')")).contains("still empty");
        engine.kit().advance(Duration.ofSeconds(30));
        assertThat(run(other, "return citadel.create_room('c')")).isEqualTo("13");
    }

    @Test
    void oneScopeCreatesAHundredRoomsAtOnceAndThenTwentyASecond() {
        FakePlayer player = start("");
        String createAll = """
                for made = 0, math.huge do
                  local id, why = citadel.create_room(os.clock() .. " " .. made)
                  if not id then return ("%d"):format(made), why end
                end""";

        assertThat(run(player, createAll)).isEqualTo("100 the game creates rooms too fast; try again later");
        engine.kit().advance(Duration.ofSeconds(1));
        assertThat(run(player, createAll)).startsWith("20 ");
    }

    @Test
    void messagesKeepTheirOrderFromRightAfterCreationToTheSendersEnd() {
        FakePlayer player = start("""
                citadel.on_room_message(function(value, from) print(value, from.name, from.room_id) end)
                citadel.on_match_ended(function(m)
                  for i = 101, m.name == "a" and 200 or 0 do citadel.send_to_room("b", i) end
                end)
                """).join("a");

        run(player, "citadel.create_room('b') for i = 1, 100 do citadel.send_to_room('b', i) end");
        player.leave();

        assertThat(engine.printed())
                .isEqualTo(IntStream.rangeClosed(1, 200)
                        .mapToObj(i -> i + "\ta\t1")
                        .toList());
    }

    @Test
    void aRoomAnswersTheLobbyAndNoRoomCanPassForIt() {
        FakePlayer inLobby = start("""
                citadel.on_room_message(function(value, from)
                  print(value, from.lobby, from.name)
                  if value == "ping" then citadel.wait(0) citadel.send_to_room(from, "pong") end
                end)
                """);
        FakePlayer member = engine.kit().connect().join("lobby");

        assertThat(run(inLobby, "return citadel.send_to_room('lobby', 'ping')")).isEqualTo("true");
        engine.tick();
        run(member, "citadel.send_to_room({lobby = true}, nil)");

        assertThat(engine.printed()).containsExactly("ping\ttrue\tnil", "pong\tnil\tlobby", "nil\tnil\tlobby");
    }

    @Test
    void aNumberIsARoomsIdAndNeverItsName() {
        FakePlayer player = start("citadel.on_room_message(function(value) print(value, current.name) end)")
                .join("a");
        engine.kit().connect().join("1");

        run(player, "citadel.send_to_room(1, 'id')");
        run(player, "citadel.send_to_room('1', 'name')");

        assertThat(engine.printed()).containsExactly("id\ta", "name\t1");
    }

    @Test
    void aReplyReachesARoomWhoseNameGrewWhenItWasDecoded() {
        start("""
                citadel.on_room_create(function() return "yard" end)
                citadel.on_match_started(function() citadel.send_to_room({lobby = true}, "ping") end)
                citadel.on_room_message(function(value, from)
                  if value == "ping" then citadel.send_to_room(from, "pong") else print(value) end
                end)
                """);
        byte[] name = new byte[256];
        Arrays.fill(name, (byte) 0xFF);

        engine.guest()
                .send(Wire.frame(
                        MessageKind.JOIN_BY_NAME,
                        ByteBuffer.allocate(258).putShort((short) 256).put(name).array()));

        assertThat(engine.printed()).containsExactly("pong");
    }

    @Test
    void theLobbyGetsTheLastMessageOfARoomThatAStopEndsAndMaySaveIt() {
        start("""
                citadel.on_match_ended(function(m) citadel.send_to_room({lobby = true}, m.termination_reason) end)
                citadel.on_room_message(function(value, from) citadel.db.put(from.name, value) end)
                """).join("a");

        engine.kit().close();

        assertThat(engine.kit().db().get("a")).isEqualTo(PlainValue.of("server_closed"));
    }

    @Test
    void aMessageWithNoRoomOrNoHandlerIsDroppedWithAWarning() {
        FakePlayer player = start("").join("a");

        assertThat(run(player, "return citadel.send_to_room('b', 1), citadel.send_to_room('a', 1)"))
                .isEqualTo("true true");

        assertThat(engine.kit().warnings())
                .containsExactlyInAnyOrder(
                        "send_to_room: a message to the room b is dropped: no such room",
                        "on_room_message: a message is dropped, because there is no on_room_message");
        assertThat(engine.refusals("room_message_lost")).isOne();
        assertThat(engine.metric("citadel_rooms")).isOne();
    }

    @Test
    void largeMessagesUseUpTheRateSooner() {
        FakePlayer player = start("citadel.on_room_message(function() end)").join("a");
        String sendAll = """
                for sent = 0, 9999 do
                  local ok, why = citadel.send_to_room("a", ("x"):rep(9 * 1024))
                  if not ok then return sent, why end
                end""";

        assertThat(run(player, sendAll)).isEqualTo("200 too many messages to rooms; try again later");
        engine.kit().advance(Duration.ofMillis(500));
        assertThat(run(player, sendAll)).startsWith("100 ");
    }

    @Test
    void topLevelCodeCannotSendButItsTaskCanCreateARoom() {
        start("""
                print(pcall(citadel.send_to_room, "a", 1))
                citadel.task(citadel.create_room, "queue")
                """);

        assertThat(engine.printed().get(0)).contains("top-level code");
        assertThat(engine.metric("citadel_rooms")).isOne();
    }

    @Test
    void onAdminMayWaitAndTellsTheBackendWhyItFailed() {
        FakePlayer player = start("citadel.on_admin(function(code) return load(code, '=admin')() end)")
                .join("a");
        AdminClient admin = engine.kit().admin();
        RoomRef room = RoomRef.withId(player.roomId());

        assertThat(admin.call(room, "citadel.wait(9) return {1, 'two'}").toJava())
                .isEqualTo(List.of(1L, "two"));
        assertThat(admin.call(RoomRef.LOBBY, "").isNil()).isTrue();
        assertThatThrownBy(() -> admin.call(room, "return nil, 'not now'")).hasMessage("not now");
        assertThatThrownBy(() -> admin.call(room, "return nil, 404")).hasMessage("404");
        assertThatThrownBy(() -> admin.call(room, "error('a bug')")).hasMessageEndingWith("admin:1: a bug");
        assertThatThrownBy(() -> admin.call(room, "return print"))
                .hasMessageContaining("the result of on_admin is refused");
        assertThatThrownBy(() -> admin.call(room, "citadel.wait(11) print('late')"))
                .hasMessageContaining("timed out");
        engine.kit().advance(Duration.ofSeconds(2));
        assertThat(engine.printed()).isEmpty();
        assertThatThrownBy(() -> admin.call(room, "citadel.close_room() citadel.wait(1)"))
                .hasMessage("the room has ended");
    }

    @Test
    void onAdminAnswersAlthoughItHasClosedItsRoom() {
        start("citadel.on_admin(function() citadel.close_room('over') return 'closed' end)")
                .join("a");

        assertThat(engine.kit().admin().call(RoomRef.named("a"), null).asString())
                .isEqualTo("closed");
        assertThat(engine.metric("citadel_rooms")).isZero();
    }

    private FakePlayer start(String script) {
        return engine.script(RUNNER + script).start().kit().connect();
    }

    private static String run(FakePlayer player, String code) {
        return player.rpc("run", code);
    }
}
