package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.PlainValue;
import citadel.api.RpcReply;
import citadel.engine.wire.MessageKind;
import citadel.fixtures.Corpus;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Wire;
import citadel.testkit.FakePlayer;
import citadel.testkit.FakePlayer.PendingRpc;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code citadel.match} on one node, with the script's guards. */
class MatchTest {
    private static final String ROOMS_OF_FOUR = """
            citadel.on_room_create(function(ctx, name)
              local asked = ctx.match or {map = name}
              print("create " .. (asked.map or "any"))
              return {map = asked.map, mode = asked.mode, metadata = asked.metadata, max_players = 4}
            end)
            citadel.on_rpc("set", function(ctx, json) citadel.set_room(citadel.json.decode(json)) return "" end)
            citadel.on_login(function(ctx) ctx.data.banned = ctx.user_id == "banned" end)
            """;
    private static final Map<String, Object> ANY = Map.of();
    private static final String NO_FIT = "the game makes no room that fits the request";

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @Test
    void theClientGetsJoinedAndThenAReplyThatNamesTheRoom() {
        start("");
        ScriptedEngine.Client client = engine.guest().send(Wire.rpc(7, "citadel.match", "{\"map\":\"yard\"}"));

        assertThat(client.expect(Kinds.JOINED).id()).isOne();
        String reply = client.expect(Kinds.RPC_REPLY).textFrom(9);
        assertThat(reply).matches("\\{\"id\":1,\"name\":\"yard:match-[0-9a-f]{16}\",\"created\":true}");
        assertThat(player().join(reply.split("\"", -1)[5]).roomId()).isOne();
        assertThat(player().match(ANY).get("created").isTrue()).isFalse();
        assertThat(engine.printed()).containsExactly("create yard");
    }

    @Test
    void itTakesTheFullestRoomThatIsListedOpenAndHasSeats() {
        start("");
        fill("one", 1);
        long two = fill("two", 2).roomId();
        fill("full", 4);
        fill("closed", 3).rpc("set", "{\"open\":false}");
        fill("private", 3).rpc("set", "{\"listed\":false}");

        assertThat(List.of(matchAlone(ANY), matchAlone(ANY), matchAlone(ANY))).containsExactly(two, two, 1L);
    }

    @Test
    void theFilterChoosesByMapModeAndMetadata() {
        start("");
        long duel = matchAlone(Map.of("map", "a", "mode", "duel", "metadata", Map.of("level", 5)));
        long other = matchAlone(Map.of("map", "a", "metadata", Map.of("level", 9)));

        assertThat(other).isNotEqualTo(duel);
        assertThat(matchAlone(Map.of("mode", "duel"))).isEqualTo(duel);
        assertThat(matchAlone(Map.of("metadata", Map.of("level", Map.of("min", 6)))))
                .isEqualTo(other);
        assertThat(matchAlone(Map.of("map", "b"))).isEqualTo(3);
    }

    @Test
    void aSeatThatHasJustBeenLeftIsFoundAndAMemberGetsAnotherRoom() {
        start("");
        IntStream.range(0, 3).forEach(i -> matchAlone(ANY));
        FakePlayer fourth = player();
        fourth.match(ANY);
        fourth.leave();
        assertThat(fourth.match(ANY).get("id").asLong()).isOne();

        assertThat(fourth.match(ANY).get("id").asLong()).isEqualTo(2);
        assertThat(matchAlone(ANY)).isOne();
    }

    @Test
    void withNoHookTheRoomIsAsAskedAndHasNoLimit() {
        engine.script("citadel.on_match_created(function(m) print(m.map, m.mode, m.metadata.level, m.max_players) end)")
                .start();

        Map<String, Object> request = Map.of("map", "yard", "mode", "coop", "metadata", Map.of("level", 3));
        assertThat(IntStream.range(0, 20).mapToObj(i -> matchAlone(request))).containsOnly(1L);
        assertThat(engine.printed()).containsExactly("yard\tcoop\t3\t0");
    }

    @Test
    void aHookThatKnowsNothingOfMatchingStillGuardsItsMapsAndAloneSetsTheMode() {
        engine.script("""
                citadel.on_room_create(function(ctx, name) return name ~= "vault" and {max_players = 2} end)
                """).start();

        assertThat(refusal(player(), Map.of("map", "vault"))).isEqualTo(NO_FIT);
        assertThat(refusal(player(), Map.of("mode", "admin"))).isEqualTo(NO_FIT);
        assertThat(List.of(matchAlone(ANY), matchAlone(ANY), matchAlone(ANY))).containsExactly(1L, 1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map = 'other'",
                "listed = false",
                "max_players = 1",
                "max_players = 2, reserved = {'x'}",
                "reserved_only = true"
            })
    void aRoomThatWouldNotFitIsAskedForOnceAndNotMade(String fields) {
        engine.script("citadel.on_room_create(function() print('asked') return {map = 'yard', %s} end)"
                        .formatted(fields))
                .start();

        assertThat(party(Map.of("map", "yard"), player(), player())).containsExactly(NO_FIT, NO_FIT);
        assertThat(engine.printed()).containsExactly("asked");
        assertThat(engine.metric("citadel_rooms")).isZero();
    }

    @Test
    void aRoomThatShrinksAsItStartsIsMadeOnlyThreeTimes() {
        start("citadel.on_match_created(function() citadel.set_room{max_players = 1} end)");

        assertThat(party(ANY, player(), player(), player())).allMatch(reply -> !reply.startsWith("{"));
        assertThat(engine.printed()).hasSize(3);
        assertThat(engine.metric("citadel_rooms")).isZero();
    }

    @Test
    void theHookSeesTheRequest() {
        engine.script("""
                citadel.on_room_create(function(ctx, name)
                  local m = ctx.match
                  print(m.map, m.mode, m.party_size, m.metadata.hard, m.ranges.level.min, m.ranges.level.max)
                  return {mode = m.mode, metadata = {hard = true, level = 4}, data = name}
                end)
                citadel.on_match_created(function(match) print(match.data == match.name) end)
                """).start();

        party(Map.of("mode", "x", "metadata", Map.of("hard", true, "level", Map.of("min", 2))), player(), player());
        assertThat(engine.printed()).containsExactly("nil\tx\t2\ttrue\t2.0\tinf", "true");
    }

    @Test
    void theRoomsCountAgainstTheCreatorsQuota() {
        engine.set("limits.rooms_per_minute", 2);
        start("");
        FakePlayer player = player();
        player.match(Map.of("map", "a"));
        player.match(Map.of("map", "b"));

        assertThat(refusal(player, Map.of("map", "c"))).isEqualTo("you create rooms too fast; try again later");
        assertThat(player.room().map()).isEqualTo("b");
    }

    @Test
    void anInterceptorThatDropsJoinsStopsAMatchToo() {
        start("""
                citadel.before_realtime(function(ctx, body)
                  return not (ctx.data.banned and (ctx.kind == %d or ctx.kind == %d)) and not body:find("^..vault:")
                end)
                """.formatted(MessageKind.JOIN_BY_NAME, MessageKind.JOIN_BY_ID));
        FakePlayer banned = engine.kit().connect("banned");

        assertThat(refusal(banned, ANY)).as("with no room").isEqualTo("join refused");
        assertThat(refusal(player(), Map.of("map", "vault"))).isEqualTo("join refused");
        assertThat(engine.printed()).isEmpty();
        matchAlone(ANY);
        assertThat(refusal(banned, ANY)).as("with a room").isEqualTo("join refused");
        assertThat(banned.room()).isNull();
    }

    @Test
    void aClientThatARoomRefusesGoesElsewhereAndLeavesTheSeatToOthers() {
        start("citadel.on_room_join(function(ctx) citadel.wait(0.2) return not ctx.data.banned end)");
        fill("a", 3);
        FakePlayer banned = engine.kit().connect("banned");
        FakePlayer next = player();

        List.of(banned.startMatch(ANY), next.startMatch(ANY)).forEach(PendingRpc::await);
        assertThat(next.roomId()).isOne();
        assertThat(banned.roomId()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "0.3"})
    void aHundredRequestsAtOnceFillTwentyFiveRoomsAlsoWhileTheGuardsWait(String seconds) {
        engine.script("""
                citadel.on_room_create(function() citadel.wait(%1$s) return {max_players = 4} end)
                citadel.on_room_join(function() citadel.wait(%1$s) return true end)
                """.formatted(seconds)).start();

        assertThat(roomSizes(100, i -> ANY)).hasSize(25).containsOnly(4L);
    }

    @Test
    void requestsWhoseFiltersDifferButFitTheSameRoomsFillThemToo() {
        engine.script("""
                citadel.on_room_create(function()
                  citadel.wait(0.1)
                  return {map = "yard", mode = "coop", metadata = {level = 50}, max_players = 4}
                end)
                """).start();

        assertThat(roomSizes(40, i -> switch (i % 4) {
                    case 0 -> Map.of("map", "yard");
                    case 1 -> Map.of("mode", "coop", "metadata", Map.of("level", 50));
                    default -> Map.of("metadata", Map.of("level", Map.of("min", i, "max", 50 + i)));
                }))
                .hasSize(10)
                .containsOnly(4L);
    }

    @Test
    void filtersThatNoOneRoomCanFitDoNotWaitForEachOther() {
        engine.script("""
                citadel.on_room_create(function(ctx)
                  citadel.wait(1)
                  local m = ctx.match
                  return {map = m.map, mode = m.mode, metadata = {level = m.metadata.level or m.ranges.level.min}}
                end)
                """).start();
        List<Object> levels = List.of(1, "1", Map.of("min", 2, "max", 3), Map.of("min", 4));

        assertThat(roomSizes(
                        16,
                        i -> Map.of(
                                "map", "m" + i % 2,
                                "mode", "m" + i / 2 % 2,
                                "metadata", Map.of("level", levels.get(i / 4)))))
                .hasSize(16);
        assertThat(engine.kit().elapsed()).isLessThan(Duration.ofSeconds(2));
    }

    @Test
    void aCreatorWhoseGuardIsSlowHoldsUpOthersForThreeSecondsAndThenJoinsThem() {
        start("""
                citadel.on_room_create(function(ctx)
                  citadel.wait(ctx.user_id == "slow" and 9 or 0)
                  return {max_players = 4}
                end)
                citadel.on_match_created(function() print("created") end)
                """);
        FakePlayer slow = engine.kit().connect("slow");
        PendingRpc call = slow.startMatch(ANY);

        long room = matchAlone(ANY);
        assertThat(engine.kit().elapsed()).hasSeconds(3);
        assertThat(call.await().ok()).isTrue();
        assertThat(slow.roomId()).isEqualTo(room);
        assertThat(engine.printed()).containsExactly("created");
    }

    @Test
    void aStreamOfLaterCreatorsDoesNotKeepARequestWaiting() {
        engine.script("""
                citadel.on_room_create(function(ctx)
                  citadel.wait(1)
                  return {mode = ctx.match.mode, metadata = ctx.match.metadata}
                end)
                """).start();
        player().startMatch(Map.of("mode", "first"));
        FakePlayer hard = player();
        hard.startMatch(Map.of("metadata", Map.of("hard", true)));

        for (int i = 0; i < 12; i++) {
            player().startMatch(Map.of("mode", "m" + i));
            engine.kit().advance(Duration.ofMillis(500));
        }
        assertThat(hard.room()).isNotNull();
    }

    @Test
    void aGuardThatIsSlowForEveryoneScattersNobody() {
        engine.script("citadel.on_room_create(function() citadel.wait(7) return {max_players = 4} end)")
                .start();

        assertThat(roomSizes(8, i -> ANY)).containsExactly(4L, 4L);
    }

    @Test
    void aHookThatAllowsOneRoomByNameGetsNoSecondOne() {
        engine.script("""
                citadel.on_room_create(function(ctx, name) return name == "default" or name == "world" end)
                citadel.on_room_join(function(ctx) return ctx.user_id ~= "banned" end)
                """).start();
        long world = fill("world", 1).roomId();
        FakePlayer banned = engine.kit().connect("banned");

        assertThat(refusal(banned, Map.of("map", "world"))).isEqualTo("room is closed");
        assertThat(refusal(banned, ANY)).isEqualTo("room is closed");
        assertThat(matchAlone(ANY)).isEqualTo(world);
    }

    @Test
    void aPartyWaitsForItsLastMemberAndPassesOverARoomThatIsTooSmall() {
        start("");
        fill("three", 3);
        long one = fill("one", 1).roomId();
        FakePlayer ana = player();
        PendingRpc call = ana.startMatch(member(ANY, 2));
        player().startMatch(Map.of("party", "another", "party_size", 2));
        engine.kit().advance(Duration.ofSeconds(5));
        assertThat(ana.room()).isNull();

        assertThat(matchAlone(member(ANY, 2))).isEqualTo(one);
        assertThat(call.await().ok()).isTrue();
        assertThat(ana.roomId()).isEqualTo(one);
    }

    @Test
    void ifARoomRefusesOneMemberNoneEntersAndAllStayWhereTheyWere() {
        start("""
                citadel.on_room_join(function(ctx) citadel.wait(ctx.data.banned and 1 or 0) return not ctx.data.banned end)
                citadel.on_match_join(function(match) print("join " .. match.map) end)
                citadel.on_room_create(function(ctx) return not ctx.match and {max_players = 4} end)
                """);
        fill("yard", 1);
        FakePlayer ana = fill("home", 1);

        assertThat(party(Map.of("map", "yard"), ana, engine.kit().connect("banned")))
                .containsExactly("room is closed", "room is closed");
        assertThat(ana.room().map()).isEqualTo("home");
        assertThat(engine.printed()).containsExactly("join yard", "join home");
        assertThat(engine.metric("citadel_rooms")).isEqualTo(2);
        assertThat(fill("yard", 3).roomId()).as("the seats are free again").isOne();
    }

    @Test
    void aPartyGivesUpIfItsOwnNewRoomRefusesAMember() {
        start("citadel.on_room_join(function(ctx) return not ctx.data.banned end)");
        FakePlayer creator = player();

        assertThat(party(ANY, creator, engine.kit().connect("banned"))).containsExactly("join refused", "join refused");
        assertThat(creator.room()).isNull();
        assertThat(engine.printed()).containsExactly("create any");
        assertThat(engine.metric("citadel_rooms")).isZero();
    }

    @Test
    void anIncompletePartyTimesOut() {
        start("");

        assertThat(refusal(player(), member(Map.of("timeout", 5), 2)))
                .isEqualTo("the party was not complete, or got no room, in time");
        assertThat(engine.kit().elapsed()).hasSeconds(5);
        assertThat(engine.metric("citadel_match_waiting")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancels", "disconnects", "drops", "joins"})
    void aMemberThatGoesIsDroppedAndCanBeReplaced(String how) {
        start("");
        FakePlayer gone = player();
        FakePlayer ana = player();
        PendingRpc withdrawn = gone.startMatch(member(Map.of("map", "yard"), 3));
        ana.startMatch(member(Map.of("map", "yard"), 3));
        switch (how) {
            case "cancels" -> assertThat(gone.cancelMatch()).isTrue();
            case "disconnects" -> gone.disconnect();
            case "drops" -> gone.drop();
            default -> gone.join("elsewhere");
        }

        player().startMatch(member(Map.of("map", "yard"), 3));
        engine.kit().advance(Duration.ofSeconds(1));
        assertThat(ana.room()).isNull();
        assertThat(matchAlone(member(Map.of("map", "yard"), 3))).isEqualTo(ana.roomId());
        assertThat(engine.kit()
                        .<Integer>inRoom(ana.roomId(), room -> room.players().size()))
                .isEqualTo(3);
        if (how.equals("cancels") || how.equals("joins")) {
            assertThat(withdrawn.await().text()).startsWith("the request was cancelled");
            assertThat(gone.cancelMatch()).isFalse();
        }
    }

    @Test
    void aPlayerThatItsNewRoomTransfersAtOnceStillGetsItsReply() {
        start(
                "citadel.on_match_join(function(match, ctx) if match.map == 'gate' then citadel.transfer(ctx.sender, 'hall') end end)");
        fill("hall", 1);
        FakePlayer player = player();

        assertThat(player.match(Map.of("map", "gate")).get("id").asLong()).isEqualTo(2);
        assertThat(player.roomId()).isOne();
    }

    @Test
    void aServerThatDrainsMatchesNobody() {
        start("");
        fill("a", 1);
        engine.kit().drain(Duration.ofSeconds(30));

        assertThat(refusal(player(), ANY)).isEqualTo("server is shutting down");
    }

    @Test
    void aClientHasOneRequestAtATimeAndTenInTenSeconds() {
        start("");
        FakePlayer player = player();
        player.startMatch(member(ANY, 2));

        for (int i = 1; i < 10; i++) {
            assertThat(refusal(player, ANY)).isEqualTo("you are already waiting for a match; cancel that first");
        }
        assertThat(refusal(player, ANY)).isEqualTo("you ask for rooms too fast; try again later");
        assertThat(engine.refusals("match_rate")).isOne();
        assertThat(player.cancelMatch()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1]                                | must be a JSON object
            {"max_players": 2}                 | unknown field 'max_players'
            {"map": 1}                         | map must be a string
            {"metadata": {"a": [1]}}           | each value in metadata
            {"party": "a"}                     | both party and party_size
            {"party": 7, "party_size": 2}      | party must be a string
            {"party": "a", "party_size": 101}  | party_size must be a whole number from 1 to 100
            {"timeout": 0.5}                   | timeout must be a whole number from 1 to 600
            """)
    void aBadRequestIsToldWhy(String request, String error) {
        start("");

        assertThat(engine.guest().failingRpc("citadel.match", request)).contains(error);
    }

    @Test
    void theMapMustLeaveRoomForTheRestOfTheName() {
        engine.set("limits.name_bytes", 32);
        start("");

        assertThat(player().match(Map.of("map", "123456789")).get("name").toString())
                .hasSize(32);
        assertThat(refusal(player(), Map.of("map", "1234567890"))).isEqualTo("map may have 9 bytes, and mode 32");
    }

    @Test
    void theManualsExampleMakesRoomsOfItsModes() throws IOException {
        engine.script(LuaExamples.in(Files.readString(Corpus.page("matchmaking.md")))
                        .get(0))
                .start();
        Map<String, Object> duel = Map.of("map", "courtyard", "mode", "duel");

        assertThat(List.of(matchAlone(duel), matchAlone(duel), matchAlone(duel)))
                .containsExactly(1L, 1L, 2L);
        assertThat(refusal(player(), Map.of("mode", "other"))).isEqualTo("room is closed");
    }

    private void start(String hooks) {
        engine.script(ROOMS_OF_FOUR + hooks).start();
    }

    private FakePlayer player() {
        return engine.kit().connect();
    }

    /** Returns the last of the players. */
    private FakePlayer fill(String room, int players) {
        return IntStream.range(0, players)
                .mapToObj(i -> player().join(room))
                .toList()
                .get(players - 1);
    }

    private long matchAlone(Object request) {
        FakePlayer player = player();
        assertThat(player.match(request).get("id").asLong()).isEqualTo(player.roomId());
        return player.roomId();
    }

    /** Lets that many new players ask at once, and returns how many are then in each room. */
    private Collection<Long> roomSizes(int count, IntFunction<Object> request) {
        List<FakePlayer> players = Stream.generate(this::player).limit(count).toList();
        List<PendingRpc> calls = IntStream.range(0, count)
                .mapToObj(i -> players.get(i).startMatch(request.apply(i)))
                .toList();
        assertThat(calls).map(call -> call.await().text()).allMatch(reply -> reply.startsWith("{"));
        return players.stream()
                .collect(Collectors.groupingBy(FakePlayer::roomId, Collectors.counting()))
                .values();
    }

    private static String refusal(FakePlayer player, Object request) {
        RpcReply reply = player.startMatch(request).await();
        assertThat(reply.ok()).as(reply.text()).isFalse();
        return reply.text();
    }

    private static PlainValue member(Map<String, ?> filter, int size) {
        return PlainValue.of(filter).with("party", "friends").with("party_size", size);
    }

    /** Returns the text of each member's reply. */
    private static List<String> party(Map<String, ?> filter, FakePlayer... members) {
        return Stream.of(members).map(player -> player.startMatch(member(filter, members.length))).toList().stream()
                .map(call -> call.await().text())
                .toList();
    }
}
