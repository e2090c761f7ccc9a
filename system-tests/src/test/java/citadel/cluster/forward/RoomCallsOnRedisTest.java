package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomCalls;
import citadel.engine.room.RoomInfo;
import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Creating rooms and calling them, on two nodes and a real Redis. Only node N has the map "mN". */
@Integration
class RoomCallsOnRedisTest {
    private static final String SCRIPT = """
            local current
            citadel.task(citadel.create_room, "service", {reserve_seconds = 600})
            citadel.on_match_created(function(match) current = match end)
            citadel.on_admin(function(code) return load("local match = ... " .. code)(current) end)
            citadel.on_room_message(function(value, from)
              if value == "ping" then citadel.send_to_room(from, "pong") else print(value) end
            end)
            citadel.on_match_ended(function(match)
              if match.data.report then citadel.send_to_room(match.data.report, match.termination_reason) end
            end)
            """;

    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared().lease(2000);

    @BeforeAll
    static void start() {
        CLUSTER.start(2, (index, node) -> {
            Nodes.setUp(index, node);
            node.script(SCRIPT);
        });
    }

    @Test
    void aRoomThatBothLobbiesCreateAsTheyStartExistsOnce() {
        await().untilAsserted(() -> assertThat(CLUSTER.nodes())
                .flatMap(node -> node.rooms().listRooms())
                .filteredOn(room -> room.name().equals("service"))
                .hasSize(1));
    }

    @Test
    void racingCreatesFromBothNodesMakeOneRoom() {
        List<CompletableFuture<Long>> creates = IntStream.range(0, 20)
                .mapToObj(i -> calls(i % 2).create(NewRoom.of("race", RoomSpec.onMap("m" + i / 2 % 2))))
                .toList();

        assertThat(creates.stream().map(RoomCallsOnRedisTest::failureOf))
                .containsOnlyOnce((Reason) null)
                .containsOnly(null, Reason.NAME_TAKEN);
    }

    @Test
    void aWholeSpecReachesTheOtherNodeAndItsChangesReachTheList() {
        RoomSpec spec = RoomSpec.onMap("m1")
                .withMode("duel")
                .withMaxPlayers(2)
                .withData(Map.of("seed", 7))
                .withMetadata(Map.of("tier", 2))
                .withReserved(List.of("ann"));
        long id = calls(0).create(NewRoom.of("spec", spec)).join();

        assertThat(CLUSTER.node(1)
                        .rooms()
                        .registry()
                        .look(id, room -> room.spec())
                        .join())
                .contains(spec);
        assertThat(calls(0).describe(RoomRef.withId(id)).join().info())
                .isEqualTo(new RoomInfo(id, "spec", "m1", "duel", 0, 2, true, true, 1, Map.of("tier", 2)));
        TestClient client = CLUSTER.node(0).guest();
        assertThat(client.enter("spec")).isEqualTo(id);
        assertThat(CLUSTER.node(0).guest().send(Wire.create("spec")).next().refusal())
                .isEqualTo("room is full");

        run(0, RoomRef.named("spec"), "citadel.set_room{open = false, metadata = {tier = 3}}");
        await().untilAsserted(() -> assertThat(client.rpc("citadel.rooms", "{\"metadata\": {\"tier\": 3}}"))
                .contains("\"name\":\"spec\"", "\"open\":false"));
    }

    @Test
    void theBackendKicksAndClosesFromTheOtherNodeAndTheNameIsThenFree() {
        RoomRef room = RoomRef.named("m1:kick");
        TestClient kicked = CLUSTER.node(0).guest();
        TestClient other = CLUSTER.node(0).guest();
        long id = kicked.enter("m1:kick");
        other.enter("m1:kick");
        RoomCall kick =
                new RoomCall.Kick(run(0, room, "return match.participants[1]").asLong(), null, "", false);

        assertThat(calls(0).ask(room, kick).join().asLong()).isOne();
        assertThat(failureOf(calls(0).ask(room, kick))).isEqualTo(Reason.NO_SUCH_PLAYER);
        assertThat(failureOf(calls(0).ask(room, new RoomCall.Admin(PlainValue.of("error()")))))
                .isEqualTo(Reason.HANDLER_FAILED);
        assertThat(run(0, room, "citadel.wait(1.6) return #match.participants").asLong())
                .isOne();

        calls(0).ask(room, new RoomCall.Close("")).join();
        long successor =
                calls(0).create(NewRoom.of("m1:kick", RoomSpec.onMap("m1"))).join();
        other.expect(Kinds.ROOM_CLOSED);
        assertThat(run(0, room, "return match.match_id").asLong()).isEqualTo(successor);
        assertThat(failureOf(calls(0).describe(RoomRef.withId(id)))).isEqualTo(Reason.NO_SUCH_ROOM);
    }

    @Test
    void messagesCrossInOrderAndARoomAnswersTheOtherNodesLobby() {
        run(0, RoomRef.LOBBY, """
                assert(citadel.create_room("inbox", "m1"))
                for i = 1, 1000 do assert(citadel.send_to_room("inbox", "n" .. i)) end
                citadel.send_to_room("inbox", "ping")""");

        await().untilAsserted(() -> assertThat(CLUSTER.node(0).printed()).contains("pong"));
        assertThat(CLUSTER.node(1).printed())
                .filteredOn(line -> line.matches("n\\d+|pong"))
                .isEqualTo(IntStream.rangeClosed(1, 1000).mapToObj(i -> "n" + i).toList());
    }

    @Test
    void theLastMessageOfARoomThatNobodyEnteredReachesTheOtherNode() {
        calls(1).create(NewRoom.of("board", RoomSpec.onMap("m0"))).join();
        RoomSpec brief = RoomSpec.onMap("m1").withReserveTime(Duration.ZERO).withData(Map.of("report", "board"));
        calls(0).create(NewRoom.of("brief", brief)).join();

        await().untilAsserted(() -> assertThat(CLUSTER.node(0).printed()).contains("join_timeout"));
    }

    private static RoomCalls calls(int node) {
        return CLUSTER.node(node).rooms().calls();
    }

    private static PlainValue run(int node, RoomRef where, String code) {
        return calls(node).ask(where, new RoomCall.Admin(PlainValue.of(code))).join();
    }

    private static Reason failureOf(CompletableFuture<?> call) {
        return call.handle((value, failure) ->
                        failure == null ? null : RoomException.of(failure).reason())
                .join();
    }
}
