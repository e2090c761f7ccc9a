package citadel.api.query;

import citadel.api.ArgumentException;
import citadel.api.PathOptions;
import citadel.api.query.Query.Kind;
import citadel.api.query.Query.Parameter;
import citadel.map.Agent;
import citadel.map.Heading;
import citadel.map.Layers;
import java.util.Objects;

/** The parameters and options of the queries, and how each becomes a Java value. */
final class Parameters {
    static final Parameter START = required("start", Kind.VECTOR, "Where it starts.");
    static final Parameter GOAL = required("goal", Kind.VECTOR, "Where it ends.");
    static final Parameter POINT = required("point", Kind.VECTOR, "Any point, on the map or off it.");
    static final Parameter ORIGIN = required("origin", Kind.VECTOR, "Where it starts.");
    static final Parameter DISPLACEMENT = required("displacement", Kind.VECTOR, "Its direction and length.");
    static final Parameter MAX_DISTANCE = required("max_distance", Kind.LENGTH, "How far down to look.");
    static final Parameter CENTER = required("center", Kind.VECTOR, "The centre of the sphere.");
    static final Parameter RADIUS = required("radius", Kind.LENGTH, "The radius of the shape.");
    static final Parameter CAPSULE_HEIGHT =
            optional("height", Kind.LENGTH, "Makes it a capsule, this high from tip to tip.");
    static final Parameter X = required("x", Kind.INTEGER, "The column, from 0 in the west.");
    static final Parameter Y = required("y", Kind.INTEGER, "The row, from 0 in the north.");
    static final Parameter WALKER_LEVEL =
            required("height", Kind.INTEGER, "The walker's level, from 0 to 15. It matters only on a bridge.");
    static final Parameter ENTITY_LEVEL = optional(
            "height",
            Kind.INTEGER,
            "A level from 0 to 15. Lists only those that a walker at it meets. 0 meets every level.");
    static final Parameter DIRECTION = required("direction", Kind.DIRECTION, "Which way to step.");

    static final Parameter AGENT = optional("agent", Kind.TEXT, "The name of one of the map's agent sizes.");
    static final Parameter COSTS = optional(
            "costs",
            Kind.COSTS,
            "Costs by surface name, from 0.0001 to 10,000, in place of the map's. False forbids a surface.");
    static final Parameter PARTIAL = optional(
            "partial",
            Kind.FLAG,
            "If there is no route, gives the path to the nearest reachable place, and the reason too.");
    static final Parameter SURF = optional(
            "surf", Kind.FLAG, "On a layered grid, lets the walker enter water. It is an error on any other map.");
    static final Parameter NEAR =
            optional("near", Kind.VECTOR, "Draws from the ground that can be reached from this point.");
    static final Parameter NEAR_RADIUS =
            optional("radius", Kind.LENGTH, "Keeps the point, and the way to it, this close to `near`.");

    private Parameters() {}

    private static Parameter required(String name, Kind kind, String description) {
        return new Parameter(name, kind, true, description);
    }

    private static Parameter optional(String name, Kind kind, String description) {
        return new Parameter(name, kind, false, description);
    }

    /** An option that the query does not take has been refused as unknown, so it reads as absent here. */
    static PathOptions pathOptions(Arguments given) {
        String agent = Objects.requireNonNullElse(given.text(AGENT), Agent.DEFAULT_NAME);
        return new PathOptions(agent, given.costs(COSTS), given.flag(PARTIAL), given.flag(SURF));
    }

    static Object read(Arguments given, Parameter parameter) {
        return switch (parameter.kind()) {
            case VECTOR -> given.vector(parameter);
            case LENGTH -> length(given, parameter);
            case INTEGER -> coordinate(given, parameter);
            case DIRECTION -> heading(given, parameter);
            case FLAG -> given.flag(parameter);
            case TEXT -> String.valueOf(given.text(parameter));
            case COSTS -> given.costs(parameter);
        };
    }

    static double length(Arguments given, Parameter parameter) {
        double length = given.number(parameter);
        if (length < 0) {
            throw new ArgumentException(parameter.name(), "must not be negative");
        }
        return length;
    }

    static int coordinate(Arguments given, Parameter parameter) {
        double value = given.number(parameter);
        if (value != Math.rint(value)) {
            throw new ArgumentException(
                    parameter.name(),
                    "must be a whole number: it counts cells, so divide a coordinate by 16 and round down");
        }
        return (int) value;
    }

    static int level(Arguments given, Parameter parameter) {
        double value = given.number(parameter);
        if (value != Math.rint(value) || value < Layers.JOIN || value > Layers.BRIDGE) {
            throw new ArgumentException(parameter.name(), "must be a whole number from 0 to 15");
        }
        return (int) value;
    }

    static Heading heading(Arguments given, Parameter parameter) {
        String word = given.text(parameter);
        for (Heading heading : Heading.ALL) {
            if (heading.label().equals(word)) {
                return heading;
            }
        }
        throw new ArgumentException(parameter.name(), "must be north, south, east or west");
    }
}
