package citadel.console.watch;

import citadel.server.http.Json;
import citadel.spatial.Level;
import java.lang.ref.WeakReference;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares one room's copies among all who watch it. The room is asked for only one copy at a time. Thread-safe. */
final class RoomWatch {
    /** A copy is reused for this long, so a room makes no more than 20 a second. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    /** Counted from when the room was asked, so a stuck room delays the HTTP workers once and not at every request. */
    private static final long TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A snapshot and its JSON. The first HTTP worker that needs the JSON writes it. */
    static final class Copy {
        final long atNanos;
        /** The room's map. A copy must not keep an old version in memory. */
        final WeakReference<@Nullable Level> level;

        private final RoomSnapshot snapshot;
        private Json.@Nullable Text<RoomSnapshot> json;

        Copy(RoomSnapshot snapshot, @Nullable Level level, long atNanos) {
            this.snapshot = snapshot;
            this.level = new WeakReference<>(level);
            this.atNanos = atNanos;
        }

        synchronized Json.Text<RoomSnapshot> json() {
            if (json == null) {
                json = RoomSnapshot.WRITER.write(snapshot);
            }
            return json;
        }
    }

    /** @param copy null if the room has never answered */
    record View(@Nullable Copy copy, boolean isLive) {}

    private final Supplier<CompletableFuture<Optional<Copy>>> copier;
    private final LongSupplier nanoClock;
    private CompletableFuture<Optional<Copy>> asked = CompletableFuture.completedFuture(Optional.empty());
    private long askedAtNanos;
    private @Nullable Copy last;

    /** @param copier asks the room for a copy, and does not wait */
    RoomWatch(Supplier<CompletableFuture<Optional<Copy>>> copier, LongSupplier nanoClock) {
        this.copier = copier;
        this.nanoClock = nanoClock;
        askedAtNanos = nanoClock.getAsLong();
    }

    View view() {
        return view(TIMEOUT_NANOS);
    }

    /** @param timeoutNanos from when the room was asked */
    View view(long timeoutNanos) {
        CompletableFuture<Optional<Copy>> answer;
        Copy old;
        long waitNanos;
        synchronized (this) {
            long now = nanoClock.getAsLong();
            if (asked.isDone()) {
                last = asked.exceptionally(failure -> Optional.empty()).join().orElse(last);
                if (last != null && now - last.atNanos < FRESH_NANOS) {
                    return new View(last, true);
                }
                asked = copier.get();
                askedAtNanos = now;
            }
            answer = asked;
            old = last;
            waitNanos = askedAtNanos + timeoutNanos - now;
        }
        try {
            return answer.get(waitNanos, TimeUnit.NANOSECONDS)
                    .map(copy -> new View(copy, true))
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

    /** A watch that is waiting for its room is never idle, since a new watch would ask that room a second time. */
    synchronized boolean isIdleFor(long nanos) {
        return asked.isDone() && nanoClock.getAsLong() - askedAtNanos > nanos;
    }
}
