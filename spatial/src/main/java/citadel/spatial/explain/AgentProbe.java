package citadel.spatial.explain;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Hit;
import citadel.spatial.explain.Cause.Kind;
import citadel.spatial.internal.bake.VoxelSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures the level's real triangles against one agent, in map coordinates. */
final class AgentProbe {
    /** A bake rounds to whole cells, so it can close a passage with this many radii on each side of its middle. */
    static final double TIGHT = 1.75;

    private static final int HALVINGS = 10;

    final Agent agent;
    final Collision collision;
    final Vec3 up;
    /** A height just over the highest step. Anything lower is no obstacle. */
    final double knee;

    private final Set<String> unwalkable;

    /** @param map with the agent to measure as its default */
    AgentProbe(GameMap map, Collision collision) {
        this.agent = map.agentOrDefault();
        this.collision = collision;
        this.up = map.requireFrame().up().direction();
        this.knee = agent.climb() + (agent.height() - agent.climb()) / 100;
        this.unwalkable = map.rules().unwalkable();
    }

    Vec3 raised(Vec3 point, double by) {
        return point.plus(up.times(by));
    }

    Vec3 atHeight(Vec3 point, double height) {
        return raised(point, height - point.dot(up));
    }

    /** Moves a point of the navmesh, whose heights are rough, to the real surface. */
    Vec3 settled(Vec3 point) {
        double error = Math.max(agent.climb(), agent.height() / 4);
        Hit ground = collision.isFlat() ? null : collision.groundBelow(raised(point, error), 2 * error);
        return ground == null ? point : ground.point();
    }

    /** The slope at a hit, in degrees. */
    double slope(Hit ground) {
        return Math.toDegrees(Math.acos(Math.min(1, Math.abs(ground.normal().dot(up)))));
    }

    /** This uses the same limit as the bake. */
    boolean isTooSteep(Hit ground) {
        return slope(ground) > agent.slope() + VoxelSettings.SLOPE_ALLOWANCE_DEGREES;
    }

    boolean isAtSlopeLimit(Hit ground) {
        return Math.abs(slope(ground) - agent.slope()) <= VoxelSettings.SLOPE_ALLOWANCE_DEGREES;
    }

    /** Returns what keeps the agent from standing on a spot, ignoring what is beside it. */
    List<Cause> faultsOf(Hit ground) {
        List<Cause> faults = new ArrayList<>();
        if (ground.surface() != null && unwalkable.contains(ground.surface())) {
            faults.add(new Cause(Kind.UNWALKABLE_SURFACE, 0, ground.surface()));
        }
        if (isTooSteep(ground)) {
            faults.add(new Cause(Kind.SLOPE, slope(ground)));
        }
        Hit ceiling = collision.raycast(raised(ground.point(), knee), up.times(agent.height() - knee));
        if (ceiling != null) {
            faults.add(new Cause(Kind.LOW_CEILING, knee + ceiling.distance()));
        }
        return faults;
    }

    /** What a body meets between the knee and a height, when it walks along a line on the ground. */
    @Nullable
    Hit sweep(Segment line, double radius, double height) {
        double body = Math.max(height - knee, 2 * radius);
        return collision.sweep(raised(line.from(), knee + body / 2), line.to().minus(line.from()), radius, body);
    }

    /** How far a spot is from the nearest wall, counted up to a limit. */
    double clearance(Vec3 spot, double limit) {
        DoublePredicate fits = radius -> sweep(new Segment(spot, spot), radius, agent.height()) == null;
        return fits.test(limit) ? limit : greatest(0, limit, fits);
    }

    /**
     * Returns the line from the nearest wall through a spot to another wall or the ground's edge, or null unless it is
     * shorter than the limit.
     */
    @Nullable
    Segment openingAt(Vec3 spot, double limit) {
        double sliver = agent.radius() / 100;
        Hit wall = sweep(new Segment(spot, spot), clearance(spot, limit) + sliver, agent.height());
        Vec3 foot = wall == null ? spot : atHeight(wall.point(), spot.dot(up));
        double near = foot.distanceTo(spot);
        if (near < sliver || near >= limit) {
            return null;
        }
        Vec3 across = spot.minus(foot).times(1 / near);
        Hit opposite = collision.raycast(raised(spot, knee), across.times(limit - near));
        double far = Math.min(groundBeside(spot, across), opposite == null ? limit : opposite.distance());
        return near + far < limit ? new Segment(foot, spot.plus(across.times(far))) : null;
    }

    /** The narrowest of the openings at some spots, as {@link #openingAt} gives them. */
    Optional<Segment> narrowestOpening(Stream<Vec3> spots, double limit) {
        return spots.flatMap(spot -> Stream.ofNullable(openingAt(spot, limit)))
                .min(Comparator.comparingDouble(Segment::length));
    }

    /** The width of the ground through a spot along a level unit vector, counted as far as it could be too narrow. */
    double groundWidth(Vec3 spot, Vec3 across) {
        return groundBeside(spot, across) + groundBeside(spot, across.times(-1));
    }

    private double groundBeside(Vec3 spot, Vec3 direction) {
        double stride = agent.radius() / 16;
        Vec3 here = spot;
        double distance = 0;
        for (; distance < 2 * TIGHT * agent.radius(); distance += stride) {
            double reach = Math.max(knee, stride * Math.tan(Math.toRadians(agent.slope())));
            Hit ground = collision.groundBelow(raised(here.plus(direction.times(stride)), reach), 2 * reach);
            if (ground == null || !faultsOf(ground).isEmpty()) {
                return distance + stride / 2;
            }
            here = ground.point();
        }
        return distance;
    }

    /** The greatest value in a range that passes a test which all lower values pass too. */
    static double greatest(double low, double high, DoublePredicate passes) {
        double passed = low;
        double failed = high;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (passed + failed) / 2;
            if (passes.test(middle)) {
                passed = middle;
            } else {
                failed = middle;
            }
        }
        return passed;
    }
}
