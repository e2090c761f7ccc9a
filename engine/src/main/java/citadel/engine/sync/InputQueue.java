package citadel.engine.sync;

import citadel.engine.wire.SyncRequest.Input;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts one avatar's inputs in order. Some clients send each input only once, so a missing one is waited for only
 * briefly. Times are in seconds.
 *
 * <p>Overflow rule: an input more than {@link #WINDOW} ahead is dropped, unless the client has sent nothing nearer for
 * {@link #PATIENCE}. The sequence then goes on from there.
 */
final class InputQueue {
    static final int WINDOW = 256;
    static final double PATIENCE = 0.5;

    /** @param lastSeenId the snapshot that the client showed when it sent the input */
    record Queued(Input input, long lastSeenId, double arrival) {}

    private final TreeMap<Long, Queued> early = new TreeMap<>();
    private long applied;
    private double farAheadSince = Double.POSITIVE_INFINITY;
    private boolean gapExpected;

    /** The last input that {@link #poll} gave, or 0. */
    long applied() {
        return applied;
    }

    /** Makes that input the next, whatever came before. */
    void resumeAt(long seq) {
        early.clear();
        applied = Math.max(0, seq - 1);
    }

    /** The next new input is not kept waiting for those before it, which were lost with a connection. */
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
            if (queued.arrival() - farAheadSince < PATIENCE || !early.isEmpty()) {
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
                || (first.getKey() > applied + 1 && now - first.getValue().arrival() < PATIENCE)) {
            return null;
        }
        applied = first.getKey();
        return early.remove(applied);
    }
}
