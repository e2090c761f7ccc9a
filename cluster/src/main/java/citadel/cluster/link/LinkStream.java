package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One end of an ordered, two-way stream of messages, with its own credit each way. The public methods may be called from any
 * thread, and none blocks or calls the handler. The others run on the event loop.
 *
 * <p>Overflow rule: messages wait here while there is no credit or the socket is full, and stale ones are skipped as
 * their {@link Delivery} allows. Past {@link #MAX_WAITING_BYTES} this stream alone ends, with {@code OVERFLOW}.
 */
public final class LinkStream {
    /** Room for the largest frame of a client or a script, beside a session's data. */
    public static final int MAX_MESSAGE_BYTES = 10 << 20;

    public static final int MAX_WAITING_BYTES = 24 << 20;

    /** How much may be sent and not yet consumed. */
    public static final int WINDOW_BYTES = 256 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(LinkStream.class);

    final MessageAssembler assembler = new MessageAssembler();
    final SendQueue queue;
    int id;

    private final LinkConnection connection;
    private final UnreadMessages unread;
    /** Null once the peer has been told of the stream. */
    private @Nullable String serviceToOpen;
    /** Null before the start and after the end. */
    private @Nullable StreamHandler handler;

    private @Nullable LoopTimeout linger;
    private boolean ended;

    LinkStream(LinkConnection connection, @Nullable String serviceToOpen) {
        this.connection = connection;
        this.serviceToOpen = serviceToOpen;
        queue = new SendQueue(connection.context, () -> connection.writer.add(this));
        unread = new UnreadMessages(connection.context.budget(), queue, connection::onEventLoop);
    }

    public Peer peer() {
        return connection.peer;
    }

    /**
     * Queues a message. The array is not copied and must not change; many streams may share it. Does nothing once the
     * stream is closed. A body over {@link #MAX_MESSAGE_BYTES} ends the stream with {@code OVERFLOW}.
     *
     * @param type 0 to 255, the service's own, so that a frame needs no envelope
     */
    public void send(int type, byte[] body, Delivery delivery) {
        queue.add(type, body, delivery, connection.writer.isBlocked());
    }

    /** Whether over {@link #WINDOW_BYTES} wait. A sender that can should then stop until {@link StreamHandler#onSpace}. */
    public boolean isFull() {
        return queue.isFull();
    }

    /** Returns the credit for all that the handler has been given. */
    public void consumed() {
        // Never at once, because it must follow the return of an onMessage that is under way.
        connection.onEventLoop(this::consumeAll);
    }

    /** Runs a short task later, between the handler's calls or after the last. It is dropped if the node has stopped. */
    public void onItsThread(Runnable task) {
        connection.onEventLoop(task);
    }

    /** Sends what waits, and then ends the stream at both ends. Messages that arrive meanwhile are dropped. */
    public void close(String reason) {
        queue.close(reason);
    }

    /** Makes the handler. Called before the event loop has the stream, or on the loop. */
    void start(Function<LinkStream, StreamHandler> source) {
        handler = source.apply(this);
        unread.watch(handler);
        connection.context.budget().add(queue);
    }

    void deliver(byte[] body) {
        try {
            boolean consumed = handler == null || queue.ending() != null || handler.onMessage(assembler.type(), body);
            if (consumed) {
                consumeAll();
            }
            unread.add(body, !consumed);
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    SendQueue.Turn write(ByteBuf out, boolean hasSlot) {
        if (ended) {
            return SendQueue.Turn.ENDED;
        }
        if (serviceToOpen != null) {
            LinkFrames.text(out, LinkFrames.OPEN, 0, id, serviceToOpen);
            serviceToOpen = null;
        }
        if (queue.ending() != null) {
            // Otherwise two ends that close at once could each wait for the other's credit.
            assembler.consumeAll();
        }
        assembler.writeCredit(out, id);
        SendQueue.Turn turn = queue.write(out, id, hasSlot);
        if (turn == SendQueue.Turn.ENDED) {
            end(Objects.requireNonNull(queue.ending()));
        } else if (turn == SendQueue.Turn.LINGERING && linger == null) {
            linger = new LoopTimeout(
                    connection.loop,
                    connection.context.options().linger(),
                    () -> queue.overflow("the other node did not read the last messages"));
        } else if (handler != null && queue.hasRegainedSpace()) {
            try {
                handler.onSpace();
            } catch (RuntimeException e) {
                fail(e);
            }
        }
        return turn;
    }

    boolean isKnownToPeer() {
        return serviceToOpen == null;
    }

    void fail(RuntimeException fault) {
        LOG.error("internal error; ending a stream with node {}", connection.peer.name(), fault);
        queue.abort(new StreamEnd(StreamEnd.Cause.FAILED, "internal error"));
    }

    void end(StreamEnd end) {
        ended = true;
        queue.abort(end);
        assembler.dropPartial();
        connection.forget(this);
        connection.context.budget().release(queue);
        connection.context.budget().release(unread);
        if (linger != null) {
            linger.cancel();
        }
        StreamHandler last = handler;
        handler = null;
        try {
            if (last != null) {
                last.onEnd(end);
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private void consumeAll() {
        unread.clear();
        if (assembler.consumeAll()) {
            queue.wake();
        }
    }
}
