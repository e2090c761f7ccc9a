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
@SuppressWarnings("FutureReturnValueIgnored") // A failed close needs no handling.
final class ResponseQueue {
    /** A client with more unanswered requests than this is disconnected. */
    private static final int MAX_UNANSWERED = 8;
    /** A body is copied out a piece at a time, as the client reads it. */
    private static final int PIECE_BYTES = 64 * 1024;

    private static final long HALF_CLOSED_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private enum AfterSend {
        KEEP_ALIVE,
        CLOSE,
        /** Closing while the client still sends would reset the connection, and it would not see the answer. */
        HALF_CLOSE
    }

    private final HttpListener listener;
    private final SocketChannel channel;
    /** The first is being handled or written. Every step runs even if the client has gone, to release its budget. */
    private final Queue<Runnable> steps = new ArrayDeque<>();

    private boolean ending;

    ResponseQueue(HttpListener listener, SocketChannel channel) {
        this.listener = listener;
        this.channel = channel;
    }

    /** Whether no further request will be answered. */
    boolean isEnding() {
        return ending;
    }

    void refuse(Response refusal, boolean last) {
        enqueue(() -> send(refusal, last ? AfterSend.HALF_CLOSE : AfterSend.KEEP_ALIVE, () -> {}), last);
    }

    void answer(PendingRequest exchange) {
        enqueue(() -> start(exchange), exchange.isLast());
    }

    /** Called when the client has closed its sending side. */
    void closeWhenAnswered() {
        ending = true;
        steps.add(channel::close);
        if (steps.size() == 1) {
            channel.close();
        }
    }

    private void enqueue(Runnable step, boolean last) {
        ending = last;
        steps.add(step);
        if (steps.size() == 1) {
            step.run();
        } else if (steps.size() > MAX_UNANSWERED) {
            ending = true;
            channel.close();
        }
    }

    private void start(PendingRequest exchange) {
        long queuedNanos = System.nanoTime();
        if (!listener.workers.offer(exchange.route.workload(), () -> work(exchange, queuedNanos))) {
            finish(exchange, listener.busy());
        }
    }

    /** Runs on a handler thread. */
    private void work(PendingRequest exchange, long queuedNanos) {
        // A client that has given up looks like one that has only half-closed, so neither may wait long for a thread.
        boolean mayHaveGone = channel.isInputShutdown() && System.nanoTime() - queuedNanos > HALF_CLOSED_WAIT_NANOS;
        passOn(exchange, !channel.isActive() ? Response.noContent() : mayHaveGone ? listener.busy() : exchange.run());
    }

    /** Runs on a handler thread. */
    private void passOn(PendingRequest exchange, Reply reply) {
        if (reply instanceof Reply.Deferred deferred) {
            // The work may end on a room's thread, which must do no more than this.
            deferred.work()
                    .whenComplete((result, failure) -> onNetworkThread(() -> listener.workers.resume(
                            exchange.route.workload(), () -> passOn(exchange, exchange.run(deferred.answer())))));
        } else {
            onNetworkThread(() -> finish(exchange, (Response) reply));
        }
    }

    private void onNetworkThread(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException stopped) {
            // The listener has closed, and the connection with it.
        }
    }

    private void finish(PendingRequest exchange, Response response) {
        listener.uploads.release(exchange, exchange.reservedBytes);
        AfterSend then = exchange.isLast() ? AfterSend.CLOSE : AfterSend.KEEP_ALIVE;
        byte[] body = response.body();
        // No number of slow downloads may keep a scrape or a page from being sent.
        long counted = exchange.route.workload() == Workload.LIGHT ? 0 : body.length;
        if (listener.downloads.take(body, counted)) {
            send(response, then, () -> listener.downloads.release(body, counted));
        } else {
            // A 503 tells the client to repeat its request, which would repeat a change.
            boolean hasActed = exchange.route.workload() == Workload.ADMIN
                    && exchange.route.method().equals("POST");
            send(hasActed ? listener.answerDropped() : listener.busy(), then, () -> {});
        }
    }

    private void send(Response response, AfterSend then, Runnable whenSent) {
        byte[] body = response.body();
        channel.write((then == AfterSend.KEEP_ALIVE ? response : response.with("connection", "close")).head());
        channel.writeAndFlush(new HttpChunkedInput(new ChunkedStream(new ByteArrayInputStream(body), PIECE_BYTES)))
                .addListener(written -> {
                    whenSent.run();
                    steps.remove();
                    if (!written.isSuccess() || then == AfterSend.CLOSE) {
                        channel.close();
                    } else if (then == AfterSend.HALF_CLOSE) {
                        channel.shutdownOutput();
                    }
                    if (!steps.isEmpty()) {
                        steps.element().run();
                    }
                });
    }
}
