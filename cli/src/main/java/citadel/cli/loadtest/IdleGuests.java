package citadel.cli.loadtest;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** Each has its avatar, or one has failed. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    private final RunContext stand;
    private int dialled;
    private int announced;
    private boolean ending;

    IdleGuests(RunContext stand) {
        this.stand = stand;
    }

    /** Keeps some connections on their way until all are in. */
    void dialMore() {
        while (!ready.isDone() && dialled < Math.min(stand.load().guests(), announced + CONNECTING_AT_ONCE)) {
            stand.dialer().dial(stand.target().webSocket(dialled++), new Guest());
        }
        if (announced == stand.load().guests()) {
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

    private final class Guest implements WebSocketClients.Caller {
        private WebSocketClients.@Nullable Line line;

        @Override
        public void opened(WebSocketClients.Line opened) {
            line = opened;
            byte[] token =
                    Objects.requireNonNullElse(stand.target().loginToken(), "").getBytes(UTF_8);
            send(Frames.allocate(MessageKind.LOGIN, token.length).put(token).array());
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
                dialMore();
            }
        }

        @Override
        public void closed(String reason) {
            if (!ending) {
                stand.tally().fail("an idle guest: " + reason);
                ready.complete(null);
            }
        }

        private void send(byte[] frame) {
            Objects.requireNonNull(line).send(frame, frame.length);
        }
    }
}
