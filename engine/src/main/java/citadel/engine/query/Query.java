package citadel.engine.query;

import static citadel.engine.query.Query.Parameter.integer;
import static citadel.engine.query.Query.Parameter.length;
import static citadel.engine.query.Query.Parameter.vector;

import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import java.util.List;
import java.util.Locale;

/** Every question that can be put to a map. */
@SuppressWarnings("ImmutableEnumChecker") // The lists cannot be changed.
public enum Query {
    FIND_PATH(List.of(vector("start"), vector("goal")), List.of("partial", "agent", "costs", "surf")),
    REACHABLE(List.of(vector("start"), vector("goal")), List.of("agent", "costs", "surf")),
    NEAREST_POINT(List.of(vector("point")), List.of("agent", "surf")),
    RANDOM_POINT(List.of(), List.of("near", "radius", "agent", "surf")),
    RAYCAST(List.of(vector("origin"), vector("displacement")), List.of()),
    GROUND_HEIGHT(List.of(vector("origin"), length("max_distance")), List.of()),
    LINE_OF_SIGHT(List.of(vector("start"), vector("goal")), List.of()),
    SPHERE_OVERLAP(List.of(vector("center"), length("radius")), List.of()),
    SWEEP(
            List.of(vector("origin"), vector("displacement"), length("radius"), new Parameter("height", Kind.HEIGHT)),
            List.of()),
    CELL(List.of(integer("x"), integer("y")), List.of()),
    CAN_STEP(
            List.of(integer("x"), integer("y"), integer("height"), new Parameter("direction", Kind.DIRECTION)),
            List.of("surf")),
    ENTITIES_AT(List.of(integer("x"), integer("y"), new Parameter("height", Kind.LEVEL)), List.of());

    public enum Kind {
        VECTOR,
        LENGTH,
        /** An optional length. */
        HEIGHT,
        INTEGER,
        DIRECTION,
        /** An optional height on a layered grid. */
        LEVEL
    }

    /** Scripts give these in order, and HTTP clients by name. */
    public record Parameter(String name, Kind kind) {
        static Parameter vector(String name) {
            return new Parameter(name, Kind.VECTOR);
        }

        static Parameter integer(String name) {
            return new Parameter(name, Kind.INTEGER);
        }

        static Parameter length(String name) {
            return new Parameter(name, Kind.LENGTH);
        }
    }

    private final List<Parameter> parameters;
    private final List<String> options;

    Query(List<Parameter> parameters, List<String> options) {
        this.parameters = parameters;
        this.options = options;
    }

    /** Its name in Lua and in the metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public List<String> options() {
        return options;
    }

    /** Whether it answers yes or no, and so says no where it has no answer. */
    public boolean isVerdict() {
        return this == REACHABLE || this == LINE_OF_SIGHT || this == SPHERE_OVERLAP || this == CAN_STEP;
    }

    public Answer ask(QueriedMap map, Arguments given) {
        return switch (this) {
            case FIND_PATH -> WalkQueries.findPath(map, given);
            case REACHABLE -> WalkQueries.reachable(map, given);
            case NEAREST_POINT -> WalkQueries.nearestPoint(map, given);
            case RANDOM_POINT -> WalkQueries.randomPoint(map, given);
            case RAYCAST -> new Answer.Contact(map.collision().raycast(given.vector(0), given.vector(1)));
            case GROUND_HEIGHT -> new Answer.Contact(map.collision().groundBelow(given.vector(0), lengthAt(given, 1)));
            case LINE_OF_SIGHT -> new Answer.Verdict(map.collision().lineOfSight(given.vector(0), given.vector(1)));
            case SPHERE_OVERLAP ->
                new Answer.Verdict(map.collision().sphereOverlap(given.vector(0), lengthAt(given, 1)));
            case SWEEP -> sweep(map.collision(), given);
            case CELL -> CellQueries.cell(map, given);
            case CAN_STEP -> CellQueries.canStep(map, given);
            case ENTITIES_AT -> CellQueries.entitiesAt(map, given);
        };
    }

    /** Throws for a required parameter that will not do. It needs no map. */
    public void check(Arguments given) {
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).kind == Kind.VECTOR) {
                given.vector(i);
            } else if (parameters.get(i).kind == Kind.LENGTH) {
                lengthAt(given, i);
            } else if (parameters.get(i).kind == Kind.INTEGER) {
                CellQueries.coordinateAt(given, i);
            } else if (parameters.get(i).kind == Kind.DIRECTION) {
                CellQueries.headingAt(given, i);
            }
        }
    }

    private static Answer sweep(Collision collision, Arguments given) {
        Vec3 origin = given.vector(0);
        Vec3 displacement = given.vector(1);
        double radius = lengthAt(given, 2);
        double height = given.has(3) ? lengthAt(given, 3) : 0;
        return new Answer.Contact(collision.sweep(origin, displacement, radius, height));
    }

    private static double lengthAt(Arguments given, int index) {
        double length = given.number(index);
        if (length < 0) {
            throw given.invalid(index, "must not be negative");
        }
        return Math.min(length, Arguments.MAX_MAGNITUDE);
    }
}
