package citadel.cli.loadtest;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import io.netty.buffer.ByteBuf;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Clients that announce an avatar, subscribe, join no room and only acknowledge snapshots. For the clients' thread. */
final class IdleGuests {
    private static final int CONNECTING_AT_ONCE = 64;
    private static final int PRESENCE_BYTES = 42;
    private static final int ROTATION_W_AT = Frames.HEADER_BYTES + 26;

    /** Completes when every guest has its avatar, or one has failed. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    private final RunContext run;
    private int started;
    private int announced;
    private boolean ending;

    IdleGuests(RunContext run) {
        this.run = run;
    }

    /** Opens connections a few at a time, until every guest has an avatar. */
    void connectMore() {
        while (!ready.isDone() && started < Math.min(run.load().guests, announced + CONNECTING_AT_ONCE)) {
            run.sockets().connect(run.target().webSocket(started++), new Guest());
        }
        if (announced == run.load().guests) {
            ready.complete(null);
        }
    }

    int announced() {
        return announced;
    }

    /** From now on a closed connection is no failure. */
    void end() {
        ending = true;
    }

    private final class Guest implements WebSocketClients.Listener {
        private WebSocketClients.@Nullable Socket socket;

        @Override
        public void opened(WebSocketClients.Socket opened) {
            socket = opened;
            send(run.loginFrame());
            send(Frames.allocate(MessageKind.ANNOUNCE, PRESENCE_BYTES)
                    .putFloat(ROTATION_W_AT, 1)
                    .array());
            send(Frames.allocate(MessageKind.SUBSCRIBE, 0).array());
        }

        @Override
        public void received(ByteBuf frame) {
            int kind = frame.skipBytes(Frames.LENGTH_BYTES).readUnsignedShort();
            if (kind == MessageKind.SNAPSHOT) {
                int id = frame.skipBytes(Integer.BYTES).readInt();
                send(Frames.allocate(MessageKind.ACKNOWLEDGE, 2 * Integer.BYTES)
                        .putInt(id)
                        .array());
            } else if (kind == MessageKind.SPAWNS) {
                announced++;
                connectMore();
            }
        }

        @Override
        public void closed(String reason) {
            if (!ending) {
                run.stats().fail("an idle guest: " + reason);
                ready.complete(null);
            }
        }

        private void send(byte[] frame) {
            Objects.requireNonNull(socket).send(frame, frame.length);
        }
    }
}
