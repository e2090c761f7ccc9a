package citadel.spatial.internal.body;

/** A token bucket for the work that one player's reports may cause. The caller passes the time in. */
final class WorkBudget {
    private final double perSecond;
    private final double most;
    private double left;

    WorkBudget(double perSecond, double most) {
        this.perSecond = perSecond;
        this.most = most;
        this.left = most;
    }

    void refill(double elapsed) {
        left = Math.min(most, left + perSecond * elapsed);
    }

    /** Returns false, and takes nothing, if there is too little. */
    boolean take(double amount) {
        if (left < amount) {
            return false;
        }
        left -= amount;
        return true;
    }
}
