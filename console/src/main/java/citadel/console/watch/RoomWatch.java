package citadel.console.watch;

import citadel.server.http.Json;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares one room's copies among all who watch it. The room is asked for one at a time. Thread-safe. */
final class RoomWatch {
    /** A copy serves for this long, so a room makes no more than 20 a second. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    /** From when the room was asked. So a room that is stuck holds up the HTTP workers once, and not at each request. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A copy, and its text, which the first HTTP worker to want it makes. */
    static final class Shot {
        final long atNanos;
        final RoomCopy copy;
        private Json.@Nullable Text<RoomSnapshot> json;

        Shot(RoomCopy copy, long atNanos) {
            this.copy = copy;
            this.atNanos = atNanos;
        }

        synchronized Json.Text<RoomSnapshot> json() {
            if (json == null) {
                json = RoomSnapshot.WRITER.write(copy.snapshot());
            }
            return json;
        }
    }

    /** @param shot null if the room has never answered */
    record View(@Nullable Shot shot, boolean isLive) {}

    private final Supplier<CompletableFuture<Optional<Shot>>> camera;
    private final LongSupplier nanoClock;
    private CompletableFuture<Optional<Shot>> asked = CompletableFuture.completedFuture(Optional.empty());
    private long askedAtNanos;
    private @Nullable Shot last;

    /** @param camera asks the room for a copy, and does not wait */
    RoomWatch(Supplier<CompletableFuture<Optional<Shot>>> camera, LongSupplier nanoClock) {
        this.camera = camera;
        this.nanoClock = nanoClock;
        askedAtNanos = nanoClock.getAsLong();
    }

    View view() {
        return view(PATIENCE_NANOS);
    }

    /** @param patienceNanos from when the room was asked */
    View view(long patienceNanos) {
        CompletableFuture<Optional<Shot>> answer;
        Shot old;
        long waitNanos;
        synchronized (this) {
            long now = nanoClock.getAsLong();
            if (asked.isDone()) {
                last = asked.exceptionally(failure -> Optional.empty()).join().orElse(last);
                if (last != null && now - last.atNanos < FRESH_NANOS) {
                    return new View(last, true);
                }
                asked = camera.get();
                askedAtNanos = now;
            }
            answer = asked;
            old = last;
            waitNanos = askedAtNanos + patienceNanos - now;
        }
        try {
            return answer.get(waitNanos, TimeUnit.NANOSECONDS)
                    .map(shot -> new View(shot, true))
                    .orElse(new View(old, false));
        } catch (TimeoutException e) {
            return new View(old, false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new View(old, false);
        } catch (ExecutionException e) {
            throw new IllegalStateException("a room could not be copied", e.getCause());
        }
    }

    /** One that waits for its room is never idle, since a new watch would ask that room a second time. */
    synchronized boolean isIdleFor(long nanos) {
        return asked.isDone() && nanoClock.getAsLong() - askedAtNanos > nanos;
    }
}
