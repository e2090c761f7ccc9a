package citadel.lua;

import static citadel.testkit.Notice.Cause.DISCONNECTED;
import static citadel.testkit.Notice.Cause.KICKED;
import static citadel.testkit.Notice.Cause.ROOM_CLOSED;
import static citadel.testkit.Notice.Cause.TRANSFERRED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.lua.ScriptedEngine.Client;
import citadel.testing.Kinds;
import citadel.testing.Wire;
import citadel.testkit.FakePlayer;
import citadel.testkit.Notice;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kicks, disconnects, closed rooms, transfers and lost connections, on one node. */
class MemberCallsTest {
    /** The RPC and the message 101 run their body, in which {@code ctx} and {@code me} stand for the sender. */
    private static final String PRELUDE = """
            here = "lobby"
            local function say(...)
              local words = table.pack(here, ...)
              for i = 1, words.n do words[i] = tostring(words[i]) end
              print(table.concat(words, " "))
            end
            local function run(ctx, code) return assert(load("local ctx, me = ... " .. code))(ctx, ctx.sender) end
            citadel.on_rpc("lua", function(ctx, code)
              local result, why = run(ctx, code)
              return why or tostring(result)
            end)
            citadel.on_message(100, function(ctx, text) say("heard", text) end)
            citadel.on_message(101, run)
            citadel.on_room_create(function(ctx, name) return {max_players = 2} end)
            citadel.on_match_created(function(match) here = match.name end)
            citadel.on_match_leave(function(match, ctx) say("leave", ctx.sender, ctx.cause, ctx.reason) end)
            citadel.on_match_ended(function(match) say("end", match.termination_reason, match.close_reason) end)
            citadel.on_leave(function(ctx) say("logout", ctx.sender, ctx.data.note) end)
            citadel.on_drop(function(ctx) say("drop", ctx.sender) end)
            citadel.on_resume(function(ctx) say("resume", ctx.sender) end)
            """;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    private int linesTaken;

    @AfterEach
    void noHookHasFailed() {
        assertThat(engine.log()).doesNotContain("ERROR");
    }

    @Test
    void aKickSendsTheManualsFramesAndTheRestOfAFloodToTheLobby() {
        start("");
        Client client = engine.guest();
        client.enter("a");

        client.send(
                Wire.frame(101, "citadel.send(me, 100, 'bye') citadel.kick(me, 'idle')"),
                Wire.frame(100, "1"),
                Wire.frame(100, "2"));

        assertThat(client.expect(100).text()).isEqualTo("bye");
        assertThat(client.expect(Kinds.NOTICE).hex()).isEqualTo("01000469646c65");
        assertThat(client.expect(Kinds.LEAVE).id()).isEqualTo(1);
        assertThat(said())
                .containsExactly(
                        "a leave 1 kicked idle", "a end final_departure nil", "lobby heard 1", "lobby heard 2");
    }

    @Test
    void onlyTheFirstKickCountsAndItFreesTheSeat() {
        start("");
        FakePlayer host = member("a");
        FakePlayer guest = member("a");

        assertThat(lua(host, "assert(citadel.kick(2, 'first')) return citadel.kick(2, 'second')"))
                .isEqualTo("the player is not here");

        assertThat(guest.lastNotice()).isEqualTo(new Notice(KICKED, "first"));
        assertThat(said()).containsExactly("a leave 2 kicked first");
        assertThat(member("a").roomId()).isEqualTo(host.roomId());
        assertThat(lua(host, "return citadel.kick(99)")).isEqualTo("the player is not here");
        assertThat(lua(guest, "return citadel.kick(1)")).startsWith("only a room can kick");
        assertThat(lua(guest, "return citadel.close_room()")).isEqualTo("the lobby cannot be closed");
    }

    @Test
    void aPlayerInAnotherRoomsGuardIsKickedAtOnceAndKeepsWhatTheLeaveHookSet() {
        start("""
                citadel.on_room_join(function() if here == "slow" then citadel.wait(5) end return true end)
                citadel.on_match_leave(function(match, ctx) ctx.data.note = ctx.cause say("leave") end)
                """);
        member("slow");
        FakePlayer host = member("a");
        FakePlayer dodger = member("a");
        var join = dodger.startJoin("slow");

        lua(host, "citadel.kick(3)");

        assertThat(said()).containsExactly("a leave");
        assertThat(dodger.room()).isNull();
        assertThat(member("a").roomId()).isEqualTo(host.roomId());
        assertThat(engine.nanoTime()).isZero();
        assertThat(join.await()).isNull();
        assertThat(lua(dodger, "return ctx.data.note")).isEqualTo("kicked");
    }

    @Test
    void aFrameThatAnInterceptorHoldsOrKicksForDoesNotReachTheRoom() {
        start("""
                citadel.before_realtime(function(ctx, body)
                  if here == "a" and body == "slow" then citadel.wait(5) end
                  if here == "a" and body == "rude" then citadel.kick(ctx.sender) end
                end)
                """);
        FakePlayer host = member("a");
        member("a").send(100, "slow");
        lua(host, "citadel.kick(2)");
        member("a").send(100, "rude");
        engine.await(() -> engine.nanoTime() > 6e9);

        assertThat(said())
                .containsExactly("a leave 2 kicked ", "lobby heard slow", "a leave 3 kicked ", "lobby heard rude");
    }

    @Test
    void aPlayerCanBeKickedAsItJoinsAndALongReasonIsCutBetweenCharacters() {
        start("citadel.on_match_join(function(match, ctx) citadel.kick(ctx.sender, 'x' .. ('é'):rep(5000)) end)");
        FakePlayer player = engine.player();

        assertThat(player.tryJoin("a")).isEqualTo("the game removed the player at once");

        assertThat(player.lastNotice()).isEqualTo(new Notice(KICKED, "x" + "é".repeat(127)));
    }

    @Test
    void theLeaveHookIsToldEachCause() {
        start("");
        FakePlayer host = member("a");
        member("b");
        member("a").leave();
        member("a").join("c").disconnect();
        lua(member("a"), "citadel.transfer(me, 'b')");
        member("a");
        lua(host, "citadel.disconnect(6, 'cheat')");

        assertThat(said())
                .filteredOn(line -> line.contains(" leave "))
                .containsExactly(
                        "a leave 3 left nil",
                        "a leave 4 left nil",
                        "c leave 4 connection_ended nil",
                        "a leave 5 transferred nil",
                        "a leave 6 disconnected cheat");
    }

    @Test
    void aDisconnectFollowsWhatTheHookHasSentAndDropsTheClientsFrames() {
        start("");
        Client client = engine.guest();
        client.enter("a");

        client.send(Wire.frame(101, """
                        ctx.data.note = "saved"
                        citadel.send(me, 100, "before")
                        assert(citadel.disconnect(me, "cheat"))
                        assert(not citadel.disconnect(me, "again"))
                        citadel.send(me, 100, "after")
                        """), Wire.frame(100, "unread"));

        assertThat(client.expect(100).text()).isEqualTo("before");
        assertThat(client.expect(Kinds.NOTICE).hex()).isEqualTo("0400056368656174");
        assertThat(client.closeReason()).isEqualTo("cheat");
        assertThat(said())
                .containsExactly("a leave 1 disconnected cheat", "a end final_departure nil", "lobby logout 1 saved");
    }

    @Test
    void theLobbyDisconnectsASuspendedMemberOfARoomWhoLearnsWhyOnResuming() {
        start("");
        member("a");
        FakePlayer away = member("a");
        away.drop();

        assertThat(lua(engine.player(), "return citadel.disconnect(2, 'banned')"))
                .isEqualTo("true");

        assertThat(said()).containsExactly("a drop 2", "a leave 2 disconnected banned", "lobby logout 2 nil");
        assertThat(away.resume()).isFalse();
        assertThat(away.lastNotice()).isEqualTo(new Notice(DISCONNECTED, "banned"));
    }

    @Test
    void aGuardThatDisconnectsAPlayerDoesNotAdmitIt() {
        start("citadel.on_room_join(function(ctx) return citadel.disconnect(ctx.sender, 'no') end)");
        member("a");
        FakePlayer player = engine.player();

        player.startJoin("a");

        assertThat(player.isConnected()).isFalse();
        assertThat(said()).containsExactly("lobby logout 2 nil");
    }

    @Test
    void aClosedRoomTellsEveryoneWhyAndReadsNoMore() {
        start("");
        FakePlayer other = member("a");
        Client closer = engine.guest();
        closer.enter("a");

        closer.send(Wire.frame(101, "citadel.close_room('won') citadel.close_room('lost')"), Wire.frame(100, "late"));

        assertThat(closer.expect(Kinds.NOTICE).hex()).isEqualTo("020003776f6e");
        closer.expect(Kinds.ROOM_CLOSED);
        assertThat(other.lastNotice()).isEqualTo(new Notice(ROOM_CLOSED, "won"));
        assertThat(said()).containsExactly("a end server_closed won", "lobby heard late");
    }

    @Test
    void theLastPlayerIsTransferredWithItsDataIntoAClosedRoomAndGetsItsReply() {
        start("""
                citadel.on_room_join(function(ctx) say("asks", ctx.transferred, ctx.data.gold) return true end)
                citadel.on_match_join(function(match, ctx) say("joins", ctx.transferred) end)
                """);
        FakePlayer keeper = member("vault");
        lua(keeper, "citadel.set_room{open = false, listed = false}");
        FakePlayer player = member("a");
        assertThat(said()).containsExactly("vault joins nil", "a joins nil");

        String reply = lua(player, "ctx.data = {gold = 5} return citadel.transfer(me, 'vault') and ctx.left");

        assertThat(reply).isEqualTo("true");
        assertThat(player.roomId()).isEqualTo(keeper.roomId());
        assertThat(player.lastNotice()).isEqualTo(new Notice(TRANSFERRED, ""));
        assertThat(said())
                .containsExactly(
                        "vault asks true 5",
                        "a leave 2 transferred nil",
                        "a end final_departure nil",
                        "vault joins true");
    }

    @Test
    void aRefusedTransferLeavesThePlayerWhereItWasAndTellsItNothing() {
        start("citadel.on_room_join(function() return here ~= 'picky' end)");
        member("picky");
        member("full");
        member("full");
        Client client = engine.guest();
        client.enter("a");

        assertThat(List.of("'nowhere'", "('x'):rep(70000)", "'picky'", "'full'"))
                .map(name -> client.rpc("lua", "return citadel.transfer(me, " + name + ")"))
                .containsExactly("no such room", "no such room", "join refused", "room is full");
        assertThat(client.rpc("lua", "return citadel.transfer(1, 'a')")).isEqualTo("the player is not here");
        assertThat(client.rpc("lua", "return here")).isEqualTo("a");
        assertThat(engine.metric("citadel_rooms")).isEqualTo(3);
    }

    @Test
    void aKickOverrulesATransferThatHasNotBegun() {
        start("");
        member("b");
        FakePlayer host = member("a");
        FakePlayer player = member("a");

        lua(host, """
                for _ = 1, 2 do citadel.task(function() print(select(2, citadel.transfer(3, "b"))) end) end
                citadel.task(citadel.kick, 3)
                """);

        assertThat(player.room()).isNull();
        assertThat(said())
                .containsExactlyInAnyOrder(
                        "the player is already being transferred", "a leave 3 kicked ", "the player has left the room");
    }

    @Test
    void theLobbyTransfersAPlayerAtItsLoginAndOneThatIsInARoom() {
        start("""
                citadel.on_join(function(ctx)
                  ctx.data.note = "new"
                  citadel.transfer(ctx.sender, "hub")
                end)
                """);
        FakePlayer first = member("hub");
        FakePlayer second = engine.player();
        FakePlayer outside = engine.player();
        assertThat(lua(second, "return here .. ' ' .. ctx.data.note")).isEqualTo("hub new");
        second.join("b");

        assertThat(lua(outside, "return citadel.transfer(1, 'b')")).isEqualTo("true");

        assertThat(first.roomId()).isEqualTo(second.roomId());
    }

    @Test
    void twoRoomsCannotPassAPlayerBackAndForthForEver() {
        engine.set("limits.rooms_per_minute", 1);
        start("""
                citadel.on_match_join(function(match, ctx)
                  if ctx.sender < 3 then return end
                  local moved, why = citadel.transfer(ctx.sender, here == "a" and "b" or "a")
                  if not moved then print(why) end
                end)
                """);
        member("a");
        member("b");
        FakePlayer ball = member("a");

        assertThat(said()).hasSize(21).endsWith("the player is transferred too often");
        assertThat(engine.refusals("transfer_rate")).isEqualTo(1);
        assertThat(ball.tryJoin("its own")).isNull();
    }

    @Test
    void eachPlaceSeesDropsAndResumesInPairs() {
        start("citadel.on_match_join(function(match, ctx) say('join', ctx.sender) end)");
        FakePlayer host = member("a");
        FakePlayer outside = engine.player();
        FakePlayer player = engine.player();
        said();

        player.drop();
        lua(outside, "citadel.transfer(3, 'a')");
        assertThat(player.resume()).isTrue();
        assertThat(player.roomId()).isEqualTo(host.roomId());
        player.leave();
        assertThat(said())
                .containsExactly(
                        "lobby drop 3", "a join 3", "a drop 3", "a resume 3", "a leave 3 left nil", "lobby resume 3");

        player.join("a").drop();
        lua(host, "citadel.kick(3, 'away')");
        assertThat(player.resume()).isTrue();
        assertThat(player.lastNotice()).isEqualTo(new Notice(KICKED, "away"));
        assertThat(said())
                .containsExactly("a join 3", "a drop 3", "a leave 3 kicked away", "lobby drop 3", "lobby resume 3");
    }

    @Test
    void aPlayerThatHangsUpOrNeverReturnsGetsNoResume() {
        engine.set("transport.resume_grace_ms", 1000);
        start("");
        member("a");
        FakePlayer player = member("a");
        player.drop();
        player.resume();
        player.disconnect();
        assertThat(said())
                .containsExactly("a drop 2", "a resume 2", "a leave 2 connection_ended nil", "lobby logout 2 nil");

        member("a").drop();
        engine.await(() -> engine.nanoTime() > 1.1e9);
        assertThat(said()).containsExactly("a drop 3", "a leave 3 connection_ended nil", "lobby logout 3 nil");
    }

    @Test
    void wrongArgumentsRaise() {
        start("");
        FakePlayer player = member("a");

        assertThat(List.of(
                        "kick, 'ann'",
                        "kick, me, {}",
                        "disconnect, me, true",
                        "close_room, {}",
                        "transfer, me",
                        "transfer, me, 1"))
                .map(call -> lua(player, "return pcall(citadel." + call + ")"))
                .allMatch(error -> error.contains("bad argument"));
        assertThat(player.roomId()).isEqualTo(1);
    }

    private void start(String script) {
        engine.script(PRELUDE + script).start();
    }

    private FakePlayer member(String room) {
        return engine.player().join(room);
    }

    private static String lua(FakePlayer player, String code) {
        return player.tryRpc("lua", code.getBytes(UTF_8)).text();
    }

    /** What the script has printed since the last call. */
    private List<String> said() {
        List<String> all = engine.printed();
        List<String> fresh = all.subList(linesTaken, all.size());
        linesTaken = all.size();
        return fresh;
    }
}
