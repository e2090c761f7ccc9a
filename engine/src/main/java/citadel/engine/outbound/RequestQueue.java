package citadel.engine.outbound;

import citadel.spatial.rate.TokenBucket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each request may start. Every caller has a share of the server's limits, its requests start in order, and
 * callers take turns. Not thread-safe.
 */
final class RequestQueue<T> {
    /** For the whole server. */
    static final int MAX_WAITING = 16_000;

    static final int MAX_WAITING_BYTES = 64 << 20;

    /** A room gets one part in so many of each limit. */
    static final int ROOM_PARTS = 8;

    /** The lobby gets more, since every login may cause a request. */
    static final int LOBBY_PARTS = 2;

    /** One part in so many of each limit is kept from the rooms, so that they cannot together keep logins out. */
    static final int RESERVED_PARTS = 4;

    /** What a caller, all the rooms or the whole server may use, and has in use. */
    private static final class Allowance {
        final int maxInFlight;
        final int maxWaiting;
        final long maxWaitingBytes;
        final TokenBucket starts;
        int inFlight;
        int waiting;
        long waitingBytes;

        Allowance(int serverInFlight, int serverPerSecond, double fraction, long nowNanos) {
            maxInFlight = (int) Math.ceil(serverInFlight * fraction);
            maxWaiting = (int) (MAX_WAITING * fraction);
            maxWaitingBytes = (long) (MAX_WAITING_BYTES * fraction);
            double perSecond = serverPerSecond * fraction;
            starts = new TokenBucket(perSecond, Math.max(1, perSecond), nowNanos);
        }

        boolean isFull() {
            return inFlight == maxInFlight;
        }
    }

    /** A room, the lobby, or the game as a whole. */
    final class Caller {
        private final Allowance[] allowances;
        private final Set<Entry> waiting = new LinkedHashSet<>();

        private Caller(Allowance... allowances) {
            this.allowances = allowances;
        }
    }

    /** A request, from {@link #add} to {@link #remove}. */
    final class Entry {
        final T request;
        private final Caller caller;
        private final int bytes;

        private Entry(T request, Caller caller, int bytes) {
            this.request = request;
            this.caller = caller;
            this.bytes = bytes;
        }
    }

    private final int maxInFlight;
    private final int perSecond;
    private final Allowance server;
    private final Allowance rooms;

    /** The callers that have requests waiting. The one that was served last is at the end. */
    private final Set<Caller> turns = new LinkedHashSet<>();

    /** The callers that are not rooms. There are only a few. */
    private final List<Caller> lobbies = new ArrayList<>();

    private boolean isHeldByRate;

    RequestQueue(int maxInFlight, int perSecond, long nowNanos) {
        this.maxInFlight = maxInFlight;
        this.perSecond = perSecond;
        server = allowance(1, nowNanos);
        rooms = allowance(1 - 1.0 / RESERVED_PARTS, nowNanos);
    }

    Caller newCaller(boolean isRoom, long nowNanos) {
        if (isRoom) {
            return new Caller(allowance(1.0 / ROOM_PARTS, nowNanos), rooms, server);
        }
        Caller lobby = new Caller(allowance(1.0 / LOBBY_PARTS, nowNanos), server);
        lobbies.add(lobby);
        return lobby;
    }

    /** Null if the queue is full. */
    @Nullable
    Entry add(Caller caller, T request, int bytes) {
        for (Allowance allowance : caller.allowances) {
            if (allowance.waiting == allowance.maxWaiting
                    || allowance.waitingBytes + bytes > allowance.maxWaitingBytes) {
                return null;
            }
        }
        Entry entry = new Entry(request, caller, bytes);
        caller.waiting.add(entry);
        countWaiting(entry, 1);
        turns.add(caller);
        return entry;
    }

    /** The next request that may start, which then counts as in flight, or null. */
    @Nullable
    Entry next(long nowNanos) {
        isHeldByRate = false;
        if (turns.isEmpty() || !mayStart(nowNanos, server)) {
            return null;
        }
        // While a backend is slow, every room may be waiting. They must not all be looked at for each request.
        for (Caller caller : mayStart(nowNanos, rooms) ? turns : lobbies) {
            if (!caller.waiting.isEmpty() && mayStart(nowNanos, caller.allowances)) {
                for (Allowance allowance : caller.allowances) {
                    allowance.starts.take(1.0);
                    allowance.inFlight++;
                }
                Entry entry = caller.waiting.iterator().next();
                turns.remove(caller);
                turns.add(caller);
                stopWaiting(entry);
                return entry;
            }
        }
        return null;
    }

    /** Whether the last {@link #next} passed over a request that needs only time to go by. */
    boolean isHeldByRate() {
        return isHeldByRate;
    }

    /** Call it once for each entry, when its request has ended. Returns whether it had started. */
    boolean remove(Entry entry) {
        if (stopWaiting(entry)) {
            return false;
        }
        for (Allowance allowance : entry.caller.allowances) {
            allowance.inFlight--;
        }
        return true;
    }

    /** Whether the caller has to wait for a request to end, and not only for the rate. */
    boolean isAtCapacity(Caller caller) {
        return Arrays.stream(caller.allowances).anyMatch(Allowance::isFull);
    }

    int inFlight() {
        return server.inFlight;
    }

    int waiting() {
        return server.waiting;
    }

    private boolean mayStart(long nowNanos, Allowance... allowances) {
        for (Allowance allowance : allowances) {
            if (allowance.isFull()) {
                return false;
            }
            if (!allowance.starts.has(1, nowNanos)) {
                isHeldByRate = true;
                return false;
            }
        }
        return true;
    }

    private boolean stopWaiting(Entry entry) {
        if (!entry.caller.waiting.remove(entry)) {
            return false;
        }
        countWaiting(entry, -1);
        if (entry.caller.waiting.isEmpty()) {
            turns.remove(entry.caller);
        }
        return true;
    }

    private void countWaiting(Entry entry, int sign) {
        for (Allowance allowance : entry.caller.allowances) {
            allowance.waiting += sign;
            allowance.waitingBytes += (long) sign * entry.bytes;
        }
    }

    private Allowance allowance(double fraction, long nowNanos) {
        return new Allowance(maxInFlight, perSecond, fraction, nowNanos);
    }
}
