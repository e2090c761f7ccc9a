package citadel.engine.sync;

import citadel.engine.wire.SyncRequest.Input;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts one avatar's inputs in order. Some clients send each input only once, so it waits only briefly for a missing
 * one. Times are in seconds.
 *
 * <p>An input that is more than {@link #WINDOW} ahead is dropped, unless the client has sent nothing nearer for {@link
 * #MAX_WAIT}. The sequence then continues from that input.
 */
final class InputQueue {
    static final int WINDOW = 256;
    static final double MAX_WAIT = 0.5;

    /** @param lastSeenId the snapshot that the client showed when it sent the input */
    record Queued(Input input, long lastSeenId, double arrival) {}

    private final TreeMap<Long, Queued> early = new TreeMap<>();
    private long applied;
    private double farAheadSince = Double.POSITIVE_INFINITY;
    private boolean gapExpected;

    /** The number of the last input that {@link #poll} returned, or 0. */
    long applied() {
        return applied;
    }

    /** Makes that input the next, whatever came before. */
    void resumeAt(long seq) {
        early.clear();
        applied = Math.max(0, seq - 1);
    }

    /** The next new input will not wait for earlier ones, because those were lost with the connection. */
    void expectGap() {
        gapExpected = true;
    }

    boolean isNew(long seq) {
        return seq > applied && !early.containsKey(seq);
    }

    /** Takes an input that {@linkplain #isNew is new}. */
    void add(Queued queued) {
        long seq = queued.input().seq();
        if (gapExpected && early.isEmpty()) {
            applied = seq - 1;
        }
        gapExpected = false;
        if (seq - applied > WINDOW) {
            farAheadSince = Math.min(farAheadSince, queued.arrival());
            if (queued.arrival() - farAheadSince < MAX_WAIT || !early.isEmpty()) {
                return;
            }
            applied = seq - 1;
        }
        farAheadSince = Double.POSITIVE_INFINITY;
        early.put(seq, queued);
    }

    /** The next input whose turn has come, or null. */
    @Nullable
    Queued poll(double now) {
        Map.Entry<Long, Queued> first = early.firstEntry();
        if (first == null
                || (first.getKey() > applied + 1 && now - first.getValue().arrival() < MAX_WAIT)) {
            return null;
        }
        applied = first.getKey();
        return early.remove(applied);
    }
}
