package citadel.spatial.bake;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;

/**
 * The voxel grid of a 3D bake, and the agent measured in it.
 *
 * @param cellSize in map units
 * @param cellHeight in map units
 * @param tileCells the width of a tile
 */
public record VoxelSettings(Agent agent, double cellSize, double cellHeight, int tileCells) {
    /** In cells: how far a polygon's edge may stray from the voxel outline. */
    public static final float MAX_EDGE_ERROR = 1.3f;
    /** In cells. */
    public static final int MAX_EDGE_LENGTH = 80;
    /** In cells: smaller patches that join nothing are dropped. */
    public static final int MIN_REGION_AREA = 64;
    /** In cells: smaller regions are merged into a neighbour. */
    public static final int MERGE_REGION_AREA = 400;

    public static final int POLYGON_CORNERS = 6;
    /** In cells: the spacing of height samples. */
    public static final int DETAIL_SPACING = 6;

    private static final int TILE_CELLS = 96;
    private static final int CELLS_PER_AGENT_HEIGHT = 36;
    /** A level that would have more columns than this at three cells to the radius is baked at two. */
    private static final double FINE_COLUMNS = 9e6;
    /** Keeps a quotient that should be whole from being rounded to the next cell. */
    private static final double ROUNDING = 1e-6;

    public static VoxelSettings forMap(GameMap map) {
        Agent agent = map.agentOrDefault();
        double cellSize = agent.cellSize();
        if (cellSize == 0) {
            Vec3 size = map.collision().bounds().size();
            double area = size.x() * (map.requireFrame().up() == UpAxis.Y ? size.z() : size.y());
            int cellsPerRadius = area / Math.pow(agent.radius() / 3, 2) <= FINE_COLUMNS * (1 + ROUNDING) ? 3 : 2;
            // On the steepest ground one cell should rise no more than a step, or ledges would pass for slopes.
            while (cellsPerRadius < 6 && agent.radius() / cellsPerRadius * gradient(agent) > agent.climb()) {
                cellsPerRadius++;
            }
            cellSize = agent.radius() / cellsPerRadius;
        }
        return new VoxelSettings(agent, cellSize, agent.height() / CELLS_PER_AGENT_HEIGHT, TILE_CELLS);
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

    /** In map units: how far the detail triangles may be from the voxels. */
    public double detailError() {
        return agent.height() / 9;
    }

    private int slopeCells(int run) {
        return (int) Math.ceil(Math.min(run * cellSize * gradient(agent), agent.height() / 2) / cellHeight - ROUNDING);
    }

    private static double gradient(Agent agent) {
        return StrictMath.tan(Math.toRadians(agent.slope()));
    }
}
