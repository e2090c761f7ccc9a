package citadel.spatial.internal.crowd;

/**
 * One walker's right of way. A ticket is the step at which a walker was first held up, and the lower one wins. A rank is a
 * ticket plus the number of walkers through whom it presses.
 */
final class Standing {
    /** Tickets are this far apart, and a chain of pressure is no longer. */
    static final long CHAIN = 64;

    static final long NO_TICKET = 1L << 62;
    static final long IDLE = NO_TICKET + 2 * CHAIN;

    private static final long PER_STEP = CHAIN << 16;
    /** One who is held up this many steps after a ticket was drawn cannot share it, so no stream keeps a door for ever. */
    private static final int CONVOY_STEPS = 200;

    /** A ticket outlasts a free walk down a corridor, at whose end the others are waiting. */
    private static final int KEPT_STEPS = 200;

    /** In radii of ground gained. One who comes round to a door again must queue again. */
    private static final double GOOD_FOR = 150;

    private static final int CORNERED_STEPS = 2;
    private static final int ESCAPE_STEPS = 10;
    private static final int WALL_MEMORY_STEPS = 10;

    /** The walker's own ticket, or the better one of those going its way. */
    long claim = IDLE;
    /** The claim, or the rank of whoever is pushing the walker, plus one. */
    long rank = IDLE;

    private long own = NO_TICKET;
    /** The portal that the claim is for. */
    private int gate = -1;

    private long forfeited = -1;
    private long lastContested;
    private double used;
    private int corneredSteps;
    private int escapeSide = 1;
    private long escapeEnds;
    private double wallX;
    private double wallZ;
    private long wallForgotten;

    void reset(boolean walking) {
        own = NO_TICKET;
        claim = walking ? NO_TICKET : IDLE;
        rank = claim;
    }

    void contest(Walker walker) {
        lastContested = walker.crowd.now;
        if (own == NO_TICKET) {
            own = lastContested * PER_STEP + walker.serial * CHAIN % PER_STEP;
            claim = own;
            used = 0;
            gate = walker.route.bottleneck(walker.ground.mesh, gate);
        }
    }

    void wear(double radii) {
        used += radii;
    }

    void expire(long now) {
        if (claim != IDLE && (own == NO_TICKET || now - lastContested > KEPT_STEPS || used > GOOD_FOR)) {
            reset(true);
        }
    }

    /** Takes the other's claim if it is better, and one of the two is heading through the other's gate. */
    void share(Route route, Standing other, Route othersRoute) {
        if (own == NO_TICKET
                || other.claim >= claim
                || other.claim <= forfeited
                || own - other.claim >= CONVOY_STEPS * PER_STEP) {
            return;
        }
        if (route.leadsThrough(other.gate)) {
            claim = other.claim;
            gate = other.gate;
        } else if (othersRoute.leadsThrough(gate)) {
            claim = other.claim;
        }
    }

    /** Ranks just below a leader's claim, for this step. */
    void deferTo(long leadersClaim) {
        own = NO_TICKET;
        claim = Math.min(leadersClaim, NO_TICKET) + CHAIN;
    }

    /** Goes to the back of the queue. */
    void forfeit(Walker walker) {
        forfeited = own == NO_TICKET ? forfeited : own;
        reset(true);
        contest(walker);
    }

    boolean isPushed() {
        return rank < claim;
    }

    /** Takes the share of a step's move that was made. One who is pushed into a corner tries each side of it in turn. */
    void moved(double share, long now) {
        corneredSteps = isPushed() && share < 0.25 ? corneredSteps + 1 : 0;
        if (corneredSteps == CORNERED_STEPS) {
            corneredSteps = 0;
            escapeSide = -escapeSide;
            escapeEnds = now + ESCAPE_STEPS;
        }
    }

    /** 1 to slip out to the left of the push, -1 to the right, or 0. */
    int escapeSide(long now) {
        return now < escapeEnds && isPushed() ? escapeSide : 0;
    }

    void touchedWall(double normalX, double normalZ, long now) {
        wallX = normalX;
        wallZ = normalZ;
        wallForgotten = now + WALL_MEMORY_STEPS;
    }

    boolean hasWallToward(double x, double z, long now) {
        return now < wallForgotten && x * wallX + z * wallZ < -0.5;
    }
}
