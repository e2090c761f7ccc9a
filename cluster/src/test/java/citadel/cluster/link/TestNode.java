package citadel.cluster.link;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.metrics.Metrics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A link port on loopback, with its own list of peers and a service that hands its streams to the test. */
final class TestNode implements Peers, AutoCloseable {
    static final String SERVICE = "test";
    static final Duration LONG = Duration.ofSeconds(60);
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    final Metrics metrics = new Metrics();
    final Links port;
    final List<Peer> listed = new CopyOnWriteArrayList<>();
    /** Those that the next refresh finds. */
    final List<Peer> unread = new CopyOnWriteArrayList<>();

    final AtomicInteger refreshes = new AtomicInteger();
    final BlockingQueue<End> accepted = new LinkedBlockingQueue<>();

    @SuppressWarnings("ArrayRecordComponent") // Never compared whole.
    record Message(int type, byte[] body) {}

    /** One end of a stream, which keeps what it hears. */
    static final class End implements StreamHandler {
        final LinkStream stream;
        final BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
        final Semaphore spaces = new Semaphore(0);
        volatile boolean consumes = true;
        private final CompletableFuture<StreamEnd> end = new CompletableFuture<>();

        End(LinkStream stream) {
            this.stream = stream;
        }

        @Override
        public boolean onMessage(int type, byte[] body) {
            boolean consumed = consumes;
            messages.add(new Message(type, body));
            return consumed;
        }

        @Override
        public void onSpace() {
            spaces.release();
        }

        @Override
        public void onEnd(StreamEnd how) {
            end.complete(how);
        }

        Message next() throws InterruptedException {
            Message message = messages.poll(30, SECONDS);
            assertThat(message).as("a message; the stream's end is %s", end).isNotNull();
            return message;
        }

        StreamEnd end() throws Exception {
            return end.get(30, SECONDS);
        }

        boolean hasEnded() {
            return end.isDone();
        }

        void send(byte[] body) {
            stream.send(0, body, Delivery.RELIABLE);
        }
    }

    TestNode() throws IOException {
        this(LinkOptions.of(ANY_PORT, LONG, 1 << 30));
    }

    TestNode(LinkOptions options) throws IOException {
        port = new Links(options, metrics);
        port.serve(SERVICE, stream -> {
            End end = new End(stream);
            accepted.add(end);
            return end;
        });
        port.start(this);
    }

    Peer asPeer() {
        return new Peer("node", port.address(), port.fingerprint());
    }

    End open(Peer peer, String service) {
        CompletableFuture<End> made = new CompletableFuture<>();
        port.open(peer, service, stream -> {
            made.complete(new End(stream));
            return made.join();
        });
        return made.join();
    }

    /** Has the other node list this one, and opens a stream to it. */
    End open(TestNode other) {
        other.listed.add(asPeer());
        return open(other.asPeer(), SERVICE);
    }

    End accept() throws InterruptedException {
        End end = accepted.poll(30, SECONDS);
        assertThat(end).as("an accepted stream").isNotNull();
        return end;
    }

    double meter(String name) {
        return metrics.registry().get("citadel.link." + name).meters().stream()
                .mapToDouble(meter -> meter.measure().iterator().next().getValue())
                .sum();
    }

    @Override
    public Collection<Peer> known() {
        return listed;
    }

    @Override
    public CompletionStage<?> refresh() {
        refreshes.incrementAndGet();
        listed.addAll(unread);
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public void close() {
        port.close();
    }
}
