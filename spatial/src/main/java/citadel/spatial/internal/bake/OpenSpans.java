package citadel.spatial.internal.bake;

import citadel.map.MapException;
import java.util.Arrays;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.CompactSpan;
import org.recast4j.recast.RecastConstants;

/**
 * The gaps between a tile's solid spans that are high enough to stand in. It applies the rules of Recast's three filters
 * and gives the compact heightfield that Recast's later stages start from. Reused from tile to tile.
 */
final class OpenSpans {
    private static final int WALKABLE_AREA = 1;
    private static final int MAX_STOREYS = RecastConstants.RC_NOT_CONNECTED;
    private static final int BITS_PER_SIDE = 6;
    private static final int NO_GAP = -1;
    private static final int SKY = RecastConstants.SPAN_MAX_HEIGHT;
    /** The floor of the gap below a column's lowest solid: further down than any step. */
    private static final int BOTTOM = -SKY;

    private final VoxelSettings settings;
    private final int width;
    private final int height;
    private final int climb;
    private final int steep;
    private final int[] firstGaps;
    private final int[] firstSpans;
    /** From a column to its neighbours, in Recast's directions: -X, +Z, +X, -Z. */
    private final int[] sideOffsets;

    private final CompactCell[] cells;
    private int[] floors = new int[0];
    private int[] ceilings = new int[0];
    private float[] grounds = new float[0];
    private CompactSpan[] spans = new CompactSpan[0];
    /** The gap that each compact span was made from. */
    private int[] spanGaps = new int[0];
    /** The span that each gap became, numbered as in {@link SpanGraph}. */
    private int[] gapSpans = new int[0];

    private int[] sideGaps = new int[0];

    private final SpanGraph spanGraph = new SpanGraph();

    OpenSpans(VoxelSettings settings, int width) {
        this.settings = settings;
        this.width = width;
        this.height = settings.heightCells();
        this.climb = settings.climbCells();
        this.steep = settings.steepCells();
        this.firstGaps = new int[width * width + 1];
        this.firstSpans = new int[width * width + 1];
        this.sideOffsets = new int[] {-1, width, 1, -width};
        this.cells = new CompactCell[width * width];
        Arrays.setAll(cells, column -> new CompactCell());
    }

    void collect(SolidSpans solid) {
        int capacity = solid.capacityUsed() + width * width;
        if (floors.length < capacity) {
            capacity += capacity / 4;
            floors = new int[capacity];
            ceilings = new int[capacity];
            grounds = new float[capacity];
        }
        int count = 0;
        for (int column = 0; column < width * width; column++) {
            int floor = BOTTOM;
            float ground = SolidSpans.NO_GROUND;
            for (int span = solid.lowest(column); ; span = solid.above(span)) {
                int ceiling = span == SolidSpans.NONE ? SKY : solid.bottom(span);
                if (ceiling - floor >= height) {
                    floors[count] = floor;
                    ceilings[count] = ceiling;
                    // A kerb or a small steep face is walkable when it is within one step of real ground.
                    grounds[count++] = floor - ground < climb + 1 ? ground : SolidSpans.NO_GROUND;
                }
                if (span == SolidSpans.NONE) {
                    break;
                }
                floor = solid.top(span);
                ground = Math.max(ground, solid.ground(span));
            }
            firstGaps[column + 1] = count;
        }
    }

    /** Returns a fresh field, eroded and with its distances, which is valid until the next call. */
    CompactHeightfield compact(float cellHeight) throws MapException {
        if (spans.length < floors.length) {
            spans = new CompactSpan[floors.length];
            Arrays.setAll(spans, i -> new CompactSpan());
            spanGaps = new int[floors.length];
            gapSpans = new int[floors.length];
            sideGaps = new int[4 * floors.length];
        }
        Arrays.fill(gapSpans, SpanGraph.NONE);
        int count = 0;
        for (int z = 0; z < width; z++) {
            for (int x = 0; x < width; x++) {
                int column = z * width + x;
                boolean atRim = x == 0 || z == 0 || x == width - 1 || z == width - 1;
                for (int gap = firstGaps[column]; gap < firstGaps[column + 1] && !atRim; gap++) {
                    if (grounds[gap] != SolidSpans.NO_GROUND && !isLedge(column, gap, count)) {
                        spanGaps[count] = gap;
                        CompactSpan span = spans[count++];
                        gapSpans[gap] = count;
                        span.y = floors[gap];
                        span.h = ceilings[gap] - floors[gap];
                        span.reg = 0;
                    }
                }
                firstSpans[column + 1] = count;
                cells[column].index = firstSpans[column];
                cells[column].count = count - firstSpans[column];
                if (cells[column].count > MAX_STOREYS) {
                    throw new MapException(
                            "more than " + MAX_STOREYS + " floors lie above one another; split the level");
                }
            }
        }
        spanGraph.reset(count);
        connect();
        spanGraph.erode(settings.radiusCells());
        CompactHeightfield field = new CompactHeightfield();
        field.width = width;
        field.height = width;
        field.borderSize = settings.borderCells();
        field.walkableHeight = height;
        field.walkableClimb = climb;
        field.cs = VoxelTriangles.CELL;
        field.ch = cellHeight;
        field.cells = cells;
        field.spans = spans;
        field.spanCount = count;
        field.areas = new int[count];
        Arrays.setAll(field.areas, span -> spanGraph.isKept(span + 1) ? WALKABLE_AREA : RecastConstants.RC_NULL_AREA);
        field.dist = new int[count];
        field.maxDistance = spanGraph.distanceField(field.dist);
        return field;
    }

    /**
     * Whether a side drops by more than a step, or the surrounding ground is too steep. As a side effect, it records
     * which gap each side leads to.
     */
    private boolean isLedge(int column, int gap, int span) {
        int floor = floors[gap];
        int lowest = floor;
        int highest = floor;
        for (int direction = 0; direction < 4; direction++) {
            int neighbour = column + sideOffsets[direction];
            int reached = NO_GAP;
            for (int other = firstGaps[neighbour]; other < firstGaps[neighbour + 1]; other++) {
                if (Math.min(ceilings[gap], ceilings[other]) - Math.max(floor, floors[other]) >= height
                        && floors[other] - floor <= climb) {
                    lowest = Math.min(lowest, floors[other]);
                    highest = Math.max(highest, floors[other]);
                    reached = other;
                }
            }
            sideGaps[4 * span + direction] = reached;
        }
        return floor - lowest > climb || highest - lowest > steep;
    }

    private void connect() {
        for (int column = 0; column < cells.length; column++) {
            for (int span = firstSpans[column]; span < firstSpans[column + 1]; span++) {
                int sides = 0;
                for (int direction = 0; direction < 4; direction++) {
                    int gap = sideGaps[4 * span + direction];
                    int beside = gap == NO_GAP ? SpanGraph.NONE : gapSpans[gap];
                    spanGraph.setNeighbour(span + 1, direction, beside);
                    int storey = beside == SpanGraph.NONE
                            ? RecastConstants.RC_NOT_CONNECTED
                            : beside - 1 - firstSpans[column + sideOffsets[direction]];
                    sides |= storey << (BITS_PER_SIDE * direction);
                }
                spans[span].con = sides;
            }
        }
    }

    /** A column's gaps run from the lowest up, and end where the next column's start. */
    int firstGap(int column) {
        return firstGaps[column];
    }

    int floorOf(int gap) {
        return floors[gap];
    }

    /** The height of the highest walkable point under a gap, or {@link SolidSpans#NO_GROUND}. */
    float groundOf(int gap) {
        return grounds[gap];
    }

    /** Call before {@link #compact}. */
    void removeGround(int gap) {
        grounds[gap] = SolidSpans.NO_GROUND;
    }

    int gapOf(int span) {
        return spanGaps[span];
    }

    /** The compact span that is one step from another, or -1. */
    int step(int span, int direction) {
        return spanGraph.neighbour(span + 1, direction) - 1;
    }

    /** The real height of a compact span's highest point, in cells. */
    float ground(int span) {
        return grounds[spanGaps[span]];
    }

    /**
     * Returns the real height at a grid corner whose voxel height is {@code roughly}, in cells. Each cell stores its
     * highest point, so on a plane the lowest of the four cells around a corner has that corner's height.
     */
    float groundAt(int cornerX, int cornerZ, float roughly) {
        float lowest = Float.POSITIVE_INFINITY;
        for (int i = 0; i < 4; i++) {
            int column = (cornerZ - i / 2) * width + cornerX - i % 2;
            for (int gap = firstGaps[column]; gap < firstGaps[column + 1]; gap++) {
                if (grounds[gap] != SolidSpans.NO_GROUND && Math.abs(floors[gap] - roughly) <= steep + 1) {
                    lowest = Math.min(lowest, grounds[gap]);
                }
            }
        }
        return lowest == Float.POSITIVE_INFINITY ? roughly : lowest;
    }
}
