package citadel.server.http;

import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.stream.ChunkedStream;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Answers one connection's requests, one at a time so that they keep their order. For the network thread. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close is moot.
final class ResponseQueue {
    /** A client that asks further ahead of the answers than this is dropped. */
    private static final int MAX_UNANSWERED = 8;
    /** A body is copied out a piece at a time, as the client reads it. */
    private static final int PIECE_BYTES = 64 * 1024;

    private static final long HALF_CLOSED_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private enum Then {
        GO_ON,
        CLOSE,
        /** Closing while the client still sends would reset the connection, and it would not see the answer. */
        LET_THE_CLIENT_CLOSE
    }

    private final HttpRequestReader.Shared shared;
    private final SocketChannel channel;
    /** The head is being worked on or written. Every turn is taken, even once the client has gone. */
    private final Queue<Runnable> turns = new ArrayDeque<>();

    private boolean ending;

    ResponseQueue(HttpRequestReader.Shared shared, SocketChannel channel) {
        this.shared = shared;
        this.channel = channel;
    }

    /** Whether no further request will be answered. */
    boolean isEnding() {
        return ending;
    }

    void refuse(Response refusal, boolean last) {
        enqueue(() -> send(refusal, last ? Then.LET_THE_CLIENT_CLOSE : Then.GO_ON, () -> {}), last);
    }

    void answer(PendingRequest exchange) {
        enqueue(() -> start(exchange), exchange.isLast());
    }

    /** For when the client will send no more. */
    void closeWhenAnswered() {
        ending = true;
        turns.add(channel::close);
        if (turns.size() == 1) {
            channel.close();
        }
    }

    private void enqueue(Runnable turn, boolean last) {
        ending = last;
        turns.add(turn);
        if (turns.size() == 1) {
            turn.run();
        } else if (turns.size() > MAX_UNANSWERED) {
            ending = true;
            channel.close();
        }
    }

    private void start(PendingRequest exchange) {
        long queuedNanos = System.nanoTime();
        if (!shared.workers().offer(exchange.route.workload(), () -> work(exchange, queuedNanos))) {
            finish(exchange, shared.busy());
        }
    }

    /** On a worker. */
    private void work(PendingRequest exchange, long queuedNanos) {
        // A client that has given up looks like one that has only closed its side, so that one cannot wait long.
        boolean mayHaveGone = channel.isInputShutdown() && System.nanoTime() - queuedNanos > HALF_CLOSED_WAIT_NANOS;
        Response response = !channel.isActive() ? Response.noContent() : mayHaveGone ? shared.busy() : exchange.run();
        try {
            channel.eventLoop().execute(() -> finish(exchange, response));
        } catch (RejectedExecutionException stopped) {
            // The listener has closed, and the connection with it.
        }
    }

    private void finish(PendingRequest exchange, Response response) {
        shared.uploads().release(exchange, exchange.reservedBytes);
        Then then = exchange.isLast() ? Then.CLOSE : Then.GO_ON;
        byte[] body = response.body();
        // No number of slow downloads may keep a scrape or a page from being sent.
        long counted = exchange.route.workload() == Workload.LIGHT ? 0 : body.length;
        if (shared.downloads().take(body, counted)) {
            send(response, then, () -> shared.downloads().release(body, counted));
        } else {
            send(shared.busy(), then, () -> {});
        }
    }

    private void send(Response response, Then then, Runnable whenSent) {
        byte[] body = response.body();
        channel.write((then == Then.GO_ON ? response : response.with("connection", "close")).head());
        channel.writeAndFlush(new HttpChunkedInput(new ChunkedStream(new ByteArrayInputStream(body), PIECE_BYTES)))
                .addListener(written -> {
                    whenSent.run();
                    turns.remove();
                    if (!written.isSuccess() || then == Then.CLOSE) {
                        channel.close();
                    } else if (then == Then.LET_THE_CLIENT_CLOSE) {
                        channel.shutdownOutput();
                    }
                    if (!turns.isEmpty()) {
                        turns.element().run();
                    }
                });
    }
}
