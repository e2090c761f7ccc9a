package citadel.engine.outbound;

import citadel.api.Http;
import citadel.api.HttpException;
import citadel.api.HttpException.Kind;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.api.runtime.Futures;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.OutboundSettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes all of a game's HTTP requests: it checks each URL, makes the request wait its turn, and ends it when its time is
 * up. Thread-safe. The lock guards only the queue, and is never held while the transport or the game runs.
 */
public final class OutboundHttp {
    /** How soon the queue is looked at again while the rate holds a request back. */
    private static final Duration RATE_CHECK = Duration.ofMillis(10);

    /** @param outcome completed by the response or by the timer, whichever is first */
    private record Call(WebRequest request, CompletableFuture<WebResponse> outcome) {}

    private final OutboundSettings settings;
    private final HttpTransport transport;
    private final Secrets secrets;
    private final LongSupplier nanoClock;
    private final RequestQueue<Call> queue;
    private final @Nullable OutboundMeters meters;
    private boolean isStarting;
    private boolean isRateCheckSet;

    public OutboundHttp(
            OutboundSettings settings,
            HttpTransport transport,
            Secrets secrets,
            LongSupplier nanoClock,
            @Nullable Metrics metrics) {
        this.settings = settings;
        this.transport = transport;
        this.secrets = secrets;
        this.nanoClock = nanoClock;
        queue = new RequestQueue<>(settings.maxInFlight(), settings.perSecond(), nanoClock.getAsLong());
        meters = metrics == null ? null : new OutboundMeters(metrics, this::inFlight, this::waiting);
    }

    /** A client with its own share of the limits. Its futures complete on any thread. */
    public Http newClient(boolean isRoom) {
        RequestQueue<Call>.Caller caller = queue.newCaller(isRoom, nanoClock.getAsLong());
        return request -> request(caller, request);
    }

    private CompletableFuture<WebResponse> request(RequestQueue<Call>.Caller caller, WebRequest request) {
        CompletableFuture<WebResponse> result = new CompletableFuture<>();
        if (settings.allowed().stream().noneMatch(prefix -> prefix.admits(request.url()))) {
            fail(result, request, Kind.NOT_ALLOWED, OutboundSettings.ALLOW + " does not allow this URL");
            return result;
        }
        Call call = new Call(request, new CompletableFuture<>());
        RequestQueue<Call>.Entry entry = enqueue(caller, call);
        if (entry == null) {
            refuse(result, caller, request, "too many requests are waiting");
            return result;
        }
        long startNanos = nanoClock.getAsLong();
        Runnable cancelTimer = transport.schedule(request.timeout(), () -> call.outcome.cancel(false));
        var unused = call.outcome.whenComplete((response, failure) -> {
            cancelTimer.run();
            boolean wasSent = dequeue(entry);
            if (wasSent && meters != null) {
                meters.time(nanoClock.getAsLong() - startNanos);
            }
            startWaiting();
            if (wasSent) {
                finish(result, call, response, failure);
            } else {
                refuse(result, caller, request, "it waited " + request.timeout().toMillis() + " ms for its turn");
            }
        });
        startWaiting();
        return result;
    }

    private void refuse(
            CompletableFuture<WebResponse> result, RequestQueue<Call>.Caller caller, WebRequest request, String cause) {
        boolean isAtCapacity = isAtCapacity(caller);
        if (meters != null) {
            (isAtCapacity ? meters.overCapacity : meters.overRate).increment();
        }
        String limit = isAtCapacity ? OutboundSettings.IN_FLIGHT : OutboundSettings.RATE;
        fail(result, request, Kind.BUSY, "not sent, because " + cause + "; see " + limit);
    }

    private void finish(
            CompletableFuture<WebResponse> result, Call call, WebResponse response, @Nullable Throwable failure) {
        WebRequest request = call.request;
        if (call.outcome.isCancelled()) {
            fail(
                    result,
                    request,
                    Kind.TIMED_OUT,
                    "timed out after " + request.timeout().toMillis() + " ms");
        } else if (failure instanceof HttpException known) {
            fail(result, request, known.kind(), String.valueOf(known.getMessage()));
        } else if (failure != null) {
            fail(result, request, Kind.BROKEN, failure.toString());
        } else if (!response.isWithinLimits()) {
            fail(result, request, Kind.TOO_LARGE, tooLarge());
        } else {
            if (meters != null) {
                meters.countResponse(response.status());
            }
            result.complete(response);
        }
    }

    private static String tooLarge() {
        return "a response may have a body of " + WebResponse.MAX_BODY_BYTES + " bytes, and headers of "
                + WebResponse.MAX_HEADER_BYTES;
    }

    private void fail(CompletableFuture<WebResponse> result, WebRequest request, Kind kind, String reason) {
        if (meters != null) {
            meters.countFailure(kind);
        }
        result.completeExceptionally(new HttpException(kind, secrets.hide(request + ": " + reason)));
    }

    /** One thread at a time does this for all, so that requests which end at once do not deepen the stack. */
    private void startWaiting() {
        if (!beginStarting()) {
            return;
        }
        for (Call call = nextToStart(); call != null; call = nextToStart()) {
            start(call);
        }
        if (needsRateCheck()) {
            transport.schedule(RATE_CHECK, () -> {
                synchronized (this) {
                    isRateCheckSet = false;
                }
                startWaiting();
            });
        }
    }

    private void start(Call call) {
        try {
            CompletableFuture<WebResponse> sent = transport.send(call.request);
            var unused = sent.whenComplete((response, failure) -> {
                if (failure == null) {
                    call.outcome.complete(response);
                } else {
                    call.outcome.completeExceptionally(Futures.cause(failure));
                }
            });
            var unusedToo = call.outcome.whenComplete((response, failure) -> sent.cancel(true));
        } catch (RuntimeException | Error e) {
            // Such as a thread that cannot be made. If it left the loop, no request would ever start again.
            call.outcome.completeExceptionally(e);
        }
    }

    private synchronized RequestQueue<Call>.@Nullable Entry enqueue(RequestQueue<Call>.Caller caller, Call call) {
        return queue.add(caller, call, call.request.byteCount());
    }

    private synchronized boolean dequeue(RequestQueue<Call>.Entry entry) {
        return queue.remove(entry);
    }

    private synchronized boolean isAtCapacity(RequestQueue<Call>.Caller caller) {
        return queue.isAtCapacity(caller);
    }

    private synchronized boolean beginStarting() {
        boolean isFirst = !isStarting;
        isStarting = true;
        return isFirst;
    }

    private synchronized @Nullable Call nextToStart() {
        RequestQueue<Call>.Entry entry = queue.next(nanoClock.getAsLong());
        isStarting = entry != null;
        return entry == null ? null : entry.request;
    }

    private synchronized boolean needsRateCheck() {
        boolean needs = queue.isHeldByRate() && !isRateCheckSet;
        isRateCheckSet |= needs;
        return needs;
    }

    private synchronized int inFlight() {
        return queue.inFlight();
    }

    private synchronized int waiting() {
        return queue.waiting();
    }
}
