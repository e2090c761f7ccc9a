package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.spatial.layered.GridStep.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for one step on a layered grid, in terms of {@link GridStates}. Everything that moves on a grid uses them. */
final class StepRules {
    /** The level from which a surfer enters the water, and on which it lands. */
    private static final int SHORE = 3;

    private static final List<Refusal> REFUSALS = List.of(Refusal.values());
    private static final int OFF_MAP = code(Refusal.OFF_MAP);
    private static final int COLLISION = code(Refusal.COLLISION);
    private static final int WALL = code(Refusal.WALL);
    private static final int WATER = code(Refusal.WATER);
    private static final int HEIGHT = code(Refusal.HEIGHT);
    private static final int OBSTACLE = code(Refusal.OBSTACLE);

    final GridInfo info;
    final Layers layers;
    final boolean surf;

    /** Null outside a room. */
    final @Nullable GridObstacles obstacles;

    StepRules(GridInfo info, boolean surf, @Nullable GridObstacles obstacles) {
        this.info = info;
        this.layers = info.layers;
        this.surf = surf;
        this.obstacles = obstacles;
    }

    private static int code(Refusal refusal) {
        return ~REFUSALS.indexOf(refusal);
    }

    static Refusal refusal(int code) {
        return REFUSALS.get(~code);
    }

    /** The state after the step, or a negative code for {@link #refusal}. */
    int step(int state, Heading heading) {
        int x = GridStates.x(state) + heading.dx();
        int y = GridStates.y(state) + heading.dy();
        int height = GridStates.height(state);
        if (!layers.contains(x, y)) {
            return OFF_MAP;
        }
        int from = layers.cell(GridStates.x(state), GridStates.y(state));
        int to = layers.cell(x, y);
        int traits = layers.traits(to);
        if (Traits.ledgeOf(traits) == heading) {
            return jump(x, y, height, heading);
        }
        if (layers.isBlocked(to)) {
            return COLLISION;
        }
        if (Traits.hasWall(layers.traits(from), heading) || Traits.hasWall(traits, heading.opposite())) {
            return WALL;
        }
        if (!surf && info.isWater(to)) {
            return WATER;
        }
        int after = heightOn(to, height);
        boolean mismatch = height != Layers.JOIN && after != Layers.JOIN && after != height;
        if (mismatch && !(surf && getsOnOrOff(from, height, to))) {
            return HEIGHT;
        }
        return bars(x, y, after, heading) ? OBSTACLE : GridStates.of(x, y, after);
    }

    private boolean getsOnOrOff(int from, int height, int to) {
        return (height == SHORE && (layers.traits(to) & Traits.OPEN_WATER) != 0)
                || (layers.height(to) == SHORE && info.isAfloat(from, height));
    }

    /** Levels and walled edges do not stop a jump, but it must land where a walker can be. */
    private int jump(int ledgeX, int ledgeY, int height, Heading heading) {
        int x = ledgeX + heading.dx();
        int y = ledgeY + heading.dy();
        if (!layers.contains(x, y)) {
            return OFF_MAP;
        }
        int landing = layers.cell(x, y);
        if (layers.isBlocked(landing)) {
            return COLLISION;
        }
        if (!surf && info.isWater(landing)) {
            return WATER;
        }
        int after = heightOn(landing, height);
        return bars(ledgeX, ledgeY, height, heading) || bars(x, y, after, heading)
                ? OBSTACLE
                : GridStates.of(x, y, after);
    }

    /** The height of a walker who comes to a cell. */
    int heightOn(int cell, int height) {
        return layers.height(cell) == Layers.BRIDGE ? height : layers.height(cell);
    }

    private boolean bars(int x, int y, int height, Heading heading) {
        return obstacles != null && obstacles.barsEntry(x, y, height, heading);
    }

    boolean isCovered(int x, int y, int height) {
        return obstacles != null && obstacles.covers(x, y, height);
    }

    /** Whether a walker can be put there. */
    boolean isFree(int x, int y, int height) {
        int cell = layers.cell(x, y);
        return !layers.isBlocked(cell) && (surf || !info.isWater(cell)) && !isCovered(x, y, height);
    }
}
