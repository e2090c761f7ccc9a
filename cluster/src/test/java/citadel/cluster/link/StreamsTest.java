package citadel.cluster.link;

import static citadel.cluster.link.LinkStream.MAX_MESSAGE_BYTES;
import static citadel.cluster.link.LinkStream.WINDOW_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.cluster.link.StreamEnd.Cause;
import citadel.cluster.link.TestNode.End;
import citadel.cluster.link.TestNode.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Streams between two ports on real sockets. */
class StreamsTest {
    private static TestNode here;
    private static TestNode there;

    private End near;
    private End far;

    @BeforeAll
    static void start() throws IOException {
        here = new TestNode();
        there = new TestNode();
    }

    @AfterAll
    static void stop() {
        here.close();
        there.close();
    }

    @BeforeEach
    void open() throws InterruptedException {
        near = here.open(there);
        far = there.accept();
    }

    @Test
    void messagesOfEverySizeArriveInOrderOnManyStreamsInBothDirections() throws Exception {
        int[] sizes = {0, 1, 40, 8191, 8192, 8193, 16_384, 70_000, WINDOW_BYTES, WINDOW_BYTES + 1, 400_000};
        Random random = new Random(1);
        Map<End, End> receivers = new LinkedHashMap<>();
        Map<End, List<Message>> sent = new HashMap<>();
        for (int i = 0; i < 4; i++) {
            End opened = here.open(there);
            End accepted = there.accept();
            receivers.put(opened, accepted);
            receivers.put(accepted, opened);
        }
        for (End sender : receivers.keySet()) {
            sent.put(sender, new ArrayList<>());
            for (int i = 0; i < 60; i++) {
                byte[] body = new byte[sizes[random.nextInt(i % 4 == 0 ? sizes.length : 6)]];
                random.nextBytes(body);
                sent.get(sender).add(new Message(random.nextInt(256), body));
            }
        }
        sent.forEach((sender, messages) -> new Thread(() -> messages.forEach(
                        message -> sender.stream.send(message.type(), message.body(), Delivery.RELIABLE)))
                .start());

        for (End sender : receivers.keySet()) {
            for (Message expected : sent.get(sender)) {
                Message got = receivers.get(sender).next();
                assertThat(got.type()).isEqualTo(expected.type());
                assertThat(Arrays.mismatch(got.body(), expected.body())).isEqualTo(-1);
            }
        }
        assertThat(far.stream.peer().fingerprint()).isEqualTo(here.port.fingerprint());
        await().until(() -> here.meter("connections") == 1);
    }

    @Test
    void theLargestMessageLetsAnotherStreamPassAndALargerOneEndsItsStream() throws Exception {
        End other = here.open(there);
        End otherFar = there.accept();
        CompletableFuture<Integer> arrivedBefore = new CompletableFuture<>();
        there.port.serve("order", stream -> {
            arrivedBefore.complete(far.messages.size());
            return new End(stream);
        });
        // From the event loop, so that all are queued before any is written.
        near.stream.onItsThread(() -> {
            near.send(new byte[MAX_MESSAGE_BYTES]);
            other.send(new byte[WINDOW_BYTES + 1]);
            here.open(there.asPeer(), "order");
        });

        assertThat(arrivedBefore.get(30, TimeUnit.SECONDS)).isZero();
        assertThat(otherFar.next().body().length).isEqualTo(WINDOW_BYTES + 1);
        assertThat(far.next().body().length).isEqualTo((10 << 20));
        near.send(new byte[MAX_MESSAGE_BYTES + 1]);
        assertThat(far.end()).isEqualTo(new StreamEnd(Cause.OVERFLOW, "a message is larger than 10 MiB"));
    }

    @Test
    void aStreamThatIsNotReadStopsAtItsWindowBesideOneThatIs() throws Exception {
        far.consumes = false;
        for (int i = 0; i < 1000; i++) {
            near.send(ByteBuffer.allocate(992).putInt(i).array());
        }
        await().until(() -> far.messages.size() >= 256);
        passTraffic();

        assertThat(far.messages).hasSize(256);
        assertThat(near.stream.isFull()).isTrue();
        near.spaces.drainPermits();
        far.consumes = true;
        far.stream.consumed();
        for (int i = 0; i < 1000; i++) {
            assertThat(ByteBuffer.wrap(far.next().body()).getInt()).isEqualTo(i);
        }
        assertThat(near.spaces.availablePermits()).isEqualTo(1);
    }

    @Test
    void aStreamThatIsBehindSkipsWhatItMayAndKeepsTheOrder() throws Exception {
        stall(near, far);
        List<Integer> expected = new ArrayList<>();
        for (int i = 0; i < 3 * 1100; i++) {
            Delivery delivery = List.of(Delivery.values()).get(i % 3);
            near.stream.send(0, ByteBuffer.allocate(4).putInt(i).array(), delivery);
            if (delivery == Delivery.RELIABLE
                    || (delivery == Delivery.SKIPPABLE ? i / 3 >= 1100 - 1024 : i / 3 == 1099)) {
                expected.add(i);
            }
        }
        near.stream.close("done");
        far.consumes = true;
        far.stream.consumed();

        assertThat(far.end()).isEqualTo(new StreamEnd(Cause.CLOSED, "done"));
        assertThat(near.end()).isEqualTo(far.end());
        assertThat(far.messages.stream()
                        .map(message -> ByteBuffer.wrap(message.body()).getInt())
                        .toList())
                .isEqualTo(expected);
    }

    @Test
    void overflowEndsOnlyTheStreamAtFault() throws Exception {
        stall(near, far);
        byte[] mebibyte = new byte[1 << 20];
        for (int i = 0; i < 23; i++) {
            near.send(mebibyte);
        }
        passTraffic();
        assertThat(near.hasEnded()).isFalse();
        near.send(mebibyte);

        assertThat(near.end().cause()).isEqualTo(Cause.OVERFLOW);
        assertThat(far.end()).isEqualTo(near.end());
        passTraffic();
    }

    @Test
    void whenMemoryIsShortTheStreamThatHoldsMostEndsAndABroadcastCountsOnce() throws Exception {
        try (TestNode small = new TestNode(LinkOptions.of(TestNode.ANY_PORT, TestNode.LONG, 2 << 20))) {
            List<End> ends = new ArrayList<>();
            byte[] broadcast = new byte[1 << 20];
            for (int i = 0; i < 4; i++) {
                ends.add(small.open(there));
                stall(ends.get(i), there.accept());
                ends.get(i).send(broadcast);
            }
            ends.get(2).send(new byte[2 << 20]);

            assertThat(ends.get(2).end().cause()).isEqualTo(Cause.OVERFLOW);
            assertThat(small.meter("overflows")).isEqualTo(1);
            assertThat(small.meter("streams")).isEqualTo(3);
            assertThat(small.meter("buffer.bytes")).isBetween(1.0 * (1 << 20), 1.01 * (1 << 20));
        }
    }

    @Test
    void whatAHandlerHasNotConsumedCountsAgainstItsNodesMemory() throws Exception {
        try (TestNode small = new TestNode(LinkOptions.of(TestNode.ANY_PORT, TestNode.LONG, 1 << 20))) {
            End modest = here.open(small);
            stall(modest, small.accept());
            End greedy = here.open(small);
            small.accept().consumes = false;
            greedy.send(new byte[1 << 20]);

            assertThat(greedy.end().cause()).isEqualTo(Cause.OVERFLOW);
            assertThat(small.meter("streams")).isEqualTo(1);
        }
    }

    @Test
    void twoEndsThatCloseAtOnceWithNoCreditBothEnd() throws Exception {
        stall(near, far);
        stall(far, near);
        near.send(new byte[1]);
        far.send(new byte[1]);
        near.stream.close("near");
        far.stream.close("far");

        assertThat(near.end().cause()).isEqualTo(Cause.CLOSED);
        assertThat(far.end().cause()).isEqualTo(Cause.CLOSED);
    }

    @Test
    void anUnknownServiceOrAHandlerThatThrowsFailsOneStream() throws Exception {
        there.port.serve("broken", stream -> {
            throw new IllegalStateException("thrown by a test");
        });

        assertThat(here.open(there.asPeer(), "none").end())
                .isEqualTo(new StreamEnd(Cause.FAILED, "the node has no service none"));
        assertThat(here.open(there.asPeer(), "broken").end()).isEqualTo(new StreamEnd(Cause.FAILED, "internal error"));
        near.send(new byte[3]);
        assertThat(far.next().body()).hasSize(3);
    }

    @Test
    void thousandsOfStreamsOpenAtOnceAndEndInMidFlowWithoutHarmToTheConnection() throws Exception {
        List<End> ends = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            ends.add(here.open(there.asPeer(), TestNode.SERVICE));
        }
        for (End end : ends) {
            End accepted = there.accept();
            end.send(new byte[100]);
            accepted.stream.close("fertig, schön");
        }
        for (End end : ends) {
            assertThat(end.end()).isEqualTo(new StreamEnd(Cause.CLOSED, "fertig, schön"));
        }
        passTraffic();
        assertThat(here.meter("failures") + there.meter("failures")).isZero();
    }

    @Test
    void aStreamThatEndsInsideALargeMessageLetsTheNextOneThrough() throws Exception {
        End other = here.open(there);
        End otherFar = there.accept();
        near.stream.onItsThread(() -> {
            near.send(new byte[MAX_MESSAGE_BYTES]);
            other.send(new byte[MAX_MESSAGE_BYTES]);
            near.stream.onItsThread(() -> far.stream.close("x".repeat(5000)));
        });
        assertThat(near.end().reason()).isEqualTo("x".repeat(8192 / 3));
        assertThat(otherFar.next().body().length).isEqualTo(MAX_MESSAGE_BYTES);
    }

    /** Spends the sender's credit. */
    static void stall(End sender, End receiver) throws InterruptedException {
        receiver.consumes = false;
        sender.send(new byte[WINDOW_BYTES]);
        receiver.next();
    }

    /** Sends several windows' worth through another stream of the same connection. */
    private static void passTraffic() throws InterruptedException {
        End sender = here.open(there);
        End receiver = there.accept();
        for (int i = 0; i < 100; i++) {
            sender.send(new byte[8000]);
        }
        for (int i = 0; i < 100; i++) {
            assertThat(receiver.next().body().length).isEqualTo(8000);
        }
    }
}
