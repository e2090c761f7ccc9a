package citadel.spatial.internal.layered;

import citadel.fixtures.LayeredLevel;
import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.spatial.layered.GridPosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A random grid in the games' own behaviour numbers, and a plain breadth-first search over it. */
final class Oracle {
    private static final String SIDES = "EWNS";
    private static final int[] DX = {1, -1, 0, 0};
    private static final int[] DY = {0, 0, -1, 1};
    private static final Map<Integer, String> WALLS = Map.of(
            0x30, "E", 0x31, "W", 0x32, "N", 0x33, "S", 0x34, "NE", 0x35, "NW", 0x36, "SE", 0x37, "SW", 0xC0, "NS",
            0xC1, "EW");
    private static final int[] SPECIAL = {
        0x30, 0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0xC0, 0xC1, 0x38, 0x39, 0x3A, 0x3B, 0x38, 0x39, 0x3A, 0x3B, 0x40
    };
    private static final int[] ELEVATIONS = {3, 3, 3, 3, 3, 4, 4, 4, 0, 0, 15, 15, 15, 1, 1, 1, 7};
    private static final int POND = 0x10;
    private static final int WATERFALL = 0x13;

    final int width;
    final int depth;
    final int[][] elevation;
    final boolean[][] solid;

    /** Each is a cell and an elevation. */
    final Set<GridPosition> crates = new HashSet<>();

    private final int[][] behaviour;

    Oracle(Random random) {
        width = 1 + random.nextInt(24);
        depth = 1 + random.nextInt(24);
        elevation = new int[width][depth];
        solid = new boolean[width][depth];
        behaviour = new int[width][depth];
        double special = random.nextInt(3) * 0.1;
        for (int y = 0; y < depth; y++) {
            for (int x = 0; x < width; x++) {
                int copy = random.nextInt(4);
                elevation[x][y] = copy == 0 && x > 0
                        ? elevation[x - 1][y]
                        : copy == 1 && y > 0 ? elevation[x][y - 1] : ELEVATIONS[random.nextInt(ELEVATIONS.length)];
                if (elevation[x][y] == 1) {
                    behaviour[x][y] = random.nextInt(5) == 0 ? WATERFALL : POND;
                } else if (random.nextDouble() < special) {
                    behaviour[x][y] = SPECIAL[random.nextInt(SPECIAL.length)];
                }
                solid[x][y] = random.nextInt(behaviour[x][y] >> 2 == 0x38 >> 2 ? 2 : 12) == 0;
                elevation[x][y] = solid[x][y] ? 0 : elevation[x][y];
            }
        }
    }

    GameMap map() {
        String[] rows = new String[depth];
        for (int y = 0; y < depth; y++) {
            StringBuilder row = new StringBuilder();
            for (int x = 0; x < width; x++) {
                row.append(solid[x][y] ? '#' : Character.forDigit(elevation[x][y], 16));
            }
            rows[y] = row.toString();
        }
        LayeredLevel level = new LayeredLevel(rows);
        for (int y = 0; y < depth; y++) {
            for (int x = 0; x < width; x++) {
                level.traits(x, y, isWater(x, y) ? Traits.WATER : 0);
                level.traits(x, y, behaviour[x][y] == POND ? Traits.OPEN_WATER : 0);
                for (int side = 0; side < 4; side++) {
                    Heading heading = Heading.ALL.get(side);
                    level.traits(x, y, hasWall(x, y, side) ? Traits.wall(heading) : 0);
                    level.traits(x, y, behaviour[x][y] == 0x38 + side ? Traits.ledge(heading) : 0);
                    level.traits(x, y, behaviour[x][y] == 0x40 + side ? Traits.forced(heading) : 0);
                }
            }
        }
        return level.map("random");
    }

    boolean isWater(int x, int y) {
        return behaviour[x][y] == POND || behaviour[x][y] == WATERFALL;
    }

    private boolean hasWall(int x, int y, int side) {
        return WALLS.getOrDefault(behaviour[x][y], "").indexOf(SIDES.charAt(side)) >= 0;
    }

    private boolean inside(int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < depth;
    }

    GridPosition arrive(int x, int y, int e) {
        return new GridPosition(x, y, elevation[x][y] == 15 ? e : elevation[x][y]);
    }

    boolean isOccupied(int x, int y, int e) {
        return crates.stream()
                .anyMatch(crate -> crate.x() == x
                        && crate.y() == y
                        && (elevation[x][y] != 15 || crate.height() == e || crate.height() == 0 || e == 0));
    }

    List<GridPosition> moves(GridPosition a, boolean surf) {
        List<GridPosition> moves = new ArrayList<>();
        int e = a.height();
        for (int side = 0; side < 4; side++) {
            int x = a.x() + DX[side];
            int y = a.y() + DY[side];
            boolean jump = inside(x, y) && behaviour[x][y] == 0x38 + side;
            if (jump && isOccupied(x, y, e)) {
                continue;
            }
            x += jump ? DX[side] : 0;
            y += jump ? DY[side] : 0;
            if (!inside(x, y) || solid[x][y] || (isWater(x, y) && !surf)) {
                continue;
            }
            int b = elevation[x][y];
            boolean walled = hasWall(a.x(), a.y(), side) || hasWall(x, y, side ^ 1);
            boolean mismatch = e != 0 && b != 0 && b != 15 && b != e;
            boolean getsOn = surf && e == 3 && behaviour[x][y] == POND;
            // Every open cell of elevation 1 is water here, and the tests start no walker at 1 elsewhere.
            boolean getsOff = surf && e == 1 && b == 3;
            GridPosition next = arrive(x, y, e);
            if ((jump || (!walled && (!mismatch || getsOn || getsOff))) && !isOccupied(x, y, next.height())) {
                moves.add(next);
            }
        }
        return moves;
    }

    Map<GridPosition, Integer> stepsFrom(GridPosition start, boolean surf) {
        Map<GridPosition, Integer> steps = new HashMap<>(Map.of(start, 0));
        Deque<GridPosition> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            GridPosition at = queue.remove();
            for (GridPosition next : moves(at, surf)) {
                if (steps.putIfAbsent(next, steps.get(at) + 1) == null) {
                    queue.add(next);
                }
            }
        }
        return steps;
    }
}
