package citadel.engine.sync;

/** Limits how often one client is sent a {@code correction}. Times are in seconds. */
final class CorrectionTimer {
    private static final double INTERVAL = 0.1;

    private double lastSent = Double.NEGATIVE_INFINITY;
    private boolean owed;

    void owe() {
        owed = true;
    }

    /** Cancels a pending correction, because the client and the server agree again. */
    void settle() {
        owed = false;
    }

    /** Whether a correction must be sent now. If so, it counts as sent. */
    boolean takeDue(double now) {
        if (!owed || now - lastSent < INTERVAL) {
            return false;
        }
        owed = false;
        lastSent = now;
        return true;
    }
}
