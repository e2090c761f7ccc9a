package citadel.api.query;

import static citadel.api.query.Parameters.AGENT;
import static citadel.api.query.Parameters.CAPSULE_HEIGHT;
import static citadel.api.query.Parameters.CENTER;
import static citadel.api.query.Parameters.COSTS;
import static citadel.api.query.Parameters.DIRECTION;
import static citadel.api.query.Parameters.DISPLACEMENT;
import static citadel.api.query.Parameters.ENTITY_LEVEL;
import static citadel.api.query.Parameters.GOAL;
import static citadel.api.query.Parameters.MAX_DISTANCE;
import static citadel.api.query.Parameters.NEAR;
import static citadel.api.query.Parameters.NEAR_RADIUS;
import static citadel.api.query.Parameters.ORIGIN;
import static citadel.api.query.Parameters.PARTIAL;
import static citadel.api.query.Parameters.POINT;
import static citadel.api.query.Parameters.RADIUS;
import static citadel.api.query.Parameters.START;
import static citadel.api.query.Parameters.SURF;
import static citadel.api.query.Parameters.WALKER_LEVEL;
import static citadel.api.query.Parameters.X;
import static citadel.api.query.Parameters.Y;
import static citadel.api.query.Parameters.coordinate;
import static citadel.api.query.Parameters.heading;
import static citadel.api.query.Parameters.length;
import static citadel.api.query.Parameters.level;
import static citadel.api.query.Parameters.pathOptions;
import static citadel.api.query.Parameters.read;

import citadel.api.ArgumentException;
import citadel.api.MapQueries;
import citadel.api.PathOptions;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridStep;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Every question that scripts and HTTP clients can put to a map. A constant here becomes a Lua call and an HTTP route, with
 * their editor annotations, OpenAPI description and reference entries. Its body calls {@link MapQueries}.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists cannot be changed.
public enum Query {
    FIND_PATH(
            "Finds a route. It gives the corners after `start`, ending at `goal`, or on a layered grid a point for each step.",
            List.of(START, GOAL),
            List.of(PARTIAL, AGENT, COSTS, SURF),
            Result.PATH,
            "points",
            "no_navmesh",
            "start_off_mesh",
            "goal_off_mesh",
            "unreachable") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            Vec3 start = given.vector(START);
            PathResult result = map.findPath(start, given.vector(GOAL), pathOptions(given));
            return result instanceof PathResult.Route route
                    ? new Answer.Route(start, route, map.isLayered())
                    : Answer.None.of((Failure) result);
        }
    },
    REACHABLE(
            "Says whether a path exists. It is cheaper than finding one, since it seldom has to search.",
            List.of(START, GOAL),
            List.of(AGENT, COSTS, SURF),
            Result.BOOLEAN,
            "reachable",
            "no_navmesh") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            Vec3 start = given.vector(START);
            Vec3 goal = given.vector(GOAL);
            PathOptions options = pathOptions(given);
            boolean reachable = map.isReachable(start, goal, options);
            return reachable || map.hasNavmesh(options.agent()) ? new Answer.Flag(reachable) : NO_NAVMESH;
        }
    },
    NEAREST_POINT(
            "Gives the closest walkable point, at any distance.",
            List.of(POINT),
            List.of(AGENT, SURF),
            Result.POINT,
            "point",
            "no_navmesh") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return pointOr(map.nearestPoint(given.vector(POINT), pathOptions(given)), NO_NAVMESH);
        }
    },
    RANDOM_POINT(
            "Gives a walkable point, uniform by area, on the islands with a spawn marker or else on the largest.",
            List.of(),
            List.of(NEAR, NEAR_RADIUS, AGENT, SURF),
            Result.POINT,
            "point",
            "no_navmesh",
            "start_off_mesh") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            PathOptions options = pathOptions(given);
            if (!given.has(NEAR) && !given.has(NEAR_RADIUS)) {
                return pointOr(map.randomPoint(options, given.random()), NO_NAVMESH);
            }
            Vec3 near = given.vector(NEAR);
            double radius = given.has(NEAR_RADIUS) ? given.number(NEAR_RADIUS) : Double.POSITIVE_INFINITY;
            return pointOr(
                    map.randomPointNear(near, radius, options, given.random()),
                    map.hasNavmesh(options.agent()) ? START_OFF_MESH : NO_NAVMESH);
        }
    },
    RAYCAST(
            "Gives the first hit between `origin` and `origin + displacement`.",
            List.of(ORIGIN, DISPLACEMENT),
            List.of(),
            Result.HIT,
            "hit") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return new Answer.Contact(map.raycast(given.vector(ORIGIN), given.vector(DISPLACEMENT)));
        }
    },
    GROUND_HEIGHT(
            "Gives the first hit at or straight below `origin`.",
            List.of(ORIGIN, MAX_DISTANCE),
            List.of(),
            Result.HIT,
            "hit") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return new Answer.Contact(map.groundBelow(given.vector(ORIGIN), length(given, MAX_DISTANCE)));
        }
    },
    LINE_OF_SIGHT(
            "Says whether nothing solid lies between two points.",
            List.of(START, GOAL),
            List.of(),
            Result.BOOLEAN,
            "visible") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return new Answer.Flag(map.lineOfSight(given.vector(START), given.vector(GOAL)));
        }
    },
    SPHERE_OVERLAP(
            "Says whether a surface lies within the radius.",
            List.of(CENTER, RADIUS),
            List.of(),
            Result.BOOLEAN,
            "overlaps") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return new Answer.Flag(map.sphereOverlap(given.vector(CENTER), length(given, RADIUS)));
        }
    },
    SWEEP(
            "Gives the first hit of a moving sphere or upright capsule, whose centre starts at `origin`.",
            List.of(ORIGIN, DISPLACEMENT, RADIUS, CAPSULE_HEIGHT),
            List.of(),
            Result.HIT,
            "hit") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            return new Answer.Contact(map.sweep(
                    given.vector(ORIGIN),
                    given.vector(DISPLACEMENT),
                    length(given, RADIUS),
                    given.has(CAPSULE_HEIGHT) ? length(given, CAPSULE_HEIGHT) : 0));
        }
    },
    CELL(
            "Describes a cell of a layered grid.",
            List.of(X, Y),
            List.of(),
            Result.CELL,
            "cell",
            "not_layered",
            "off_map") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            int x = coordinate(given, X);
            int y = coordinate(given, Y);
            if (!map.isLayered()) {
                return NOT_LAYERED;
            }
            MapQueries.Cell cell = map.cell(x, y);
            return cell == null ? Answer.None.of(GridStep.Refusal.OFF_MAP) : new Answer.Cell(cell);
        }
    },
    CAN_STEP(
            "Tries one step on a layered grid. It gives true and the point where the step ends, or false and the reason.",
            List.of(X, Y, WALKER_LEVEL, DIRECTION),
            List.of(SURF),
            Result.STEP,
            "allowed",
            "not_layered",
            "start_off_mesh",
            "off_map",
            "collision",
            "wall",
            "water",
            "height",
            "obstacle") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            int x = coordinate(given, X);
            int y = coordinate(given, Y);
            int level = level(given, WALKER_LEVEL);
            Heading direction = heading(given, DIRECTION);
            boolean surf = given.flag(SURF);
            if (!map.isLayered()) {
                return NOT_LAYERED;
            }
            GridStep step = map.step(x, y, level, direction, surf);
            if (step instanceof GridStep.Taken taken) {
                return new Answer.Step(taken.to().point());
            }
            return step == null ? START_OFF_MESH : Answer.None.of((GridStep.Refusal) step);
        }
    },
    ENTITIES_AT(
            "Lists the entities on a cell of a layered grid.",
            List.of(X, Y, ENTITY_LEVEL),
            List.of(),
            Result.MARKERS,
            "entities",
            "not_layered") {
        @Override
        public Answer ask(MapQueries map, Arguments given) {
            int x = coordinate(given, X);
            int y = coordinate(given, Y);
            int level = given.has(ENTITY_LEVEL) ? level(given, ENTITY_LEVEL) : Layers.JOIN;
            return map.isLayered() ? new Answer.Markers(map.entitiesAt(x, y, level)) : NOT_LAYERED;
        }
    };

    private static final Answer NO_NAVMESH = Answer.None.of(Failure.NO_NAVMESH);
    private static final Answer START_OFF_MESH = Answer.None.of(Failure.START_OFF_MESH);
    private static final Answer NOT_LAYERED = new Answer.None("not_layered");

    /** The type of a parameter or an option. */
    public enum Kind {
        /** Three numbers. */
        VECTOR,
        /** A number that is not negative, in map units. */
        LENGTH,
        INTEGER,
        /** The {@link Heading#label} of a direction. */
        DIRECTION,
        FLAG,
        TEXT,
        /** A number, or false, for each of some surfaces. */
        COSTS
    }

    /** Which {@link Answer} a query gives when it has one. */
    public enum Result {
        /** {@link Answer.Route}. */
        PATH,
        /** {@link Answer.Point}. */
        POINT,
        /** {@link Answer.Contact}. */
        HIT,
        /** {@link Answer.Flag}. */
        BOOLEAN,
        /** {@link Answer.Cell}. */
        CELL,
        /** {@link Answer.Step}. */
        STEP,
        /** {@link Answer.Markers}. */
        MARKERS
    }

    /**
     * A parameter or an option.
     *
     * @param description whole sentences in Markdown, for the references
     */
    public record Parameter(String name, Kind kind, boolean required, String description) {}

    private final String description;
    private final List<Parameter> parameters;
    private final List<Parameter> options;
    private final Result result;
    private final String resultName;
    private final List<String> reasons;

    Query(
            String description,
            List<Parameter> parameters,
            List<Parameter> options,
            Result result,
            String resultName,
            String... reasons) {
        this.description = description;
        this.parameters = parameters;
        this.options = options;
        this.result = result;
        this.resultName = resultName;
        this.reasons = List.of(reasons);
    }

    /**
     * Reads the arguments and asks the map.
     *
     * @throws ArgumentException for a value out of range. It names one of the {@link #parameters}, unless an option is at fault.
     */
    public abstract Answer ask(MapQueries map, Arguments given);

    /** Reads the required parameters as {@link #ask} would, for a caller that has no map but still reports mistakes. */
    public void check(Arguments given) {
        parameters.stream().filter(Parameter::required).forEach(parameter -> read(given, parameter));
    }

    /** Its name in Lua and in the metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What it does, in Markdown. */
    public String description() {
        return description;
    }

    /** Scripts give these in order, and HTTP clients by name. */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** Scripts give these in a last table, and HTTP clients beside the parameters. */
    public List<Parameter> options() {
        return options;
    }

    public Result result() {
        return result;
    }

    /** The name of its answer, which is the key in JSON. */
    public String resultName() {
        return resultName;
    }

    /** The reasons that it can give for having no answer. */
    public List<String> reasons() {
        return reasons;
    }

    /** Whether it answers yes or no. Such a query says no, rather than nothing, when it gives a reason. */
    public boolean isYesOrNo() {
        return result == Result.BOOLEAN || result == Result.STEP;
    }

    private static Answer pointOr(@Nullable Vec3 point, Answer otherwise) {
        return point == null ? otherwise : new Answer.Point(point);
    }
}
