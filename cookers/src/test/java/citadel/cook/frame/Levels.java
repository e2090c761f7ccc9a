package citadel.cook.frame;

import citadel.fixtures.Blockout;
import citadel.map.TriangleMesh;
import java.util.Random;
import java.util.function.BiConsumer;

/** Kinds of level that people make, in seeded sizes: Y up and in metres. */
enum Levels {
    FLOOR_QUAD(false, (level, r) -> {
        double side = between(r, 4, 400);
        level.floor(0, 0, side, side * between(r, 0.7, 1.4), 0);
    }),
    BOX_FLOOR(true, (level, r) -> {
        double side = between(r, 8, 200);
        level.box(0, 0, side, side * between(r, 0.6, 1.5), -between(r, 0.2, 1), 0);
    }),
    WIDE_FLOOR_WITH_CRATES(true, (level, r) -> {
        double side = between(r, 30, 1000);
        level.floor(0, 0, side, side, 0);
        crates(level, r, 20, 20, 0);
    }),
    FLOOR_WITH_ONE_WALL(false, (level, r) -> {
        double side = between(r, 10, 60);
        level.floor(0, 0, side, side, 0).box(side / 2, 0, side / 2 + between(r, 0.2, 1), side * 0.7, 0, 3);
    }),
    OPEN_ROOM(true, (level, r) -> room(level, r, between(r, 4, 9), between(r, 4, 9), between(r, 2.4, 3.2))),
    ROOM_OF_SHEETS(true, (level, r) -> {
        double side = between(r, 4, 12);
        level.floor(0, 0, side, side, 0);
        sheets(level, side, side, between(r, 2.4, 3.2));
    }),
    CLOSED_ROOM(false, (level, r) -> {
        double width = between(r, 3.5, 10);
        double depth = between(r, 3.5, 10);
        room(level, r, width, depth, 3);
        level.box(0, 0, width, depth, 3, 3.2);
    }),
    TOWER(false, (level, r) -> tower(level, r, between(r, 6, 20), r.nextInt(4, 40))),
    TOWER_IN_A_YARD(true, (level, r) -> {
        tower(level, r, between(r, 8, 12), r.nextInt(2, 8));
        level.floor(-15, -15, 25, 25, 0);
    }),
    SHAFT(false, (level, r) -> {
        double side = between(r, 3, 8);
        level.floor(0, 0, side, side, 0);
        sheets(level, side, side, between(r, 15, 120));
    }),
    OPEN_CORRIDOR(false, (level, r) -> corridor(level, r, false)),
    CLOSED_CORRIDOR(false, (level, r) -> corridor(level, r, true)),
    MAZE(true, (level, r) -> maze(level, r, true)),
    WALLS_WITH_NO_FLOOR(true, (level, r) -> maze(level, r, false)),
    SIDE_SCROLLER(false, (level, r) -> strip(level, r, false)),
    SIDE_SCROLLER_WITH_BACKDROP(false, (level, r) -> strip(level, r, true)),
    TERRAIN(false, (level, r) -> terrain(level, r, between(r, 60, 400))),
    TERRAIN_KILOMETRES_WIDE(false, (level, r) -> terrain(level, r, between(r, 1500, 6000))),
    CITY_BLOCKS(false, (level, r) -> {
        level.floor(0, 0, 400, 400, 0);
        for (int block = 0; block < 64; block++) {
            level.pillar(25 + block % 8 * 50, 25 + block / 8 * 50, 20, 4, Math.PI / 4, 0, between(r, 8, 70));
        }
    }),
    FLOATING_PLATFORMS(true, (level, r) -> {
        for (int i = 0; i < 30; i++) {
            double y = r.nextDouble(12);
            level.pillar(r.nextDouble(60), r.nextDouble(60), between(r, 2, 5), 4, r.nextDouble(), y, y + 0.5);
        }
    });

    /**
     * Whether the geometry alone shows the frame. A shaft does not, being a corridor on its end; nor does bare terrain,
     * which looks the same at any size.
     */
    final boolean clear;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    private final BiConsumer<Blockout, Random> builder;

    Levels(boolean clear, BiConsumer<Blockout, Random> builder) {
        this.clear = clear;
        this.builder = builder;
    }

    TriangleMesh make(Random random) {
        Blockout level = new Blockout();
        builder.accept(level, random);
        return level.mesh();
    }

    private static double between(Random random, double low, double high) {
        return low * StrictMath.pow(high / low, random.nextDouble());
    }

    private static void crates(Blockout level, Random random, double width, double depth, double y) {
        for (int left = random.nextInt(1, 5); left > 0; left--) {
            double x = random.nextDouble(width - 1);
            double z = random.nextDouble(depth - 1);
            level.box(x, z, x + 1, z + 1, y, y + 1);
        }
    }

    private static void walls(Blockout level, double width, double depth, double bottom, double top) {
        level.box(0, -0.2, width, 0, bottom, top).box(0, depth, width, depth + 0.2, bottom, top);
        level.box(-0.2, 0, 0, depth, bottom, top).box(width, 0, width + 0.2, depth, bottom, top);
    }

    private static void room(Blockout level, Random random, double width, double depth, double height) {
        level.box(0, 0, width, depth, -0.2, 0);
        walls(level, width, depth, 0, height);
        crates(level, random, width, depth, 0);
    }

    private static void sheets(Blockout level, double width, double depth, double height) {
        double[] corners = {0, 0, width, 0, width, depth, 0, depth, 0, 0};
        for (int i = 0; i < 8; i += 2) {
            int first = level.vertex(corners[i], 0, corners[i + 1]);
            level.vertex(corners[i + 2], 0, corners[i + 3]);
            level.vertex(corners[i + 2], height, corners[i + 3]);
            level.vertex(corners[i], height, corners[i + 1]);
            level.triangle(first, first + 1, first + 2).triangle(first, first + 2, first + 3);
        }
    }

    private static void tower(Blockout level, Random random, double side, int storeys) {
        walls(level, side, side, 0, 3 * storeys);
        for (int y = 0; y < 3 * storeys; y += 3) {
            level.box(0, 1.5, side, side, y - 0.2, y).ramp(0, 0, side, 1.5, y, y + 3);
            crates(level, random, side, side, y);
        }
    }

    private static void corridor(Blockout level, Random random, boolean roofed) {
        double length = between(random, 15, 200);
        double width = between(random, 1.5, 4);
        double height = between(random, 2.5, 6);
        level.floor(0, 0, length, width, 0);
        sheets(level, length, width, height);
        if (roofed) {
            level.floor(0, 0, length, width, height);
        }
    }

    private static void maze(Blockout level, Random random, boolean floored) {
        int cells = random.nextInt(8, 20);
        double cell = between(random, 1.5, 4);
        double height = between(random, 2.5, 5);
        walls(level, cells * cell, cells * cell, 0, height);
        for (int i = 0; i < cells * cells; i++) {
            double x = i % cells * cell;
            double z = Math.floorDiv(i, cells) * cell;
            boolean alongX = random.nextBoolean();
            level.box(x, z, x + (alongX ? cell : 0.2), z + (alongX ? 0.2 : cell), 0, height);
        }
        if (floored) {
            level.floor(0, 0, cells * cell, cells * cell, 0);
        }
    }

    private static void strip(Blockout level, Random random, boolean backdrop) {
        double length = between(random, 60, 600);
        double depth = between(random, 1, 5);
        double height = between(random, 8, 30);
        level.box(0, 0, length, depth, -1, 0);
        for (double x = 5; x < length - 8; x += between(random, 4, 12)) {
            double y = random.nextDouble(1, height);
            level.box(x, 0, x + between(random, 2, 8), depth, y, y + 0.5);
        }
        if (backdrop) {
            level.box(0, -0.5, length, 0, -1, height);
        }
    }

    private static void terrain(Blockout level, Random random, double side) {
        int cells = random.nextInt(40, 70);
        double relief = side * between(random, 0.005, 0.06);
        for (int z = 0; z <= cells; z++) {
            for (int x = 0; x <= cells; x++) {
                double y = relief * StrictMath.sin(x / 7.0) * StrictMath.cos(z / 9.0);
                int here = level.vertex(side * x / cells, y, side * z / cells);
                if (x > 0 && z > 0) {
                    int behind = here - cells - 1;
                    level.triangle(behind - 1, here - 1, behind).triangle(behind, here - 1, here);
                }
            }
        }
    }
}
