package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.internal.collision.Probe;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How far moving obstacles have taken one player from where its client last reported it. A client sees an obstacle late,
 * and its report is later still. So the server estimates that delay, puts the player at the same place on the obstacle
 * as it is now, and carries or pushes it on from there until the next report. Lengths are in map units.
 */
final class Ride {
    /** How far feet may be from a top while they stand on it, in player heights. */
    private static final double STANDING = 0.1;

    /** In seconds. A rider who seems to be in the air for longer has a new delay. */
    private static final double LONGEST_JUMP = 2;

    private final LevelCollision collision;
    private final ReportedPoint point;
    private final Vec3 up;

    private Vec3 offset = Vec3.ZERO;
    private long carrier;
    /** The obstacles that may have pushed the player since its last report, or are where that report was. */
    private List<Long> pushers = List.of();
    /** The estimate of the client's delay, in seconds. */
    private double delay;
    /** How much longer the rider may be in a jump, in seconds. */
    private double jumpLeft;
    /** The usual time between two reports. */
    private double period = TimeAllowance.REPORT_PERIOD;

    Ride(LevelCollision collision, ReportedPoint point) {
        this.collision = collision;
        this.point = point;
        up = collision.frame().up().direction();
    }

    Vec3 offset() {
        return offset;
    }

    List<Long> pushers() {
        return pushers;
    }

    boolean isPushed() {
        return !pushers.isEmpty();
    }

    /** Call this when the offset has been added to the player's position, or no longer applies. */
    void clear() {
        offset = Vec3.ZERO;
        pushers = List.of();
    }

    /** Call this when the server has moved the player, which ends any jump. */
    void land() {
        jumpLeft = 0;
    }

    /** Call this for each report, with the seconds since the last one. */
    void pass(double elapsed) {
        jumpLeft = Math.max(0, jumpLeft - elapsed);
        period += (Math.min(elapsed, 3 * TimeAllowance.REPORT_PERIOD) - period) / 16;
    }

    /** Carries and pushes the player as the obstacles' last advance does. Returns the radians by which it has turned. */
    double followObstacles(WallCheck walls, double height) {
        if (carrier == 0
                && MovingSolids.near(collision, walls.position().plus(offset), 2 * height)
                        .isEmpty()) {
            return 0;
        }
        Vec3 centre = walls.centre().plus(offset);
        carrier = jumpLeft > 0 && carrier != 0 ? carrier : obstacleUnder(centre, walls, height);
        MovingSolids.Outcome outcome = MovingSolids.follow(walls.probe(), centre, carrier);
        if (outcome == null || GroundEdge.isCrossed(walls.probe(), centre, outcome.centre())) {
            return 0;
        }
        offset = uncrushed(walls, centre, outcome.centre(), outcome.push() != null)
                .minus(walls.centre());
        if (outcome.push() != null) {
            addPushers(MovingSolids.near(collision, outcome.centre(), height / 4));
        }
        return outcome.turn();
    }

    /**
     * Corrects a move of the core by obstacles. The core is above the feet, so the ground stops it too late. And if what
     * has pushed it is left overlapping it, it goes aside as a body does.
     */
    private Vec3 uncrushed(WallCheck walls, Vec3 from, Vec3 to, boolean pushed) {
        double drop = from.minus(to).dot(up);
        Hit ground =
                drop > 0 && !collision.isFlat() ? MovingSolids.still(collision).groundBelow(to, toFeet(walls)) : null;
        Vec3 centre = ground == null ? to : to.plus(up.times(Math.min(drop, toFeet(walls) - ground.distance())));
        return pushed ? Objects.requireNonNullElse(Depenetration.from(walls.probe(), centre, true), centre) : centre;
    }

    /** How far the feet are below the core's centre. */
    private double toFeet(WallCheck walls) {
        return walls.centre().minus(walls.position()).dot(up) + point.lift();
    }

    private void addPushers(List<Long> ids) {
        if (!pushers.containsAll(ids)) {
            pushers = Stream.concat(pushers.stream(), ids.stream()).distinct().toList();
        }
    }

    /** The carrier keeps a player that is well above it, and any other obstacle takes only one that stands on it. */
    private long obstacleUnder(Vec3 centre, WallCheck walls, double height) {
        double toFeet = toFeet(walls);
        Hit below = collision.isFlat() ? null : MovingSolids.before(collision).groundBelow(centre, toFeet + height);
        return below != null && (below.obstacle() == carrier || below.distance() <= toFeet + 2 * STANDING * height)
                ? below.obstacle()
                : 0;
    }

    /**
     * Starts from an accepted report.
     *
     * @param solids the core among the solids that have stood still
     * @param rise how far the reported point has just moved upwards
     * @param undelayed whether the report was made from the server's own position
     */
    void report(
            CoreMove move,
            List<SolidTrack> tracks,
            Probe solids,
            WallCheck walls,
            double height,
            double rise,
            boolean undelayed) {
        long before = carrier;
        clear();
        carrier = 0;
        Vec3 centre = walls.centre();
        double feet = walls.position().dot(up) - point.lift();
        Vec3 wanted = Vec3.ZERO;
        for (SolidTrack track : tracks) {
            if (!track.isObstacle() || carrier != 0) {
                continue;
            }
            boolean delayed = !undelayed && !collision.isFlat();
            int view = delayed && !(track.id == before && isJumping(track, centre, feet, height, rise))
                    ? standingView(track, solids, centre, feet, height, rise)
                    : -1;
            boolean stands = view >= 0;
            if (stands) {
                delay = view * track.spacing;
            } else if (track.id == before
                    || track.top(0) - feet > collision.agent().climb()) {
                view = nearestView(track, undelayed ? 0 : delay);
            }
            if (view >= 0) {
                carrier = track.id;
                double gap = feet - track.top(view);
                boolean lifts = track.top(view) != track.top(0) || track.top(track.viewCount() - 1) != track.top(0);
                wanted =
                        track.carry(view, centre).minus(centre).minus(up.times(lifts && (stands || gap < 0) ? gap : 0));
            } else if (!track.isPossible(0)) {
                addPushers(List.of(track.id));
                wanted = track.carry(track.firstPossible(), centre).minus(centre);
            }
        }
        offset = wanted.isZero()
                ? wanted
                : uncrushed(walls, centre, solids.advance(centre, wanted), isPushed())
                        .minus(centre);
        // A wall may have stopped the push short, with the obstacle already past the player.
        if (isPushed()
                && tracks.stream()
                        .anyMatch(track -> pushers.contains(track.id) && track.separates(centre.plus(offset)))) {
            offset = move.present().minus(centre);
        }
    }

    /** A rider who outruns its lift upwards has jumped. The estimate of its delay then holds until it lands. */
    private boolean isJumping(SolidTrack track, Vec3 centre, double feet, double height, double rise) {
        int view = nearestView(track, delay);
        if (view < 0 || feet - track.top(view) <= STANDING * height) {
            jumpLeft = 0;
        } else if (outruns(rise, track.highestSpeeds(centre).rise(), height)) {
            jumpLeft = LONGEST_JUMP;
        }
        return jumpLeft > 0;
    }

    /** Whether a move is longer than a speed explains. */
    private boolean outruns(double move, double speed, double height) {
        return move > 1.5 * period * speed + STANDING * height / 5;
    }

    /** The view in which the feet are on the top, or -1. Feet that only pass that height do not count. */
    private int standingView(SolidTrack track, Probe solids, Vec3 centre, double feet, double height, double rise) {
        int best = -1;
        double bestScore = Double.POSITIVE_INFINITY;
        for (int view = 0; view < track.viewCount(); view++) {
            double gap = Math.abs(feet - track.top(view));
            double between = Math.abs(track.top(view) - track.top(Math.max(0, view - 1)));
            // Of views that fit equally, as on a level ride, the one nearest to the estimate wins.
            double score = gap + 1e-3 * height * Math.abs(view * track.spacing - delay);
            if (track.isOver(view, 0) && gap <= STANDING * height + between && score < bestScore) {
                best = view;
                bestScore = score;
            }
        }
        if (best < 0) {
            return -1;
        }
        SolidTrack.Speeds speeds = track.highestSpeeds(centre);
        if (outruns(rise, speeds.rise(), height) || outruns(-rise, speeds.fall(), height)) {
            return -1;
        }
        Hit floor = solids.collision().groundBelow(centre, centre.dot(up) - feet + STANDING * height);
        boolean onFloor = floor != null && Math.abs(feet - floor.point().dot(up)) < Math.abs(feet - track.top(best));
        return onFloor ? -1 : best;
    }

    private static int nearestView(SolidTrack track, double delay) {
        int best = -1;
        for (int view = 0; view < track.viewCount(); view++) {
            if (track.isOver(view, 0)
                    && (best < 0 || Math.abs(view * track.spacing - delay) < Math.abs(best * track.spacing - delay))) {
                best = view;
            }
        }
        return best;
    }
}
