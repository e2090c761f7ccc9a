package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Integration;
import citadel.spatial.Level;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.TestLevels;
import citadel.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Racing calls of {@code citadel.match}, on one node and on several. */
class MatchOverSocketsTest {
    private static final String SCRIPT = """
            citadel.on_room_create(function(ctx, name) return {mode = ctx.match and ctx.match.mode, max_players = 4} end)
            citadel.on_room_join(function(ctx) return not ctx.data.banned end)
            citadel.on_rpc("ban", function(ctx) ctx.data.banned = true return "" end)
            """;

    /** A lapse of the lease on a busy machine would refuse joins, and so scatter players. */
    private static final int STEADY_LEASE_MILLIS = 3000;

    @RegisterExtension
    final TestServer single = new TestServer().script(SCRIPT);

    @RegisterExtension
    final TestCluster cluster = new TestCluster().each(node -> node.script(SCRIPT));

    @Test
    void oneNodeFillsItsRooms() {
        fillRooms(List.of(single.start()));
    }

    @Test
    @Integration
    void threeNodesFillTheirRooms() {
        fillRooms(cluster.lease(STEADY_LEASE_MILLIS).start(3).nodes());
    }

    @Test
    @Integration
    void aRefusedMemberKeepsItsPartyOutOfARoomOnAnotherNode() {
        cluster.lease(STEADY_LEASE_MILLIS)
                .start(
                        2,
                        (index, node) -> node.script(SCRIPT + """
                citadel.on_room_create(function(ctx) return not ctx.match and {map = "m1", max_players = 4} end)
                """)
                                .maps(new LoadedMap("m" + index, Level.withoutNavigation(TestLevels.yard()))));
        long room = cluster.node(1).guest().enter("a");
        await().until(() -> cluster.node(0).guest().rpc("citadel.rooms", "").contains("m1"));
        List<TestClient> party = List.of(
                cluster.node(0).guest(),
                cluster.node(0).guest(),
                cluster.node(1).guest());
        party.get(1).rpc("ban", "");

        party.forEach(member -> ask(member, "", "friends", 3));
        for (TestClient member : party) {
            assertThat(member.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("room is closed");
        }
        await().until(() -> cluster.node(1).rooms().listRooms().get(0).hasFreeSeats(3));

        List<TestClient> others =
                List.of(party.get(0), party.get(2), cluster.node(0).guest());
        others.forEach(member -> ask(member, "", "others", 3));
        assertThat(others).map(MatchOverSocketsTest::roomOf).containsOnly(room);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Integration
    void aPartyThatWaitsAtANodeWhichGoesIsMatchedByAnother(boolean dies) {
        cluster.start(3);
        // The queue is on the node whose name sorts first.
        TestServer leaving = cluster.node(0);
        TestClient first = ask(cluster.node(1).guest(), "", "friends", 3);
        ask(leaving.guest(), "", "friends", 3);
        await().until(() ->
                cluster.node(1).metric("citadel_match_waiting") + leaving.metric("citadel_match_waiting") == 2);

        if (dies) {
            leaving.links().close();
            leaving.registry().close();
        } else {
            leaving.stop();
        }

        // The member on that node has been dropped, so the party needs two more.
        TestClient second = ask(cluster.node(1).guest(), "", "friends", 3);
        TestClient third = ask(cluster.node(2).guest(), "", "friends", 3);
        assertThat(List.of(roomOf(second), roomOf(third))).containsOnly(roomOf(first));
    }

    @Test
    @Integration
    void aNodeThatDrainsGetsNoMorePlayersButItsClientsAreMatched() {
        cluster.lease(STEADY_LEASE_MILLIS).start(1);
        TestServer draining = cluster.node(0);
        long old = roomOf(ask(draining.guest(), "", "", 1));
        cluster.start(1);
        var unused = draining.rooms().shutdown().drain(Duration.ofMinutes(1));
        draining.registry().drain();
        cluster.refresh();

        List<TestClient> clients = guests(cluster.nodes(), 20);
        clients.forEach(client -> ask(client, "", "", 1));
        List<Long> rooms = clients.stream().map(MatchOverSocketsTest::roomOf).toList();
        assertThat(rooms).doesNotContain(old);
        assertThat(countByRoom(rooms)).hasSize(5).containsOnly(4L);
    }

    private static void fillRooms(List<TestServer> nodes) {
        List<TestClient> clients = guests(nodes, 100);
        clients.forEach(client -> ask(client, "alone", "", 1));
        assertThat(countByRoom(
                        clients.stream().map(MatchOverSocketsTest::roomOf).toList()))
                .hasSize(25)
                .containsOnly(4L);

        // Most now ask from a room on another node, and the members of a party are on different nodes.
        List<Integer> partyOf = new ArrayList<>();
        for (int party = 0; party < 40; party++) {
            partyOf.addAll(Collections.nCopies(4 - party % 4, party));
        }
        List<Integer> order = new ArrayList<>(IntStream.range(0, 100).boxed().toList());
        Collections.shuffle(order, new Random(1));
        order.forEach(i -> ask(clients.get(i), "mixed", "party " + partyOf.get(i), 4 - partyOf.get(i) % 4));
        List<Long> rooms = clients.stream().map(MatchOverSocketsTest::roomOf).toList();
        for (int i = 0; i < 100; i++) {
            assertThat(rooms.get(i)).as("with its party").isEqualTo(rooms.get(partyOf.indexOf(partyOf.get(i))));
        }
        // The 10 parties of 4 and the 10 of 3 need a room each. At worst the other 30 players are in threes.
        assertThat(countByRoom(rooms)).allMatch(players -> players <= 4).hasSizeBetween(25, 30);
        assertThat(nodes).allMatch(node -> node.metric("citadel_internal_errors_total") == 0);
    }

    private static List<TestClient> guests(List<TestServer> nodes, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> nodes.get(i % nodes.size()).guest())
                .toList();
    }

    private static TestClient ask(TestClient client, String mode, String party, int size) {
        String fields = size == 1 ? "" : ",\"party\":\"" + party + "\",\"party_size\":" + size;
        return client.send(Wire.rpc(99, "citadel.match", "{\"mode\":\"" + mode + "\"" + fields + "}"));
    }

    private static long roomOf(TestClient client) {
        long room = client.expect(Kinds.JOINED).id();
        assertThat(client.expect(Kinds.RPC_REPLY).textFrom(9)).startsWith("{\"id\":" + room + ",");
        return room;
    }

    private static Collection<Long> countByRoom(List<Long> rooms) {
        return rooms.stream()
                .collect(Collectors.groupingBy(room -> room, Collectors.counting()))
                .values();
    }
}
