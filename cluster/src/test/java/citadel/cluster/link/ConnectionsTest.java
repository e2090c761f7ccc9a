package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import citadel.cluster.LoggedLines;
import citadel.cluster.link.StreamEnd.Cause;
import citadel.cluster.link.TestNode.End;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Who may link, and how a link ends. */
class ConnectionsTest {
    private static final Duration SHORT = Duration.ofMillis(200);

    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    private final List<AutoCloseable> opened = new ArrayList<>();

    @AfterEach
    void close() throws Exception {
        Collections.reverse(opened);
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void aCertificateThatIsNotListedIsRefusedUntilARefreshFindsItAndIsThenRemembered() throws Exception {
        TestNode here = node();
        TestNode there = node();

        assertThat(here.open(there.asPeer(), TestNode.SERVICE).end())
                .isEqualTo(new StreamEnd(
                        Cause.UNREACHABLE, "it refused: the caller's certificate is not that of a listed node"));
        assertThat(there.meter("refusals")).isEqualTo(1);
        assertThat(there.accepted).isEmpty();

        there.unread.add(here.asPeer());
        here.open(there.asPeer(), TestNode.SERVICE).send(new byte[1]);
        assertThat(there.accept().next().body()).hasSize(1);

        there.unread.clear();
        there.listed.clear();
        assertThat(there.port
                        .find(here.port.fingerprint().substring(0, 12))
                        .toCompletableFuture()
                        .join())
                .contains(here.asPeer());
        assertThat(there.refreshes).hasValue(2);
    }

    @Test
    void onlyTheWholeFingerprintOfTheNodeCalledOrCallingWillDo() throws Exception {
        TestNode here = node();
        TestNode there = node();
        there.listed.add(withOtherEnding(here.asPeer()));

        assertThat(here.open(withOtherEnding(there.asPeer()), TestNode.SERVICE)
                        .end()
                        .reason())
                .startsWith("another process answers at its address");
        assertThat(here.open(there.asPeer(), TestNode.SERVICE).end().reason()).endsWith("not that of a listed node");

        // Each listed peer has a warning of its own, and one that has left has none.
        InetSocketAddress address = there.port.address();
        Peer first = new Peer("first", address, "1".repeat(64));
        Peer second = new Peer("second", address, "2".repeat(64));
        here.listed.addAll(List.of(first, second));
        for (Peer peer : List.of(new Peer("left", address, "3".repeat(64)), first, first, second)) {
            here.open(peer, TestNode.SERVICE).end();
        }
        await().untilAsserted(() -> assertThat(log.warnings())
                .filteredOn(line -> line.contains("cannot link to a node"))
                .allMatch(
                        line -> line.contains("check its cluster.advertise") && line.contains(":" + address.getPort()))
                .map(line -> line.replaceFirst(".* node=(\\w+).*", "$1"))
                .containsExactlyInAnyOrder("first", "second"));
    }

    @Test
    void aStrangerOpensNoStreamEvenIfItDoesNotWaitForTheAnswer() throws Exception {
        TestNode node = node();
        RawPeer stranger = closeLater(new RawPeer(node, false));

        assertThatIOException().isThrownBy(() -> {
            stranger.send(0, 0, RawPeer.number(Links.PROTOCOL)).send(3, 1, TestNode.SERVICE.getBytes(UTF_8));
            assertThat(stranger.next()).startsWith("1 ");
            stranger.next();
        });
        assertThat(node.meter("refusals")).isEqualTo(1);
        assertThat(node.accepted).isEmpty();
    }

    @Test
    void nodesOfTwoVersionsSaySo() throws Exception {
        TestNode older = node(TestNode.LONG, TestNode.LONG, 7);
        TestNode newer = node(TestNode.LONG, TestNode.LONG, 8);

        assertThat(older.open(newer).end().reason()).contains("nodes of link protocols 7 and 8 cannot work together");
    }

    @Test
    void aPeerIsFoundByItsHostNameAndItsStopEndsItsStreamsAfterTheirLastMessages() throws Exception {
        TestNode here = node();
        TestNode there = node();
        there.listed.add(here.asPeer());
        Peer named = new Peer(
                "named",
                InetSocketAddress.createUnresolved(
                        "localhost", there.port.address().getPort()),
                there.port.fingerprint());
        End near = here.open(named, TestNode.SERVICE);
        there.accept().send(new byte[5]);
        there.close();

        assertThat(near.end()).isEqualTo(new StreamEnd(Cause.PEER_LOST, "the node has stopped"));
        assertThat(near.next().body()).hasSize(5);
        assertThat(here.meter("failures")).isZero();
        assertThat(there.open(here).end().cause()).isEqualTo(Cause.UNREACHABLE);
    }

    @Test
    void aSilentPeerIsLostButANodeThatWasItselfPausedLosesNobody() throws Exception {
        Duration silence = Duration.ofMillis(600);
        TestNode paused = node(silence, TestNode.LONG, Links.PROTOCOL);
        TestNode live = node();
        End near = paused.open(live);
        End far = live.accept();
        CompletableFuture<Boolean> pause = new CompletableFuture<>();
        near.stream.onItsThread(pause::join);

        // The pause lasts for as long as a node with more patience takes to give up on a silent peer.
        TestNode watcher = node(silence.plusMillis(200), TestNode.LONG, Links.PROTOCOL);
        closeLater(RawPeer.withStream(watcher));
        StreamEnd end = watcher.accept().end();
        double heard = paused.meter("bytes");
        pause.complete(true);

        assertThat(end).isEqualTo(new StreamEnd(Cause.PEER_LOST, "it was silent for 800 ms"));
        await("three answers to its pings").until(() -> paused.meter("bytes") >= heard + 3 * 8);
        far.send(new byte[2]);
        assertThat(near.next().body()).hasSize(2);
    }

    @Test
    void aGreetingThatNeverComesTimesOutOnEitherSide() throws Exception {
        TestNode node = node(TestNode.LONG, SHORT, Links.PROTOCOL);
        ServerSocket mute = closeLater(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        Socket idle = connect(node);
        End end = node.open(new Peer("mute", (InetSocketAddress) mute.getLocalSocketAddress(), "0".repeat(64)), "any");

        assertThat(end.end()).isEqualTo(new StreamEnd(Cause.UNREACHABLE, "no greeting came within 200 ms"));
        awaitHangUp(idle);
    }

    @Test
    void idleStrangersMakeWayForANodeAndAWordyOneIsDropped() throws Exception {
        TestNode node = node();
        for (int i = 0; i < 130; i++) {
            connect(node);
        }
        await().until(() -> node.meter("refusals") == 2);
        node().open(node);
        node.accept();
        await().until(() -> node.meter("refusals") == 3);

        // A TLS record that is never finished.
        Socket wordy = connect(node);
        wordy.getOutputStream().write(Arrays.copyOf(new byte[] {22, 3, 3, 0x40, 0}, (16 << 10) + 1));
        awaitHangUp(wordy);
    }

    @Test
    void aClosedStreamGivesUpOnAReaderThatNeverReads() throws Exception {
        TestNode here = node(Duration.ofMillis(400), TestNode.LONG, Links.PROTOCOL);
        TestNode there = node();
        End near = here.open(there);
        StreamsTest.stall(near, there.accept());
        near.send(new byte[1]);
        near.stream.close("done");

        assertThat(near.end())
                .isEqualTo(new StreamEnd(Cause.OVERFLOW, "the other node did not read the last messages"));
    }

    @Test
    void aPeerThatBreaksARuleLosesItsConnection() throws Exception {
        TestNode node = node();
        RawPeer greedy = closeLater(RawPeer.withStream(node));
        End unread = node.accept();
        unread.consumes = false;
        for (int i = 0; i < 33; i++) {
            greedy.send(4, 1, new byte[8192 - 32]);
        }
        assertThat(unread.end()).isEqualTo(new StreamEnd(Cause.PEER_LOST, "it sent a message with no credit"));
        assertThat(unread.messages).hasSize(32);

        closeLater(RawPeer.withStream(node)).send(5, 1, RawPeer.number((10 << 20) + 1));
        assertThat(node.accept().end().reason()).isEqualTo("a message has a bad length");

        closeLater(RawPeer.withStream(node))
                .send(5, 1, RawPeer.number(1 << 20))
                .send(3, 2, TestNode.SERVICE.getBytes(UTF_8))
                .send(5, 2, RawPeer.number(1 << 20));
        assertThat(node.accept().end().reason()).isEqualTo("it sent two large messages at once");
    }

    private static Peer withOtherEnding(Peer peer) {
        return new Peer(peer.name(), peer.address(), peer.fingerprint().substring(0, 32) + "0".repeat(32));
    }

    private static void awaitHangUp(Socket socket) throws IOException {
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException reset) {
            // A hang-up too. A timeout is not of this class, and fails the test.
        }
    }

    private Socket connect(TestNode node) throws IOException {
        Socket socket = closeLater(
                new Socket(node.port.address().getAddress(), node.port.address().getPort()));
        socket.setSoTimeout(30_000);
        return socket;
    }

    private TestNode node() throws IOException {
        return closeLater(new TestNode());
    }

    private TestNode node(Duration silence, Duration handshake, int protocol) throws IOException {
        return closeLater(new TestNode(new LinkOptions(TestNode.ANY_PORT, silence, handshake, 1 << 30, protocol)));
    }

    private <T extends AutoCloseable> T closeLater(T resource) {
        opened.add(resource);
        return resource;
    }
}
