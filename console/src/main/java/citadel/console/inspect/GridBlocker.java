package citadel.console.inspect;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import java.util.Locale;

/** One thing that keeps a walker on a layered grid from its goal. The text is a clause, and the remedy a sentence. */
public record GridBlocker(Kind kind, Vec3 from, Vec3 to, String text, String remedy) {
    public enum Kind {
        OFF_GRID,
        WRONG_LEVEL,
        WATER,
        LEDGE,
        HEIGHT_MISMATCH,
        WALLED_EDGE,
        BLOCKED_CELL;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /**
     * Why no path starts or ends at a point. A start is never on the wrong level, because it takes the level of its
     * cell.
     */
    static GridBlocker ofEnd(Layers layers, String end, Vec3 point) {
        int x = GridPosition.cellOf(point.x());
        int y = GridPosition.cellOf(point.z());
        if (!layers.contains(x, y)) {
            String remedy = "Keep x from 0 to below " + layers.columns() * Layers.CELL + ", and z from 0 to below "
                    + layers.rows() * Layers.CELL + ".";
            return new GridBlocker(Kind.OFF_GRID, point, point, "the " + end + " is off the grid", remedy);
        }
        int cell = layers.cell(x, y);
        String place = "the " + end + " is on " + ReportFormat.cell(x, y);
        if (layers.isBlocked(cell)) {
            String what =
                    Kind.LEDGE == kindOfBlocked(layers, cell) ? "a ledge that is only jumped over" : "which is blocked";
            return new GridBlocker(Kind.BLOCKED_CELL, point, point, place + ", " + what, "Choose a cell beside it.");
        }
        return new GridBlocker(
                Kind.WRONG_LEVEL,
                point,
                point,
                place + ", whose height is " + layers.height(cell) + " and not " + Math.round(point.y()),
                "Give the goal that height, or 0 for any.");
    }

    /** For a goal on a bridge that the walker reaches at another level. */
    static GridBlocker ofArrival(GridPosition arrival, Vec3 goal) {
        return new GridBlocker(
                Kind.WRONG_LEVEL,
                arrival.point(),
                goal,
                "the walker comes to the bridge at " + name(arrival) + " at height " + arrival.height() + " and not "
                        + Math.round(goal.y()) + ", and a bridge keeps its level",
                "Give the goal that height, or 0 for any; or join the two levels with a cell of height 0.");
    }

    static GridBlocker ofWater(GridPosition from, GridPosition to) {
        return new GridBlocker(
                Kind.WATER,
                from.point(),
                to.point(),
                "the step from " + name(from) + " to " + name(to) + " needs surfing",
                "Turn surfing on, or bridge the water.");
    }

    /** Classifies a step inside the grid that is refused even with surfing. */
    static Kind kindOf(Layers layers, GridPosition to, GridStep.Refusal refusal) {
        return switch (refusal) {
            case HEIGHT -> Kind.HEIGHT_MISMATCH;
            case WALL -> Kind.WALLED_EDGE;
            default -> kindOfBlocked(layers, layers.cell(to.x(), to.y()));
        };
    }

    private static Kind kindOfBlocked(Layers layers, int cell) {
        return Traits.ledgeOf(layers.traits(cell)) == null ? Kind.BLOCKED_CELL : Kind.LEDGE;
    }

    static GridBlocker ofStep(Layers layers, Kind kind, GridPosition from, Heading heading, GridPosition to) {
        int traits = layers.traits(layers.cell(to.x(), to.y()));
        Heading jump = Traits.ledgeOf(traits);
        String text = name(to) + " is blocked";
        String remedy = "Clear its collision.";
        if (kind == Kind.WALLED_EDGE) {
            text = "a wall runs between " + name(from) + " and " + name(to);
            remedy = "Use a block whose behaviour has no wall on that edge.";
        } else if (kind == Kind.HEIGHT_MISMATCH) {
            text = "a walker at height " + from.height() + " on " + name(from) + " cannot step to " + name(to)
                    + ", of height " + to.height();
            boolean isShore = ((traits | layers.traits(layers.cell(from.x(), from.y()))) & Traits.WATER) != 0;
            remedy = isShore
                    ? "A surfer gets on to open water, and off any, only at height 3. Put such a shore here."
                    : "Put a cell of height 0, such as stairs, between the two levels.";
        } else if (jump != null && jump == heading) {
            text = "the jump over the ledge at " + name(to) + " has no open cell to land on";
            remedy = "Open the cell beyond the ledge.";
        } else if (jump != null) {
            text = "the ledge at " + name(to) + " is only jumped heading " + jump.label();
            remedy = "Leave a gap in the ledge, or a way round it.";
        }
        return new GridBlocker(kind, from.point(), to.point(), text, remedy);
    }

    private static String name(GridPosition position) {
        return ReportFormat.cell(position.x(), position.y());
    }
}
