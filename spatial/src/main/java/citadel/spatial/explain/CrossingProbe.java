package citadel.spatial.explain;

import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.collision.Hit;
import citadel.spatial.explain.Cause.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a straight line over the real triangles from one island to another, and notes what would stop the agent. */
final class CrossingProbe {
    private static final double WALL_SEVERITY = 7.5;
    private static final int STRIDES_PER_RADIUS = 4;
    private static final int MAX_STRIDES = 400;
    /** How many heights are tried in looking over an obstacle. */
    private static final int LOOKS = 12;
    /** An opening that is narrower than this is a crack in a wall and not a doorway. In radii. */
    private static final double CRACK = 0.5;

    private final AgentProbe probe;
    private final Agent agent;
    /** The line always runs uphill, so a ledge is always met as a step, and ground that falls away is always a gap. */
    private final Segment line;

    private final Map<Kind, Cause> found = new EnumMap<>(Kind.class);
    /** Where the feet have been, about a radius apart. */
    private final List<Vec3> trail = new ArrayList<>();

    private Vec3 feet;
    private double gap;

    private CrossingProbe(AgentProbe probe, Segment span) {
        this.probe = probe;
        this.agent = probe.agent;
        this.line = span.rise(probe.up) < 0 ? span.reversed() : span;
        this.feet = line.from();
    }

    /** The span's ends are on the navmesh. */
    static Barrier examine(AgentProbe probe, WalkableArea area, int fromIsland, int toIsland, Segment span) {
        Segment settled = new Segment(probe.settled(span.from()), probe.settled(span.to()));
        CrossingProbe crossing = new CrossingProbe(probe, settled);
        List<Cause> causes = crossing.causes();
        double severity = causes.stream().mapToDouble(crossing::severity).sum();
        boolean isWall = causes.get(0).kind() == Kind.WALL || causes.get(0).kind() == Kind.FLOOR_ABOVE;
        if (!isWall) {
            // A line over a third island has two barriers, and one may hide the other. It counts as a wall, so that
            // they are found separately.
            boolean overThird = crossing.trail.stream()
                    .mapToInt(area::islandAt)
                    .anyMatch(island -> island != fromIsland && island != toIsland && island != WalkableArea.NO_ISLAND);
            severity = overThird ? WALL_SEVERITY : Math.min(severity, WALL_SEVERITY - 1);
        }
        // Of two places that are otherwise alike, the shorter is the one to show. What lies behind a wall is unknown,
        // so there the length counts for more.
        double length = settled.length() / probe.agent.height();
        return new Barrier(fromIsland, toIsland, settled, causes, severity + (isWall ? length : length / 10));
    }

    /** The part of a barrier's severity that a higher climb would remove. No agent climbs its own height. */
    static double climbSeverity(Barrier barrier, Agent agent) {
        return barrier.causes().stream()
                .filter(cause -> cause.kind() == Kind.STEP && cause.measure() < agent.height())
                .mapToDouble(step -> stepSeverity(step, agent))
                .sum();
    }

    private static double stepSeverity(Cause step, Agent agent) {
        return 1 + 3 * step.measure() / agent.height();
    }

    private List<Cause> causes() {
        if (!walk()) {
            return List.of(new Cause(Kind.WALL));
        }
        if (!climbToEnd()) {
            double above = new Segment(feet, line.to()).rise(probe.up);
            return List.of(above > agent.height() ? new Cause(Kind.FLOOR_ABOVE, above) : new Cause(Kind.WALL));
        }
        if (found.isEmpty()) {
            return List.of(squeeze());
        }
        return found.values().stream()
                .sorted(Comparator.comparingDouble(this::severity).reversed())
                .toList();
    }

    private double severity(Cause cause) {
        return switch (cause.kind()) {
            case WALL, FLOOR_ABOVE -> WALL_SEVERITY;
            case NARROW_OPENING, NARROW_LEDGE -> 1 + Math.max(0, 1 - cause.measure() / (2 * agent.radius()));
            case LOW_CEILING -> 1 + 4 * (1 - cause.measure() / agent.height());
            case STEP -> stepSeverity(cause, agent);
            case SLOPE -> 1 + (cause.measure() - agent.slope()) / 15;
            case GAP -> 1.5 + cause.measure() / agent.height();
            case UNWALKABLE_SURFACE -> 1;
            default -> 3;
        };
    }

    private void note(Cause cause) {
        found.merge(cause.kind(), cause, (old, fresh) -> severity(fresh) > severity(old) ? fresh : old);
    }

    private int strides() {
        return (int) Math.min(MAX_STRIDES, Math.ceil(STRIDES_PER_RADIUS * line.run(probe.up) / agent.radius()));
    }

    /** Returns false at a wall. */
    private boolean walk() {
        int strides = strides();
        for (int i = 1; i <= strides; i++) {
            if (!stride(probe.atHeight(line.at((double) i / strides), feet.dot(probe.up)))) {
                return false;
            }
            if (i % STRIDES_PER_RADIUS == 0 && gap == 0) {
                trail.add(feet);
            }
        }
        return true;
    }

    private boolean stride(Vec3 ahead) {
        double length = feet.distanceTo(ahead);
        double easy = Math.max(probe.knee, length * Math.tan(Math.toRadians(agent.slope())));
        double clear = lowestClearHeight(ahead, easy);
        if (Double.isNaN(clear)) {
            return false;
        }
        double aboveStart = new Segment(line.from(), ahead).rise(probe.up);
        Hit ground = probe.collision.groundBelow(probe.raised(ahead, clear), clear + Math.max(0, aboveStart) + easy);
        double rise = ground == null ? 0 : new Segment(feet, ground.point()).rise(probe.up);
        if (clear > easy && rise <= easy) {
            // This is a fence that is too thin to stand on.
            note(new Cause(Kind.STEP, AgentProbe.greatest(easy, clear, height -> !isClear(ahead, height))));
        }
        if (ground == null) {
            gap += length;
            note(new Cause(Kind.GAP, gap));
            feet = ahead;
            return true;
        }
        if (rise > easy && !probe.isTooSteep(ground)) {
            note(new Cause(Kind.STEP, rise));
        }
        probe.faultsOf(ground).forEach(this::note);
        gap = 0;
        feet = ground.point();
        return true;
    }

    /**
     * Returns the lowest height over the feet at which the way ahead is clear, or NaN. It looks up to the agent's
     * height, or to just over the far end.
     */
    private double lowestClearHeight(Vec3 ahead, double lowest) {
        double highest = Math.max(agent.height(), new Segment(feet, line.to()).rise(probe.up) + probe.knee);
        for (int look = 0; look <= LOOKS; look++) {
            double height = lowest + Math.max(0, highest - lowest) * look / LOOKS;
            if (isClear(ahead, height)) {
                boolean underCeiling = look > 0
                        && !probe.collision.lineOfSight(probe.raised(feet, lowest), probe.raised(feet, height));
                return underCeiling ? Double.NaN : height;
            }
        }
        return Double.NaN;
    }

    private boolean isClear(Vec3 ahead, double height) {
        return probe.collision.raycast(probe.raised(feet, height), ahead.minus(feet)) == null;
    }

    /** The walk may have ended under the far end, as under a balcony. Returns false if that is shut off from below. */
    private boolean climbToEnd() {
        double left = new Segment(feet, line.to()).rise(probe.up);
        if (left <= probe.knee) {
            return true;
        }
        found.remove(Kind.LOW_CEILING);
        note(new Cause(Kind.STEP, left));
        Vec3 over = probe.raised(line.to(), probe.knee);
        Vec3 corner = probe.atHeight(line.from(), over.dot(probe.up));
        return probe.collision.lineOfSight(probe.raised(line.from(), probe.knee), corner)
                && probe.collision.lineOfSight(corner, over);
    }

    /** Finds the cause when the line itself can be walked, so that only the agent's size can be the problem. */
    private Cause squeeze() {
        double sliver = agent.radius() / 100;
        if (probe.sweep(line, sliver, agent.height()) != null) {
            double room = AgentProbe.greatest(
                    probe.knee, agent.height(), height -> probe.sweep(line, sliver, height) == null);
            // With less room than this, the line only grazes a corner.
            return room > probe.knee + agent.radius() ? new Cause(Kind.LOW_CEILING, room) : new Cause(Kind.WALL);
        }
        Vec3 sideways = line.to().minus(line.from()).cross(probe.up);
        if (sideways.length() == 0) {
            return new Cause(Kind.UNKNOWN);
        }
        Vec3 across = sideways.times(1 / sideways.length());
        double opening = opening(across);
        if (opening < CRACK * agent.radius()) {
            return new Cause(Kind.WALL);
        }
        double tight = 2 * AgentProbe.TIGHT * agent.radius();
        if (opening < 0.99 * tight) {
            return new Cause(Kind.NARROW_OPENING, opening);
        }
        Hit middle = groundAt(line.at(0.5));
        double ledge = middle == null ? tight : probe.groundWidth(middle.point(), across);
        if (ledge >= tight && middle != null && probe.isAtSlopeLimit(middle)) {
            return new Cause(Kind.SLOPE, agent.slope());
        }
        if (ledge < tight) {
            return new Cause(Kind.NARROW_LEDGE, ledge);
        }
        // A swept body passes between a wall and the ground's edge by hanging over that edge, which the agent cannot
        // do.
        int strides = strides();
        Stream<Vec3> spots =
                IntStream.rangeClosed(0, strides).mapToObj(i -> probe.settled(line.at((double) i / strides)));
        return probe.narrowestOpening(spots, tight)
                .map(span -> new Cause(Kind.NARROW_OPENING, span.length()))
                .orElse(new Cause(Kind.UNKNOWN));
    }

    private @Nullable Hit groundAt(Vec3 point) {
        return probe.collision.groundBelow(probe.raised(point, probe.knee), 2 * probe.knee);
    }

    /**
     * Returns the width of the widest body that passes along the line or beside it. Each sideways shift is too short to
     * pass through a wall.
     */
    private double opening(Vec3 across) {
        Segment best = line;
        double radius = clearance(best);
        double move = radius / 2;
        for (int tries = 0; tries < 24 && move > agent.radius() / 500; tries++) {
            Segment before = best;
            for (int way = 0; way < 4; way++) {
                // The line slides if both ends move the same way, and else turns.
                Segment moved = new Segment(
                        before.from().plus(across.times(way < 2 ? move : -move)),
                        before.to().plus(across.times(way % 2 == 0 ? move : -move)));
                double wider = probe.sweep(moved, radius, agent.height()) == null ? clearance(moved) : 0;
                if (wider > radius) {
                    best = moved;
                    radius = wider;
                }
            }
            move = best.equals(before) ? move / 2 : radius / 2;
        }
        return 2 * radius;
    }

    private double clearance(Segment way) {
        return AgentProbe.greatest(
                0, AgentProbe.TIGHT * agent.radius(), radius -> probe.sweep(way, radius, agent.height()) == null);
    }
}
