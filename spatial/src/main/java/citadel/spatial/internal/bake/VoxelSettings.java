package citadel.spatial.internal.bake;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import java.util.Arrays;

/**
 * The voxel grid of a 3D bake, and the agent measured in it.
 *
 * @param cellSize in map units
 * @param cellHeight in map units
 * @param tileCells the width of a tile
 */
public record VoxelSettings(Agent agent, double cellSize, double cellHeight, int tileCells) {
    /** Ground exactly as steep as the limit is walkable, despite rounding. */
    public static final double SLOPE_ALLOWANCE_DEGREES = 0.05;

    /** In cells: how far a polygon's edge may stray from the voxel outline. */
    public static final float MAX_EDGE_ERROR = 1.3f;

    public static final int POLYGON_CORNERS = 6;

    private static final int TILE_RADII = 32;
    private static final int LEAST_TILE_CELLS = 96;
    private static final int MOST_TILE_CELLS = 256;
    private static final int CELLS_PER_AGENT_HEIGHT = 36;
    private static final int FINEST_CELLS_PER_RADIUS = 6;
    /** The largest level widths, in radii, that get 3, 4, 5 and 6 cells per radius. Finer cells keep more doors. */
    private static final int[] WIDEST = {1000, 500, 400, 333};
    /** Keeps a quotient that should be whole from being rounded to the next cell. */
    private static final double ROUNDING = 1e-6;

    public static VoxelSettings forMap(GameMap map) {
        Agent agent = map.agentOrDefault();
        double cellSize = agent.cellSize();
        if (cellSize == 0) {
            Vec3 size = map.collision().bounds().size();
            double area = size.x() * map.requireFrame().up().depthOf(size);
            double radii = Math.sqrt(area) / agent.radius() * (1 - ROUNDING);
            int cellsPerRadius = 2
                    + (int) Arrays.stream(WIDEST)
                            .filter(widest -> radii <= widest)
                            .count();
            // On the steepest ground, one cell should rise by no more than a step. Otherwise ledges would look like
            // slopes.
            while (cellsPerRadius < FINEST_CELLS_PER_RADIUS
                    && agent.radius() / cellsPerRadius * gradient(agent) > agent.climb()) {
                cellsPerRadius++;
            }
            cellSize = agent.radius() / cellsPerRadius;
        }
        long tileCells = Math.max(
                LEAST_TILE_CELLS, Math.min(MOST_TILE_CELLS, Math.round(TILE_RADII * agent.radius() / cellSize)));
        return new VoxelSettings(agent, cellSize, agent.height() / CELLS_PER_AGENT_HEIGHT, (int) tileCells);
    }

    public int radiusCells() {
        return (int) Math.ceil(agent.radius() / cellSize - ROUNDING);
    }

    public int heightCells() {
        return (int) Math.ceil(agent.height() / cellHeight - ROUNDING);
    }

    /** The largest rise between two neighbouring cells that the agent can take. */
    public int climbCells() {
        return Math.max((int) (agent.climb() / cellHeight + ROUNDING), slopeCells(1));
    }

    /** The largest rise across three cells in a row that is still a slope or a stair. */
    public int steepCells() {
        return Math.max(climbCells(), slopeCells(2));
    }

    /** The margin of neighbouring ground that each tile is baked with. */
    public int borderCells() {
        return radiusCells() + 3;
    }

    /** A patch of fewer cells that joins nothing is dropped. */
    public int minRegionCells() {
        return 16 * radiusCells() * radiusCells();
    }

    /** A region of fewer cells is merged into a neighbour. */
    public int mergeRegionCells() {
        return 100 * radiusCells() * radiusCells();
    }

    public int maxEdgeCells() {
        return 40 * radiusCells();
    }

    private int slopeCells(int run) {
        return (int) Math.ceil(Math.min(run * cellSize * gradient(agent), agent.height() / 2) / cellHeight - ROUNDING);
    }

    private static double gradient(Agent agent) {
        return StrictMath.tan(Math.toRadians(agent.slope()));
    }
}
