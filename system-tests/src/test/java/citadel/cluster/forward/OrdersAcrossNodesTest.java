package citadel.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.Resumer;
import citadel.system.TestCluster;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kicks, transfers, disconnects and drops of forwarded players, on three nodes and a real Redis. */
@Integration
class OrdersAcrossNodesTest {
    private static final String SCRIPT = """
            here = "lobby"
            local function say(ctx, text) print(here .. ": " .. (ctx.data.name or "?") .. " " .. text) end
            local function run(ctx, code) return assert(load("local ctx, me = ... " .. code))(ctx, ctx.sender) end
            citadel.on_rpc("lua", function(ctx, code)
              local result, why = run(ctx, code)
              return why or tostring(result)
            end)
            citadel.on_message(100, function(ctx) citadel.send(ctx.sender, 100, here) end)
            citadel.on_message(101, run)
            citadel.on_room_create(function(ctx, name) return {map = name:match("[^:]*"), max_players = 2} end)
            citadel.on_match_created(function(match) here = match.name end)
            citadel.on_room_join(function(ctx) ctx.data.chosen = ctx.transferred return true end)
            citadel.on_match_leave(function(match, ctx) say(ctx, ctx.cause .. " " .. (ctx.reason or "-")) end)
            citadel.on_leave(function(ctx) say(ctx, "logout") end)
            citadel.on_drop(function(ctx) say(ctx, "drop") end)
            citadel.on_resume(function(ctx) say(ctx, "resume") end)
            """;

    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared().lease(4000);

    @BeforeAll
    static void start() {
        CLUSTER.start(3, (index, node) -> {
            Nodes.setUp(index, node);
            node.script(SCRIPT);
        });
    }

    @Test
    void aKickSendsTheRestOfAFloodBackToTheClientsOwnLobby() {
        TestClient client = guest("ann", "m1:kick");

        client.send(Wire.frame(101, "citadel.kick(me, 'idle')"));
        client.send(IntStream.range(0, 100).mapToObj(i -> Wire.frame(100, "")).toArray(byte[][]::new));

        assertThat(client.expect(Kinds.NOTICE).hex()).isEqualTo("01000469646c65");
        client.expect(Kinds.LEAVE);
        for (int i = 0; i < 100; i++) {
            assertThat(client.expect(100).text()).isEqualTo("lobby");
        }
        awaitSaid(1, "ann", "m1:kick: ann kicked idle");
    }

    @Test
    void aPlayerIsTransferredFromNodeToNodeWithItsDataAndGetsEachReply() {
        List<String> rooms = List.of("m1:hop", "m2:hop", "m0:hop", "m1:last");
        for (String room : rooms) {
            guest("keeper", room).rpc("lua", "citadel.set_room{open = false}");
        }
        TestClient client = guest("bob", "m2:start");
        assertThat(client.rpc("lua", "return citadel.transfer(me, 'm1:none')")).isEqualTo("no such room");

        for (String room : rooms) {
            String code = "ctx.data.hops = (ctx.data.hops or 0) + 1 return citadel.transfer(me, '" + room + "')";
            assertThat(client.send(Wire.rpc(99, "lua", code))
                            .expect(Kinds.NOTICE)
                            .hex())
                    .isEqualTo("030000");
            client.expect(Kinds.JOINED);
            assertThat(client.expect(Kinds.RPC_REPLY).textFrom(9)).isEqualTo("true");
            assertThat(client.rpc("lua", "return ctx.data.chosen and here")).isEqualTo(room);
        }

        assertThat(client.rpc("lua", "return ctx.data.hops")).isEqualTo("4");
        awaitSaid(2, "bob", "m2:start: bob transferred -", "m2:hop: bob transferred -");
    }

    @Test
    void aJoinHookPassesATransferredPlayerOn() {
        guest("keeper", "m2:end");
        guest("keeper", "m1:hub")
                .rpc("lua", "citadel.on_match_join(function(match, ctx) citadel.transfer(ctx.sender, 'm2:end') end)");
        TestClient client = guest("fay", "m0:first");

        client.send(Wire.frame(101, "citadel.transfer(me, 'm1:hub')"));

        awaitSaid(1, "fay", "m1:hub: fay transferred -");
        List.of(Kinds.NOTICE, Kinds.JOINED, Kinds.NOTICE, Kinds.JOINED).forEach(client::expect);
        assertThat(client.rpc("lua", "return here")).isEqualTo("m2:end");
    }

    @Test
    void aRoomDisconnectsAForwardedPlayerWhoseDataReachesItsOwnLobby() {
        TestClient client = guest("not yet named", "m1:out");
        String token = Resumer.optIn(client);

        client.send(Wire.frame(101, "ctx.data.name = 'cy' citadel.disconnect(me, ('x'):rep(200))"));

        assertThat(client.expect(Kinds.NOTICE).textFrom(3)).isEqualTo("x".repeat(200));
        assertThat(client.awaitClose()).startsWith("1001").contains("x".repeat(100));
        awaitSaid(1, "cy", "m1:out: cy disconnected " + "x".repeat(200));
        awaitSaid(0, "cy", "lobby: cy logout");
        assertThat(Resumer.failure(CLUSTER.node(2), client.lastNumber(), token))
                .isEqualTo("0300c8" + "78".repeat(200) + " 4001");
    }

    @Test
    void aClosedRoomTellsItsForwardedPlayersWhy() {
        TestClient client = guest("dee", "m1:close");

        client.send(Wire.frame(101, "citadel.close_room('won')"));

        assertThat(client.expect(Kinds.NOTICE).hex()).isEqualTo("020003776f6e");
        client.expect(Kinds.ROOM_CLOSED);
    }

    @Test
    void aDroppedPlayerIsTransferredAndResumesInItsNewRoom() {
        guest("keeper", "m2:drop");
        TestClient host = guest("host", "m1:drop");
        TestClient client = guest("eve", "m1:drop");
        String id = client.rpc("lua", "return me");
        String token = Resumer.optIn(client);

        client.socket().abort();
        awaitSaid(1, "eve", "m1:drop: eve drop");
        assertThat(host.rpc("lua", "return citadel.transfer(" + id + ", 'm2:drop')"))
                .isEqualTo("true");
        Resumer.resume(client, token);

        client.expect(Kinds.NOTICE);
        client.expect(Kinds.JOINED);
        awaitSaid(2, "eve", "m2:drop: eve drop", "m2:drop: eve resume");
    }

    /** A client of the first node. */
    private static TestClient guest(String name, String room) {
        TestClient client = CLUSTER.node(0).guest();
        client.rpc("lua", "ctx.data.name = '" + name + "'");
        client.enter(room);
        return client;
    }

    private static void awaitSaid(int node, String name, String... lines) {
        await().untilAsserted(() -> assertThat(CLUSTER.node(node).printed())
                .filteredOn(line -> line.contains(": " + name + " "))
                .containsExactly(lines));
    }
}
