package citadel.engine.sync;

/** Spaces out the pushes that tell one client where its avatar really is. Times are in seconds. */
final class Corrections {
    private static final double INTERVAL = 0.1;

    private double lastSent = Double.NEGATIVE_INFINITY;
    private boolean owed;

    void owe() {
        owed = true;
    }

    /** The client and the server agree again. */
    void settle() {
        owed = false;
    }

    /** Whether one must go out now, which then counts as done. */
    boolean takeDue(double now) {
        if (!owed || now - lastSent < INTERVAL) {
            return false;
        }
        owed = false;
        lastSent = now;
        return true;
    }
}
