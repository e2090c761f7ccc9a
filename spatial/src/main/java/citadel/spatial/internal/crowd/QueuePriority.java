package citadel.spatial.internal.crowd;

/**
 * One walker's priority in a queue. A <i>ticket</i> is the step at which a walker was first held up, and the lower
 * ticket wins. A <i>rank</i> is a ticket plus the number of walkers through which the pressure has passed.
 */
final class QueuePriority {
    /** The distance between tickets, which is also the longest chain of pressure. */
    static final long CHAIN = 64;

    static final long NO_TICKET = 1L << 62;
    static final long IDLE = NO_TICKET + 2 * CHAIN;

    private static final long PER_STEP = CHAIN << 16;
    /**
     * A walker that is held up this many steps after a ticket was drawn cannot share it, so no stream of walkers keeps
     * a door for ever.
     */
    private static final int CONVOY_STEPS = 200;

    /** How long an uncontested ticket is kept. It must outlast a walk down a corridor with others at its end. */
    private static final int KEPT_STEPS = 200;

    /** A ticket expires after this many radii of progress, so a walker that comes to a door again must queue again. */
    private static final double GOOD_FOR = 150;

    private static final int CORNERED_STEPS = 2;
    private static final int ESCAPE_STEPS = 10;
    private static final int WALL_MEMORY_STEPS = 10;

    /** The walker's own ticket, or a better one from a walker that goes the same way. */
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
    void share(WalkerRoute route, QueuePriority other, WalkerRoute othersRoute) {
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

    /** Records the share of a move that was made. A walker that is pushed into a corner tries each side in turn. */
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
