package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One stream of a connection. All but the {@link LinkStream} methods run on the event loop. */
final class MultiplexedStream implements LinkStream {
    private static final Logger LOG = LoggerFactory.getLogger(MultiplexedStream.class);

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

    MultiplexedStream(LinkConnection connection, @Nullable String serviceToOpen) {
        this.connection = connection;
        this.serviceToOpen = serviceToOpen;
        queue = new SendQueue(connection.context, () -> connection.writer.add(this));
        unread = new UnreadMessages(connection.context.budget(), queue, connection::onEventLoop);
    }

    @Override
    public Peer peer() {
        return connection.peer;
    }

    @Override
    public void send(int type, byte[] body, Delivery delivery) {
        queue.add(type, body, delivery, connection.writer.isBlocked());
    }

    @Override
    public boolean isFull() {
        return queue.isFull();
    }

    @Override
    public void consumed() {
        // Never at once, because it must follow the return of an onMessage that is under way.
        connection.onEventLoop(this::consumeAll);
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
