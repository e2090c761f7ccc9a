package citadel.engine.scheduler;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Chooses a running room's lane by how long its recent turns took. Use it only on that room's strand. */
public final class LaneSelector {
    /** How long a room must behave to leave a slower lane. */
    private static final long PROBATION_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long LONGEST_PROBATION_NANOS = TimeUnit.SECONDS.toNanos(64);

    private final RoomLanes lanes;
    private long overrunningUntil;
    private long heavyUntil;
    private long heavyProbation;

    public LaneSelector(RoomLanes lanes, long nowNanos) {
        this.lanes = lanes;
        overrunningUntil = nowNanos;
        heavyUntil = nowNanos;
    }

    public void overran(long nowNanos) {
        overrunningUntil = nowNanos + PROBATION_NANOS;
    }

    /** Probation doubles for a repeat offender. Otherwise a long turn every few seconds would always delay healthy rooms. */
    public void tookLongTurn(long nowNanos) {
        long sinceRelease = nowNanos - heavyUntil;
        if (sinceRelease > LONGEST_PROBATION_NANOS || heavyProbation == 0) {
            heavyProbation = PROBATION_NANOS;
        } else if (sinceRelease >= 0) {
            heavyProbation = Math.min(2 * heavyProbation, LONGEST_PROBATION_NANOS);
        }
        heavyUntil = nowNanos + heavyProbation;
    }

    public Executor at(long nowNanos) {
        if (nowNanos - overrunningUntil < 0) {
            return lanes.overrunning();
        }
        return nowNanos - heavyUntil < 0 ? lanes.heavy() : lanes.regular();
    }
}
