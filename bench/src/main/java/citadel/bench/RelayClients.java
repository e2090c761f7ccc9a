package citadel.bench;

import citadel.cli.loadtest.WebSocketClients;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Rooms of clients on one server, who talk at a steady rate and check that every message arrives once and in order. */
final class RelayClients {
    private static final int PAYLOAD_BYTES = 32;
    private static final int PATIENCE_SECONDS = 60;

    /** From when a message was due to be sent until it arrived, in nanoseconds. */
    final Histogram delays = new Histogram(3);

    private final RelayServer server;
    private final WebSocketClients dialer;
    private final int seats;
    private final byte[] header;
    private final byte[] message;
    private final List<Client> clients = new ArrayList<>();
    private final CompletableFuture<Void> broken = new CompletableFuture<>();

    // For the dialer's thread, during a round.
    private CompletableFuture<Void> roundOver = new CompletableFuture<>();
    private long sent;
    private long awaited;

    RelayClients(RelayServer server, WebSocketClients dialer, int firstRoom, int rooms, int seats)
            throws IOException, InterruptedException {
        this.server = server;
        this.dialer = dialer;
        this.seats = seats;
        header = server.header(PAYLOAD_BYTES);
        message = Arrays.copyOf(header, header.length + PAYLOAD_BYTES);
        // Seat by seat, so that a room's members do not all talk in the same instant.
        for (int i = 0; i < rooms * seats; i++) {
            Client client = new Client(firstRoom + i % rooms, i / rooms);
            clients.add(client);
            dialer.connect(server.reserve(client.room), client);
            await(client.welcomed);
        }
    }

    /** Has each client send that many messages at that rate. Returns the server's processor time for each delivery. */
    long nanosPerDelivery(int messagesEach, int hz) {
        long total = (long) messagesEach * clients.size();
        long deliveries = total * (seats - 1);
        double nanosPerMessage = 1e9 / hz / clients.size();
        Duration before = server.processorTime();
        CompletableFuture<Void> over = new CompletableFuture<>();
        dialer.loop().execute(() -> {
            roundOver = over;
            sent = 0;
            awaited = deliveries;
        });
        long start = System.nanoTime();
        Runnable pulse = () -> {
            long now = System.nanoTime();
            for (long due; sent < total && (due = start + (long) (sent * nanosPerMessage)) - now <= 0; sent++) {
                clients.get((int) (sent % clients.size())).talk(due);
            }
        };
        Future<?> pulses = dialer.loop().scheduleWithFixedDelay(pulse, 0, 1, TimeUnit.MILLISECONDS);
        await(over);
        pulses.cancel(false);
        // The system counts in hundredths of a second, of which a very short round may use none.
        return Math.max(1, server.processorTime().minus(before).toNanos() / deliveries);
    }

    private void await(CompletableFuture<Void> goal) {
        CompletableFuture.anyOf(goal, broken)
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private final class Client implements WebSocketClients.Listener {
        final CompletableFuture<Void> welcomed = new CompletableFuture<>();
        final int room;
        private final int seat;
        /** By seat, how many messages have come; for its own seat, how many have gone. */
        private final int[] counts = new int[seats];

        private WebSocketClients.@Nullable Socket line;

        Client(int room, int seat) {
            this.room = room;
            this.seat = seat;
        }

        void talk(long due) {
            ByteBuffer.wrap(message)
                    .position(header.length)
                    .putInt(room)
                    .putInt(seat)
                    .putInt(counts[seat]++)
                    .putLong(due);
            send(message);
        }

        @Override
        public void opened(WebSocketClients.Socket opened) {
            line = opened;
            send(server.greeting(room));
        }

        @Override
        public void received(ByteBuf bytes) {
            if (!welcomed.isDone()) {
                if (server.isWelcome(bytes)) {
                    send(server.thanks());
                    welcomed.complete(null);
                }
                return;
            }
            boolean whole = bytes.readableBytes() == message.length;
            if (!whole || bytes.skipBytes(header.length).readInt() != room) {
                throw new IllegalStateException("a message that no member of the room sent");
            }
            int sender = bytes.readInt();
            if (sender == seat || bytes.readInt() != counts[sender]++) {
                throw new IllegalStateException("a message was lost, repeated or echoed");
            }
            delays.recordValue(System.nanoTime() - bytes.readLong());
            if (--awaited == 0) {
                roundOver.complete(null);
            }
        }

        @Override
        public void closed(String reason) {
            broken.completeExceptionally(new IllegalStateException(reason));
        }

        private void send(byte[] bytes) {
            if (bytes.length > 0) {
                Objects.requireNonNull(line).send(bytes, bytes.length);
            }
        }
    }
}
