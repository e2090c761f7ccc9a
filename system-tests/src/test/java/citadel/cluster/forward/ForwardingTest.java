package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.map.Vec3;
import citadel.system.Resumer;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.Received;
import citadel.testing.SyncClient;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Integration
class ForwardingTest {
    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared().lease(2000);

    @RegisterExtension
    final TestServer alone = new TestServer();

    @BeforeAll
    static void start() {
        CLUSTER.start(3, Nodes::setUp);
    }

    @Test
    void clientsAndHooksSeeTheSameOnThreeNodesAsOnOne() {
        Nodes.play(alone).start();
        List<String> expected = playAtRandom(index -> alone);

        assertThat(playAtRandom(CLUSTER::node)).isEqualTo(expected);
        assertThat(String.join("\n", expected)).contains("room is full", "join refused", "leaves:m2:a joins:m");
    }

    private static List<String> playAtRandom(IntFunction<TestServer> nodes) {
        Random random = new Random(1);
        List<String> rooms = List.of("m0:a", "m1:a", "m1:b", "m2:a", "m2:picky");
        List<TestClient> clients =
                IntStream.range(0, 6).mapToObj(i -> nodes.apply(i % 3).guest()).toList();
        List<String> seen = new ArrayList<>();
        for (int step = 0; step < 100; step++) {
            TestClient client = clients.get(random.nextInt(clients.size()));
            List<byte[]> batch = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                batch.add(random.nextInt(5) == 0 ? Wire.leave() : Wire.create(rooms.get(random.nextInt(5))));
                batch.add(Wire.frame(100, step + "." + i));
            }
            client.send(batch.toArray(byte[][]::new)).send(Wire.rpc(1, "trail", ""));
            Received frame;
            do {
                frame = client.next();
                // But for room ids, which differ.
                boolean hasId = frame.kind() == Kinds.JOINED || frame.kind() == Kinds.LEAVE;
                seen.add(frame.kind() + " " + frame.textFrom(hasId ? 8 : 0));
            } while (frame.kind() != Kinds.RPC_REPLY);
        }
        clients.forEach(TestClient::close);
        return seen;
    }

    @Test
    void anAvatarAndASubscriptionFollowAClientFromNodeToNode() {
        SyncClient host =
                new SyncClient(CLUSTER.node(1).guest()).enter("m1:avatars").announce(1, Vec3.ZERO);
        SyncClient traveller =
                new SyncClient(CLUSTER.node(0).guest()).subscribe().announce(7, new Vec3(100, 0, 0));
        traveller.fresh();

        // The mirror fails on a snapshot whose id or tick goes back, or whose base it lacks.
        traveller
                .enter("m1:avatars")
                .awaitSnapshot(snapshot -> snapshot.things().size() == 2);
        assertThat(host.settle().spawned.values())
                .map(SyncClient.Spawn::archetype)
                .containsExactlyInAnyOrder(1, 7);
        for (String room : List.of("m2:avatars", "m0:avatars", "m2:avatars")) {
            assertThat(traveller.enter(room).spawned).isEmpty();
            assertThat(traveller.announce(7, Vec3.ZERO).fresh().things()).hasSize(1);
        }
        assertThat(traveller.leave().announce(7, Vec3.ZERO).fresh().things()).hasSize(1);
        assertThat(host.settle().spawned).hasSize(1);
    }

    @Test
    void aClientInAnotherNodesRoomCanResumeAndListRooms() {
        TestClient host = CLUSTER.node(1).guest();
        TestClient visitor = CLUSTER.node(0).guest();
        host.enter("m1:resume");
        visitor.enter("m1:resume");
        String token = Resumer.optIn(visitor);
        visitor.close();
        host.send(Wire.frame(101, "missed")).rpc("trail", "");

        Resumer.resume(visitor, token);
        assertThat(visitor.expect(101).text()).isEqualTo("missed");
        assertThat(visitor.send(Wire.frame(100, "back")).expect(100).text()).isEqualTo("m1:resume back");
        await().until(() ->
                visitor.rpc("citadel.rooms", "{\"name_prefix\": \"m1:resume\"}").contains("\"players\":2"));
    }

    @Test
    void manyWindowsOfFramesBehindAJoinArriveInOrder() {
        TestClient client = CLUSTER.node(0).guest().send(Wire.create("m2:flood"));
        IntStream.range(0, 50).forEach(i -> client.send(Wire.frame(100, "%08d".formatted(i) + "x".repeat(30_000))));

        client.expect(Kinds.JOINED);
        for (int i = 0; i < 50; i++) {
            assertThat(client.expect(100).text()).isEqualTo("m2:flood %08d".formatted(i));
        }
    }

    @Test
    void aRoomOnAnotherNodeCountsAgainstItsCreatorUntilItEnds() {
        TestClient creator = CLUSTER.node(0).guest();
        List<TestClient> stayers = new ArrayList<>();
        for (int i = 0; i < Nodes.ROOMS_PER_CONNECTION; i++) {
            creator.enter("m1:quota" + i);
            stayers.add(CLUSTER.node(2).guest());
            stayers.get(i).enter("m1:quota" + i);
        }
        assertThat(creator.send(Wire.create("m2:quota")).next().refusal()).startsWith("too many of the rooms");

        stayers.get(0).close();
        await().until(() -> creator.send(Wire.create("m2:quota")).next().kind() == Kinds.JOINED);
    }

    @Test
    void locateNamesTheOwnerButGivesNoPrivateRoomAway() {
        TestClient client = CLUSTER.node(0).guest();
        client.enter("m1:where");
        long listed = CLUSTER.node(2).guest().enter("m2:where");
        long secret = CLUSTER.node(2).guest().enter("m2:secret");
        CLUSTER.node(0).guest().enter("m0:where");

        assertThat(locate(client, "\"name\": \"m2:secret\"")).contains("ws://node2.test");
        assertThat(locate(client, "\"name\": \"m0:where\"")).isEqualTo("{\"url\":null}");
        await().until(() -> locate(client, "\"id\": " + listed).contains("ws://node2.test"));
        assertThat(locate(client, "\"id\": " + secret)).isEqualTo("{\"url\":null}");
        assertThat(client.send(Wire.join(secret)).next().refusal()).isEqualTo("no such room");
        assertThat(locate(client, "\"name\": \"m1\"")).contains("ws://node1.test");
    }

    @Test
    void aSingleNodeLocatesNothingAndLimitsTheAsking() {
        TestClient client = alone.start().guest();
        assertThat(locate(client, "\"name\": \"a\"")).isEqualTo("{\"url\":null}");
        assertThat(client.failingRpc("citadel.locate", "[1")).startsWith("the request must be");
        for (int i = 0; i < 100; i++) {
            client.send(Wire.rpc(0, "citadel.locate", "{\"id\": 1}"));
        }
        assertThat(IntStream.range(0, 100)
                        .mapToObj(i -> client.expect(Kinds.RPC_REPLY).textFrom(9)))
                .contains("you locate rooms too fast; try again later");
    }

    private static String locate(TestClient client, String field) {
        return client.rpc("citadel.locate", "{" + field + "}");
    }
}
