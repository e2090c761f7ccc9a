package citadel.cluster.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.logic.StoreBackend;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.BlockedThread;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.session.ResumeForwarder;
import citadel.server.extension.ClusterJson;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.NodeRpc;
import citadel.system.Resumer;
import citadel.system.TestServer;
import citadel.testing.RawClient;
import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two servers that share nothing but a link. A client logs in at one, and resumes at the other. */
class ResumeTunnelsTest {
    private static final String SCRIPT = """
            citadel.on_leave(function(ctx) print("leave " .. ctx.sender) end)
            citadel.on_rpc("me", function(ctx)
              ctx.data.calls = (ctx.data.calls or 0) + 1
              return ("%d in %d, call %d"):format(ctx.sender, ctx.room_id, ctx.data.calls)
            end)
            citadel.on_message(100, function(ctx, body) citadel.broadcast(100, body) end)
            citadel.on_message(101, function(ctx, body) citadel.send(ctx.sender, 101, body, true) end)
            citadel.on_message(102, function(ctx, body) citadel.send(ctx.sender, 102, body) end)
            citadel.on_message(103, function(ctx, body) print(#body) end)
            """;

    @RegisterExtension
    final TestServer home = new TestServer().script(SCRIPT);

    @RegisterExtension
    final TestServer other = new TestServer().set("limits.bytes_per_second", 1 << 30);

    private LinkedNode homeNode;
    private LinkedNode otherNode;
    private TestClient player;
    private String token;

    @BeforeEach
    void play() throws IOException {
        homeNode = new LinkedNode(home);
        otherNode = new LinkedNode(other);
        homeNode.listed.add(otherNode.asPeer());
        otherNode.listed.add(homeNode.asPeer());
        player = home.guest();
        player.enter("a");
        token = Resumer.optIn(player);
    }

    @AfterEach
    void unlink() {
        homeNode.port.close();
        otherNode.port.close();
    }

    @Test
    void aClientGoesOnThroughAnotherNodeAndThenAtHomeAgain() {
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 1");
        TestClient mate = home.guest();
        mate.enter("a");
        player.close();
        mate.send(Wire.frame(100, "in the gap")).rpc("me", "");

        TestClient moved = resume(other, player);
        assertThat(moved.expect(100).text()).isEqualTo("in the gap");
        assertThat(moved.rpc("me", "")).isEqualTo("1 in 1, call 2");
        assertThat(moved.send(Wire.frame(101, "unreliable")).expect(101).text()).isEqualTo("unreliable");
        String large = "x".repeat(60_000);
        assertThat(moved.send(Wire.frame(102, large)).expect(102).text().equals(large))
                .isTrue();

        TestClient back = resume(home, moved);
        assertThat(moved.awaitClose()).isEqualTo("4001 resumed on another connection");
        assertThat(back.rpc("me", "")).isEqualTo("1 in 1, call 3");
        assertThat(home.printed()).isEmpty();
        await().until(() -> homeNode.meter("streams") + otherNode.meter("streams") == 0);
    }

    @Test
    void framesArriveOnceAndInOrderThroughDropsAtEitherNode() {
        Random random = new Random(7);
        int sent = 0;
        int echoed = 0;
        for (int round = 0; round < 15; round++) {
            for (int i = random.nextInt(20); i > 0; i--) {
                player.send(Wire.frame(102, String.valueOf(sent++)));
            }
            for (int i = random.nextInt(sent - echoed + 1); i > 0; i--) {
                assertThat(player.expect(102).text()).isEqualTo(String.valueOf(echoed++));
            }
            player.close();
            player = player.successorAt((random.nextInt(3) == 0 ? home : other).webSocketUri())
                    .send(Resumer.request(1 + echoed, token));
            Received answer = player.expect(Resumer.RESUME);
            token = answer.textFrom(9);
            // The login, the create and the RPC came first.
            for (long lost = Long.parseLong(answer.hex().substring(2, 18), 16) - 3; lost < sent; lost++) {
                player.send(Wire.frame(102, String.valueOf(lost)));
            }
        }
        while (echoed < sent) {
            assertThat(player.expect(102).text()).isEqualTo(String.valueOf(echoed++));
        }
        assertThat(player.rpc("me", "")).isEqualTo("1 in 1, call 1");
    }

    @Test
    void closeCodesKeepOrEndTheSessionAsTheyDoAtHome() {
        TestClient moved = resume(other, player);
        moved.socket().sendClose(4000, "").join();
        await().until(() -> home.metric("citadel_suspended_sessions") == 1);

        resume(other, player).socket().sendClose(1000, "").join();
        await().until(() -> home.printed().contains("leave 1"));
        assertThat(Resumer.failure(other, 1, token)).isEqualTo("01 4001");

        player = home.guest();
        token = Resumer.optIn(player);
        assertThat(Resumer.failure(other, 99, token)).isEqualTo("02 4001");

        player = home.guest();
        token = Resumer.optIn(player);
        moved = resume(other, player);
        home.stop();
        assertThat(moved.awaitClose()).startsWith("1001");
    }

    @Test
    void aTokenOfANodeThatIsGoneOrNeverWasGetsStatusOne() {
        assertThat(Resumer.failure(other, 1, "A".repeat(32))).isEqualTo("01 4001");
        assertThat(Resumer.failure(other, 1, "?".repeat(32))).isEqualTo("01 4001");
        TestClient moved = resume(other, player);
        homeNode.port.close();

        assertThat(moved.awaitClose()).isEqualTo("1012 lost the node that has the session");
        assertThat(Resumer.failure(other, 1, token)).isEqualTo("01 4001");
        assertThat(other.refusals("resume_token")).isEqualTo(3);
        assertThat(resume(home, player).rpc("me", ""))
                .as("only the link had gone")
                .isEqualTo("1 in 1, call 1");
    }

    @Test
    void aClientIsNotReadWhileItsSessionsNodeTakesNothing() throws Exception {
        CompletableFuture<Boolean> pause = new CompletableFuture<>();
        homeNode.port.serve(ResumeTunnels.SERVICE, stream -> {
            TunnelExit exit = new TunnelExit(stream, home.rooms());
            return new StreamHandler() {
                @Override
                public boolean onMessage(int type, byte[] body) {
                    return (type == ResumeTunnels.REQUEST || pause.join()) && exit.onMessage(type, body);
                }

                @Override
                public void onEnd(StreamEnd end) {
                    exit.onEnd(end);
                }
            };
        });
        int count = 400;
        try (RawClient client = new RawClient(other.webSocketAddress())) {
            client.send(RawClient.BINARY, Resumer.request(1, token));
            assertThat(client.next().hex()).startsWith("00");
            byte[] message = RawClient.encode(0x82, Wire.frame(103, "x".repeat(10_000)));
            FutureTask<Boolean> flood = new FutureTask<>(() -> {
                for (int i = 0; i < count; i++) {
                    client.write(message);
                }
                return true;
            });
            new Thread(flood).start();
            await().until(() -> otherNode.meter("buffer.bytes") > LinkStream.WINDOW_BYTES / 2.0);
            await().during(Duration.ofMillis(200))
                    .until(() -> otherNode.meter("buffer.bytes") < 2 * LinkStream.WINDOW_BYTES);
            pause.complete(true);

            flood.get();
            await().until(() -> home.printed().size() == count);
        } finally {
            pause.complete(true);
        }
    }

    @Test
    void framesThatARoomHasNotReadCountAgainstItsNodesMemory() throws Exception {
        TestClient moved = resume(other, player);
        // Too few to fill the inbox, so no credit is held back.
        int frames = 5;
        BlockedThread stall = BlockedThread.ofRoom(home.rooms(), 1);
        try (stall) {
            for (int i = 0; i < frames; i++) {
                moved.send(Wire.frame(103, "x".repeat(30_000)));
            }
            await().until(() -> homeNode.meter("buffer.bytes") >= frames * 30_000);
        }
        await().until(() -> home.printed().size() == frames);
    }

    private TestClient resume(TestServer server, TestClient old) {
        TestClient client = old.successorAt(server.webSocketUri()).send(Resumer.request(old.lastNumber(), token));
        Received answer = client.expect(Resumer.RESUME);
        assertThat(answer.hex()).startsWith("00");
        token = answer.textFrom(9);
        return client;
    }

    /** Links on loopback for a server that has no Redis. The test lists their peers. */
    private static final class LinkedNode implements Peers, ClusterMember, Topology {
        final Metrics metrics = new Metrics();
        final List<Peer> listed = new CopyOnWriteArrayList<>();
        final Links port;
        private final AtomicLong lastId = new AtomicLong();

        LinkedNode(TestServer server) throws IOException {
            InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            port = new Links(LinkOptions.of(anyPort, Duration.ofSeconds(60), 1 << 30), metrics);
            server.fakeCluster((settings, maps, serverMetrics) -> this).start();
        }

        @Override
        public Topology topology() {
            return this;
        }

        @Override
        public long nextParticipantId() {
            return lastId.incrementAndGet();
        }

        @Override
        public ResumeForwarder resumeForwarder() {
            return new ResumeTunnels(port);
        }

        @Override
        public void serve(RoomManager rooms) {
            ResumeTunnels.serve(port, rooms);
            port.start(this);
        }

        @Override
        public StoreBackend store() {
            return null;
        }

        @Override
        public boolean holdsLease() {
            return true;
        }

        @Override
        public String describe() {
            return "a node without Redis";
        }

        @Override
        public ClusterJson status() {
            throw new AssertionError("there is no console to ask");
        }

        @Override
        public NodeRpc rpc() {
            throw new AssertionError("there is no console to ask");
        }

        @Override
        public Duration drain() {
            return Duration.ZERO;
        }

        @Override
        public void close() {}

        Peer asPeer() {
            return new Peer("node", port.address(), port.fingerprint());
        }

        double meter(String gauge) {
            return metrics.registry().get("citadel.link." + gauge).gauge().value();
        }

        @Override
        public Collection<Peer> known() {
            return listed;
        }

        @Override
        public CompletionStage<?> refresh() {
            return CompletableFuture.completedFuture(true);
        }
    }
}
