package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins a stream's two halves to its handler. All but the {@link LinkStream} methods run on the event loop. */
final class TrunkStream implements LinkStream {
    private static final Logger LOG = LoggerFactory.getLogger(TrunkStream.class);

    final Inflow inflow = new Inflow();
    final Outflow outflow;
    int id;

    private final Trunk trunk;
    private final Unconsumed unconsumed;
    /** Null once the peer has been told of the stream. */
    private @Nullable String serviceToOpen;
    /** Null before the start and after the end. */
    private @Nullable StreamHandler handler;

    private @Nullable Patience linger;
    private boolean ended;

    TrunkStream(Trunk trunk, @Nullable String serviceToOpen) {
        this.trunk = trunk;
        this.serviceToOpen = serviceToOpen;
        outflow = new Outflow(trunk.shared.budget(), trunk.shared.meters(), () -> trunk.writer.add(this));
        unconsumed = new Unconsumed(trunk.shared.budget(), outflow, trunk::onEventLoop);
    }

    @Override
    public Peer peer() {
        return trunk.peer;
    }

    @Override
    public void send(int type, byte[] body, Delivery delivery) {
        outflow.add(type, body, delivery, trunk.writer.isBlocked());
    }

    @Override
    public boolean isFull() {
        return outflow.isFull();
    }

    @Override
    public void consumed() {
        // Never at once: it must follow the return of an onMessage that is under way.
        trunk.onEventLoop(this::consumeAll);
    }

    @Override
    public void onItsThread(Runnable task) {
        trunk.onEventLoop(task);
    }

    @Override
    public void close(String reason) {
        outflow.close(reason);
    }

    /** Before the event loop has the stream, or on it. */
    void start(Function<LinkStream, StreamHandler> source) {
        handler = source.apply(this);
        unconsumed.watch(handler);
        trunk.shared.budget().add(outflow);
    }

    void deliver(byte[] body) {
        try {
            boolean consumed = handler == null || outflow.ending() != null || handler.onMessage(inflow.type(), body);
            if (consumed) {
                consumeAll();
            }
            unconsumed.add(body, !consumed);
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    Outflow.Turn write(ByteBuf out, boolean hasLeave) {
        if (ended) {
            return Outflow.Turn.ENDED;
        }
        if (serviceToOpen != null) {
            LinkFrames.text(out, LinkFrames.OPEN, 0, id, serviceToOpen);
            serviceToOpen = null;
        }
        if (outflow.ending() != null) {
            // Or two ends that close at once could each wait for the other's credit.
            inflow.consumeAll();
        }
        inflow.writeCredit(out, id);
        Outflow.Turn turn = outflow.write(out, id, hasLeave);
        if (turn == Outflow.Turn.ENDED) {
            end(Objects.requireNonNull(outflow.ending()));
        } else if (turn == Outflow.Turn.LINGERING && linger == null) {
            linger = new Patience(
                    trunk.loop,
                    trunk.shared.options().linger(),
                    () -> {},
                    () -> outflow.overflow("the other node did not read the last messages"));
        } else if (handler != null && outflow.hasRegainedSpace()) {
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
        LOG.error("internal error; ending a stream with node {}", trunk.peer.name(), fault);
        outflow.abort(new StreamEnd(StreamEnd.Cause.FAILED, "internal error"));
    }

    void end(StreamEnd end) {
        ended = true;
        outflow.abort(end);
        inflow.dropPartial();
        trunk.forget(this);
        trunk.shared.budget().release(outflow);
        trunk.shared.budget().release(unconsumed);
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
        unconsumed.clear();
        if (inflow.consumeAll()) {
            outflow.wake();
        }
    }
}
