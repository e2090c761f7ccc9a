package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hooks that wait, on two nodes and a real Redis. Each waits at a named gate until a client opens that. */
@Integration
class WaitingAcrossNodesTest {
    private static final String SCRIPT = """
            local function pass(gate)
              if gate then print(gate) end
              while gate and not citadel.store.get(gate) do citadel.wait(0) end
            end
            citadel.on_rpc("open", function(ctx, gate) citadel.store.set(gate, true) return "" end)
            citadel.on_rpc("next gate", function(ctx, gate) ctx.data.gate = gate return "" end)
            citadel.on_rpc("pass", function(ctx, gate) pass(gate) return "passed" end)
            citadel.on_room_create(function(ctx, name)
              pass(ctx.data.gate)
              return {map = name:match("[^:]*"), max_players = 2}
            end)
            citadel.on_room_join(function(ctx)
              pass(ctx.data.gate)
              ctx.data.checked = "checked"
              return true
            end)
            citadel.before_realtime(function(ctx, body) if ctx.kind == 101 then pass(body) end end)
            for kind = 100, 101 do
              citadel.on_message(kind, function(ctx) citadel.send(ctx.sender, kind, ctx.data.checked or "") end)
            end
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
    void aForwardedRpcGetsItsReplyOrAnErrorBeforeItsClientIsOut() {
        TestClient client = CLUSTER.node(0).guest();
        client.enter("m1:rpc");
        client.send(Wire.rpc(8, "pass", "rpc"), Wire.rpc(9, "pass", "never"), Wire.frame(100, ""))
                .expect(100);
        open("rpc");
        assertThat(client.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("passed");

        assertThat(client.send(Wire.leave()).expect(Kinds.RPC_REPLY).textFrom(9))
                .isEqualTo("you have left the room");
        client.expect(Kinds.LEAVE);
    }

    @Test
    void forwardedFramesKeepTheirOrderBehindAnInterceptor() {
        TestClient client = CLUSTER.node(0).guest();
        client.enter("m1:frames");
        client.send(Wire.frame(101, "frame"), Wire.frame(100, ""), Wire.leave());
        awaitWaiting("frame", 1);
        open("frame");

        assertThat(IntStream.range(0, 3).map(i -> client.next().kind())).containsExactly(101, 100, Kinds.LEAVE);
    }

    @Test
    void creatorsThatWaitOnBothNodesMakeOneRoomAndFillItsSeatsExactly() {
        List<TestClient> racers = IntStream.range(0, 6)
                .mapToObj(i -> guestAt(i % 2, "race").send(Wire.create("m1:race")))
                .toList();
        awaitWaiting("race", 6);
        open("race");

        List<Received> answers = racers.stream().map(TestClient::next).toList();
        List<Long> rooms = answers.stream()
                .filter(answer -> answer.kind() == Kinds.JOINED)
                .map(Received::id)
                .toList();
        assertThat(rooms).hasSize(2).containsOnly(rooms.get(0));
        assertThat(answers)
                .filteredOn(answer -> answer.kind() != Kinds.JOINED)
                .allMatch(answer -> answer.refusal().equals("room is full"));
    }

    @Test
    void aCreatorThatWaitsKeepsNobodyFromTheName() {
        TestClient slow = guestAt(0, "name").send(Wire.create("m1:name"), Wire.frame(100, ""));
        awaitWaiting("name", 1);
        long room = CLUSTER.node(1).guest().enter("m1:name");
        open("name");

        assertThat(slow.expect(Kinds.JOINED).id()).isEqualTo(room);
        assertThat(slow.expect(100).text()).isEqualTo("checked");
    }

    /** A join gives up on a node after 5 seconds of tries. The time that a guard waits must not count toward that. */
    @Test
    void aJoinStartsAgainIfItsRoomEndsAfterALongWait() {
        TestClient host = CLUSTER.node(1).guest();
        long first = host.enter("m1:long");
        TestClient late = guestAt(0, "long").send(Wire.create("m1:long"));
        awaitWaiting("long", 1);
        long start = System.nanoTime();
        await().until(() -> System.nanoTime() - start > 5_500_000_000L);
        host.close();
        awaitWaiting("long", 2);
        open("long");

        assertThat(late.expect(Kinds.JOINED).id()).isNotEqualTo(first);
    }

    private static TestClient guestAt(int node, String gate) {
        TestClient client = CLUSTER.node(node).guest();
        client.rpc("next gate", gate);
        return client;
    }

    private static void awaitWaiting(String gate, int hooks) {
        await().until(() -> CLUSTER.nodes().stream()
                        .flatMap(node -> node.printed().stream())
                        .filter(gate::equals)
                        .count()
                == hooks);
    }

    private static void open(String gate) {
        CLUSTER.node(1).guest().rpc("open", gate);
    }
}
