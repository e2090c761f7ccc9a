package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import org.jspecify.annotations.Nullable;

/** Turns points into cells and heights. */
final class GridPoints {
    /** A goal that is further off the grid than this many cells is clamped, so that no sum overflows. */
    private static final int FAR = 1 << 24;

    private GridPoints() {}

    /** The height that a point asks for. Like 0, a height of 15 or one out of range names no level. */
    static int heightOf(Vec3 point) {
        long height = Math.round(point.y());
        return isLevel(height) ? (int) height : Layers.JOIN;
    }

    static boolean isLevel(long height) {
        return height > Layers.JOIN && height < Layers.BRIDGE;
    }

    static @Nullable GridPosition positionAt(StepRules rules, Vec3 point) {
        int x = GridPosition.cellOf(point.x());
        int y = GridPosition.cellOf(point.z());
        Layers layers = rules.layers;
        return layers.contains(x, y) && !layers.isBlocked(layers.cell(x, y))
                ? new GridPosition(x, y, rules.heightOn(layers.cell(x, y), heightOf(point)))
                : null;
    }

    /** A cell that joins levels is on all of them, so it meets a goal of any height. */
    static GridGoal goalAt(Layers layers, Vec3 point) {
        int x = Math.max(-FAR, Math.min(FAR, GridPosition.cellOf(point.x())));
        int y = Math.max(-FAR, Math.min(FAR, GridPosition.cellOf(point.z())));
        boolean joins = layers.contains(x, y) && layers.height(layers.cell(x, y)) == Layers.JOIN;
        return new GridGoal(x, y, joins ? Layers.JOIN : heightOf(point));
    }

    /** The free cell whose middle is closest on the plan, found in widening rings. */
    static @Nullable GridPosition nearest(StepRules rules, Vec3 point) {
        Layers layers = rules.layers;
        GridGoal wanted = goalAt(layers, point);
        int middleX = Math.max(0, Math.min(layers.columns() - 1, wanted.x()));
        int middleY = Math.max(0, Math.min(layers.rows() - 1, wanted.y()));
        double atX = Math.max(-FAR, Math.min(FAR, point.x() / Layers.CELL)) - 0.5;
        double atY = Math.max(-FAR, Math.min(FAR, point.z() / Layers.CELL)) - 0.5;
        GridPosition best = null;
        double least = Double.POSITIVE_INFINITY;
        int rings = Math.max(layers.columns(), layers.rows());
        // No cell of ring n is nearer than n - 0.5.
        for (int ring = 0; ring < rings && ring - 0.5 < Math.sqrt(least); ring++) {
            for (int y = Math.max(0, middleY - ring); y <= Math.min(layers.rows() - 1, middleY + ring); y++) {
                boolean whole = Math.abs(y - middleY) == ring;
                int east = Math.min(layers.columns() - 1, middleX + ring);
                for (int x = whole ? Math.max(0, middleX - ring) : middleX - ring;
                        x <= east;
                        x += whole ? 1 : 2 * ring) {
                    double squared = (x - atX) * (x - atX) + (y - atY) * (y - atY);
                    if (x >= 0 && squared < least) {
                        int height = rules.heightOn(layers.cell(x, y), heightOf(point));
                        if (rules.isFree(x, y, height)) {
                            best = new GridPosition(x, y, height);
                            least = squared;
                        }
                    }
                }
            }
        }
        return best;
    }
}
