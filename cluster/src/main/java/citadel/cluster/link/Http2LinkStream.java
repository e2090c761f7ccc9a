package citadel.cluster.link;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.Http2RemoteFlowController;
import io.netty.handler.codec.http2.Http2Stream;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A link stream carried by one HTTP/2 stream. All but the {@link LinkStream} methods run on the event loop.
 *
 * <p>To send, it hands itself to Netty's flow controller as one frame, as large as all that waits. The controller calls
 * {@link #write} when the window, the socket and the other streams leave room, and only then are messages taken from
 * the queue.
 */
final class Http2LinkStream implements LinkStream, Http2RemoteFlowController.FlowControlled {
    private static final Logger LOG = LoggerFactory.getLogger(Http2LinkStream.class);

    private final LinkConnection connection;
    private final String service;
    private final SendQueue queue;
    private final MessageReader reader = new MessageReader();
    private final UnreadMessages unread;
    /** Null before the start and after the end. */
    private @Nullable StreamHandler handler;
    /** Null until the peer knows of the stream. */
    private @Nullable Http2Stream stream;

    private @Nullable LoopTimeout linger;
    /** The bytes that the flow controller still expects. */
    private int announcedBytes;
    /** Whether the handler has a message that it has not consumed. */
    private boolean holdsBack;

    private boolean ended;
    private volatile boolean outOfCredit;

    Http2LinkStream(LinkConnection connection, String service, @Nullable Http2Stream accepted) {
        this.connection = connection;
        this.service = service;
        stream = accepted;
        queue = new SendQueue(connection.context, () -> connection.schedule(this));
        unread = new UnreadMessages(connection.context.budget(), queue, connection::onEventLoop);
    }

    @Override
    public Peer peer() {
        return connection.peer;
    }

    @Override
    public void send(int type, byte[] body, Delivery delivery) {
        queue.add(type, body, delivery, outOfCredit || connection.isBlocked());
    }

    @Override
    public boolean isFull() {
        return queue.isFull();
    }

    @Override
    public void consumed() {
        // Never at once, because it must follow the return of an onMessage that is under way.
        connection.onEventLoop(() -> {
            setHoldsBack(false);
            if (returnCredit()) {
                queue.wake();
            }
        });
    }

    @Override
    public void onItsThread(Runnable task) {
        connection.onEventLoop(task);
    }

    @Override
    public void close(String reason) {
        queue.close(reason);
    }

    /** Makes the handler. Called before the event loop has the stream, or on the loop. */
    void start(Function<LinkStream, StreamHandler> source) {
        handler = source.apply(this);
        unread.watch(handler);
        connection.context.budget().add(queue);
    }

    boolean isKnownToPeer() {
        return stream != null;
    }

    /** Does what is due: opens the HTTP/2 stream, announces the messages that wait, or sends the end. */
    void serve(Http2Transport transport) {
        if (queue.beginService() && handler != null) {
            callHandler(handler::onSpace);
        }
        if (stream == null) {
            stream = transport.open(service, this);
        }
        StreamEnd ending = queue.ending();
        if (ending != null && queue.isFinished()) {
            transport.finish(stream, ending);
            end(ending);
            return;
        }
        if (ending != null && linger == null) {
            Duration limit = connection.context.options().linger();
            linger = new LoopTimeout(
                    connection.loop, limit, () -> queue.overflow("the other node did not read the last messages"));
            // Otherwise two ends that close at once could each wait for the other's credit.
            setHoldsBack(false);
        }
        returnCredit();
        if (announcedBytes == 0) {
            announcedBytes = (int) queue.heldBytes();
            if (announcedBytes > 0) {
                transport.encoder().flowController().addFlowControlled(stream, this);
            }
        }
    }

    void onData(ByteBuf data) {
        while (data.isReadable() && !ended) {
            byte[] body = reader.read(data);
            if (body != null) {
                connection.releaseLargeMessageSlot(this);
                deliver(body);
            }
            returnCredit();
        }
    }

    void onCredit() {
        outOfCredit = false;
    }

    /** Tells a stream that waited for it that it now has the connection's slot for a large message. */
    void onLargeMessageSlot() {
        queue.wake();
    }

    @Override
    public int size() {
        return announcedBytes;
    }

    @Override
    public void write(ChannelHandlerContext context, int allowedBytes) {
        Http2Transport transport = connection.transport();
        Http2Stream open = requireNonNull(stream);
        int written = transport.batch.add(open.id(), queue, allowedBytes, context);
        outOfCredit = transport.encoder().flowController().windowSize(open) <= written;
        announcedBytes -= written;
        if (written == 0 || queue.heldBytes() == 0) {
            // The announcement was an upper bound, and messages may have been skipped since.
            transport.refund(open, announcedBytes);
            announcedBytes = 0;
        } else if (announcedBytes == 0) {
            queue.wake();
        }
    }

    @Override
    public void writeComplete() {}

    @Override
    public boolean merge(ChannelHandlerContext context, Http2RemoteFlowController.FlowControlled next) {
        return false;
    }

    /** Netty also calls this for what was still announced when the stream ended, which is no failure. */
    @Override
    public void error(ChannelHandlerContext context, Throwable cause) {
        if (!queue.isFinished()) {
            connection.fail(cause);
        }
    }

    void abort(StreamEnd end) {
        queue.abort(end);
    }

    void callHandler(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** Frees the stream and tells its handler, once. The peer is told when the stream is next served. */
    void end(StreamEnd end) {
        if (ended) {
            return;
        }
        ended = true;
        queue.abort(end);
        reader.discard();
        connection.forget(this);
        connection.context.budget().release(queue);
        connection.context.budget().release(unread);
        if (linger != null) {
            linger.cancel();
        }
        StreamHandler last = handler;
        handler = null;
        if (last != null) {
            callHandler(() -> last.onEnd(end));
        }
    }

    private void deliver(byte[] body) {
        try {
            setHoldsBack(handler != null && queue.ending() == null && !handler.onMessage(reader.type(), body));
            unread.add(body, holdsBack);
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private void setHoldsBack(boolean holds) {
        holdsBack = holds;
        if (!holds) {
            unread.clear();
        }
    }

    /** Returns whether a window update now waits to be flushed. */
    private boolean returnCredit() {
        if (holdsBack || ended || stream == null) {
            return false;
        }
        int credit = reader.takeCredit(!reader.isInsideLargeMessage() || connection.takeLargeMessageSlot(this));
        return credit > 0 && connection.transport().returnCredit(stream, credit);
    }

    private void fail(RuntimeException fault) {
        LOG.error("internal error; ending a stream with node {}", connection.peer.name(), fault);
        queue.abort(new StreamEnd(StreamEnd.Cause.FAILED, "internal error"));
    }
}
