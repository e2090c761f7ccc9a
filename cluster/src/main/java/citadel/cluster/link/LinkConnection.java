package citadel.cluster.link;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Stream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection between two nodes, with its streams. On the calling node it exists before its socket does, so streams
 * can be opened and sent to at once. Methods run on its event loop, unless they say otherwise.
 *
 * <p>Streams are served in passes, each of which ends with one flush. On a quiet connection a pass starts at once. A
 * busy one pauses between passes, so that many messages share a TLS record and a system call.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close changes nothing.
final class LinkConnection {
    static final int MAX_STREAMS = 100_000;

    private static final Logger LOG = LoggerFactory.getLogger(LinkConnection.class);
    private static final String STOPPED = "the node has stopped";
    private static final long PAUSE_MICROS = 1000;
    /** A pass that serves this many streams makes the connection busy. */
    private static final int BUSY_STREAMS = 2;

    final Peer peer;
    final EventLoop loop;
    final LinkContext context;
    /** Completes when the connection has ended and its socket is closed. */
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    /** Completes, with the reason, only if the connection could not be made. */
    final CompletableFuture<String> unreached = new CompletableFuture<>();

    private final Set<Http2LinkStream> streams = new HashSet<>();
    /**
     * The streams on which a message larger than the window is arriving. Only the first gets the credit to finish it,
     * which bounds the memory of incomplete messages.
     */
    private final Set<Http2LinkStream> largeMessages = new LinkedHashSet<>();

    private final AtomicInteger streamsLeft;
    private final Runnable pass = this::pass;
    private final List<Http2LinkStream> serving = new ArrayList<>();
    private @Nullable LoopTimeout silence;

    // Guarded by this. A stream is in the list once at most.
    private final List<Http2LinkStream> due = new ArrayList<>();
    private boolean passScheduled;

    private volatile @Nullable Http2Transport transport;
    private volatile @Nullable String endedBecause;

    LinkConnection(Peer peer, EventLoop loop, LinkContext context) {
        this.peer = peer;
        this.loop = loop;
        this.context = context;
        streamsLeft = new AtomicInteger(context.options().streamsPerConnection());
    }

    /** Throws if the peer has broken a rule of the protocol, which ends the connection. */
    static void require(boolean kept, String otherwise) {
        if (!kept) {
            throw new CorruptedFrameException(otherwise);
        }
    }

    /** Starts HTTP/2 at the end of the pipeline, once the handshake has succeeded. */
    void start(Channel channel, boolean isCaller) {
        if (hasEnded()) {
            channel.close();
            return;
        }
        Duration limit = context.options().silence();
        silence = new LoopTimeout(
                loop, limit, this::keepAlive, () -> lose("it was silent for " + limit.toMillis() + " ms"));
        context.meters().connections.incrementAndGet();
        channel.closeFuture().addListener(done -> closed.complete(true));
        transport = Http2Transport.install(channel, isCaller, this);
        serveDue();
    }

    Http2Transport transport() {
        return requireNonNull(transport);
    }

    /** Any thread may call this. */
    boolean hasEnded() {
        return endedBecause != null;
    }

    /** Whether the socket is full, or not yet connected. Any thread may call this. */
    boolean isBlocked() {
        Http2Transport started = transport;
        return started == null || !started.channel.isWritable();
    }

    /** Returns false if a new stream needs a new connection, as this one has ended or has used up its stream ids. */
    boolean reserveStream() {
        return !hasEnded() && streamsLeft.getAndDecrement() > 0;
    }

    /** Any thread may call this. */
    LinkStream open(String service, Function<LinkStream, StreamHandler> handler) {
        Http2LinkStream stream = new Http2LinkStream(this, service, null);
        stream.start(handler);
        if (!onEventLoop(() -> register(stream))) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, STOPPED));
        }
        return stream;
    }

    /** Takes a stream that the peer has opened. */
    Http2LinkStream accept(String service, Http2Stream accepted) {
        require(streams.size() < MAX_STREAMS, "it opened too many streams");
        Http2LinkStream stream = new Http2LinkStream(this, service, accepted);
        add(stream);
        Function<LinkStream, StreamHandler> acceptor = context.services().get(service);
        if (acceptor == null) {
            stream.abort(new StreamEnd(StreamEnd.Cause.FAILED, "the node has no service " + service));
        } else {
            stream.callHandler(() -> stream.start(acceptor));
        }
        return stream;
    }

    void forget(Http2LinkStream stream) {
        if (streams.remove(stream)) {
            context.meters().streams.decrementAndGet();
            releaseLargeMessageSlot(stream);
        }
    }

    /** Returns whether the stream has the slot. If not, it waits for its turn. */
    boolean takeLargeMessageSlot(Http2LinkStream stream) {
        largeMessages.add(stream);
        return largeMessages.iterator().next().equals(stream);
    }

    void releaseLargeMessageSlot(Http2LinkStream stream) {
        if (!largeMessages.isEmpty() && largeMessages.remove(stream) && !largeMessages.isEmpty()) {
            largeMessages.iterator().next().onLargeMessageSlot();
        }
    }

    /** Any thread may call this. Returns false if the loop has stopped. */
    boolean onEventLoop(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    /** Has the next pass serve the stream. Any thread may call this. */
    void schedule(Http2LinkStream stream) {
        synchronized (this) {
            due.add(stream);
            if (passScheduled) {
                return;
            }
            passScheduled = true;
        }
        onEventLoop(pass);
    }

    void heardFromPeer() {
        requireNonNull(silence).renew();
    }

    void fail(Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof DecoderException || cause instanceof Http2Exception)) {
            LOG.error("internal error; dropping the link with node {}", peer.name(), cause);
        }
        lose(String.valueOf(cause.getMessage()));
    }

    /** Ends a connection that has failed or could not be made. */
    void lose(String reason) {
        if (hasEnded()) {
            return;
        }
        if (transport == null) {
            context.meters().unreachable();
            unreached.complete(reason);
            end(reason);
        } else {
            context.meters().lost(peer, reason);
            end(reason);
            transport().channel.close();
        }
    }

    /** Sends what can go at once, and asks the peer to hang up. Closing here could reset the socket and lose data. */
    void shutDown() {
        if (transport != null && !hasEnded()) {
            serveDue();
            transport().goAway(STOPPED);
        }
        end(STOPPED);
    }

    void end(String reason) {
        if (hasEnded()) {
            return;
        }
        endedBecause = reason;
        if (silence == null) {
            closed.complete(true);
        } else {
            silence.cancel();
            context.meters().connections.decrementAndGet();
        }
        for (Http2LinkStream stream : List.copyOf(streams)) {
            stream.end(new StreamEnd(
                    stream.isKnownToPeer() ? StreamEnd.Cause.PEER_LOST : StreamEnd.Cause.UNREACHABLE, reason));
        }
    }

    private void keepAlive() {
        if (streamsLeft.get() < 0 && streams.isEmpty()) {
            shutDown();
        } else {
            transport().ping();
        }
    }

    private void register(Http2LinkStream stream) {
        String reason = endedBecause;
        if (reason != null) {
            stream.end(new StreamEnd(StreamEnd.Cause.UNREACHABLE, reason));
        } else if (streams.size() >= MAX_STREAMS) {
            context.meters().overflows.increment();
            stream.end(new StreamEnd(StreamEnd.Cause.OVERFLOW, "too many streams are open to that node"));
        } else {
            add(stream);
        }
    }

    private void add(Http2LinkStream stream) {
        streams.add(stream);
        context.meters().streams.incrementAndGet();
        schedule(stream);
    }

    private void pass() {
        boolean busy;
        synchronized (this) {
            busy = due.size() >= BUSY_STREAMS && transport != null && !hasEnded();
            passScheduled = busy;
        }
        serveDue();
        if (busy) {
            loop.schedule(pass, PAUSE_MICROS, TimeUnit.MICROSECONDS);
        }
    }

    private void serveDue() {
        Http2Transport started = transport;
        if (started == null) {
            return;
        }
        synchronized (this) {
            if (due.isEmpty()) {
                return;
            }
            serving.addAll(due);
            due.clear();
        }
        try {
            for (int i = 0; i < serving.size() && !hasEnded(); i++) {
                serving.get(i).serve(started);
            }
            started.channel.flush();
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(e);
        } finally {
            serving.clear();
        }
    }
}
