package citadel.cook.godot.scene2d;

import citadel.cook.geometry.Lattice;
import citadel.cook.geometry.ParallelogramLattice;
import citadel.cook.geometry.StaggeredLattice;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.Grid;
import citadel.map.MapException;
import java.util.Objects;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2i;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.math.Vector2D;

/**
 * Where a TileSet puts its cells. Cells of every shape but the square lie in lines, each shifted by half a cell from
 * the last, and the layouts only number them differently. A cell's <i>place</i> along its line counts half cells.
 *
 * @param vertical whether the lines are columns
 */
record TileGrid(Shape shape, Layout layout, boolean vertical, int width, int height) {
    /** In the order of Godot's numbers. */
    enum Shape {
        SQUARE(0),
        ISOMETRIC(0.5),
        HALF_OFFSET_SQUARE(0),
        HEXAGON(0.25);

        /** The part of a cell that reaches into the next line. */
        private final double tip;

        Shape(double tip) {
            this.tip = tip;
        }
    }

    /** In the order of Godot's numbers. */
    enum Layout {
        STACKED,
        STACKED_OFFSET,
        STAIRS_RIGHT,
        STAIRS_DOWN,
        DIAMOND_RIGHT,
        DIAMOND_DOWN
    }

    /** A lattice whose cells are those of the grid once it is moved by (x, y). */
    record Placed(Lattice lattice, double x, double y) {}

    static final int DEFAULT_SIZE = 16;

    static TileGrid of(FileSection tileSet) throws MapException {
        Value given = tileSet.value("tile_size");
        int[] size = given.isPresent() ? Variants.ints(given) : new int[] {DEFAULT_SIZE, DEFAULT_SIZE};
        if (size.length != 2 || size[0] < 1 || size[1] < 1) {
            throw given.expected("two whole numbers from 1 up");
        }
        Shape shape = Shape.values()[tileSet.value("tile_shape").integer(0, 3, 0)];
        return new TileGrid(
                shape,
                Layout.values()[tileSet.value("tile_layout").integer(0, 5, 0)],
                shape != Shape.SQUARE && tileSet.value("tile_offset_axis").integer(0, 1, 0) == 1,
                size[0],
                size[1]);
    }

    /** The centre of a cell, as Godot's {@code map_to_local} gives it. */
    Vector2d centre(int x, int y) {
        Vector2i at = placeAndLine(x, y);
        return inPixels(at.x / 2.0 + 0.5, at.y * (1 - shape.tip) + 0.5);
    }

    /** The corners of a cell, measured from its centre, as x, y pairs. */
    double[] outline() {
        double side = 0.5 - shape.tip;
        double[] corners = shape.tip == 0
                ? new double[] {-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5}
                : new double[] {0, -0.5, 0.5, -side, 0.5, side, 0, 0.5, -0.5, side, -0.5, -side};
        for (int i = 0; i < corners.length; i += 2) {
            Vector2d corner = inPixels(corners[i], corners[i + 1]);
            corners[i] = corner.x;
            corners[i + 1] = corner.y;
        }
        return corners;
    }

    double area() {
        return (1 - shape.tip) * width * height;
    }

    /** Null for hexagons and half-offset squares that the transform turns, slants or mirrors. */
    @Nullable
    Placed placed(Matrix3x2dc world) {
        if (shape == Shape.SQUARE) {
            return parallelograms(world, inPixels(0, 0), inPixels(1, 0), inPixels(0, 1));
        }
        if (shape == Shape.ISOMETRIC) {
            return parallelograms(world, inPixels(0.5 + shift() / 2.0, 0), inPixels(0.5, 0.5), inPixels(-0.5, 0.5));
        }
        if (world.m01() != 0 || world.m10() != 0 || world.m00() <= 0 || world.m11() <= 0) {
            return null;
        }
        double along = vertical ? height * world.m11() : width * world.m00();
        double across = vertical ? width * world.m00() : height * world.m11();
        Lattice lattice = new StaggeredLattice(
                vertical, shift() == 1, along / 2, across * shape.tip, across * (1 - 2 * shape.tip));
        return new Placed(lattice, world.m20(), world.m21());
    }

    /** The column and row of a cell in the lattice that {@link #placed} gives. */
    Vector2i inLattice(int x, int y) {
        Vector2i at = placeAndLine(x, y);
        if (shape == Shape.ISOMETRIC) {
            return new Vector2i((at.y + at.x - shift()) / 2, (at.y - at.x + shift()) / 2);
        }
        return vertical ? new Vector2i(at.y, at.x >> 1) : new Vector2i(at.x >> 1, at.y);
    }

    /** The cell size of a map that is made of these tiles. */
    Grid mapGrid(Matrix3x2dc world, double unitsPerPixel) {
        Vector2d scale = Transforms2D.scale(world);
        Placed upright = Objects.requireNonNull(placed(new Matrix3x2d().scaling(scale.x, scale.y)));
        return upright.lattice().grid(width * scale.x, height * scale.y, unitsPerPixel);
    }

    private Vector2i placeAndLine(int x, int y) {
        if (shape == Shape.SQUARE) {
            return new Vector2i(2 * x, y);
        }
        int along = vertical ? y : x;
        int line = vertical ? x : y;
        return switch (layout) {
            case STACKED, STACKED_OFFSET -> new Vector2i(2 * along + ((line + shift()) & 1), line);
            case STAIRS_RIGHT, STAIRS_DOWN ->
                (layout == Layout.STAIRS_RIGHT) != vertical
                        ? new Vector2i(2 * along + line, line)
                        : new Vector2i(along, 2 * line + along);
            case DIAMOND_RIGHT, DIAMOND_DOWN ->
                (layout == Layout.DIAMOND_RIGHT) != vertical
                        ? new Vector2i(along + line, line - along)
                        : new Vector2i(along - line, line + along);
        };
    }

    /** The place of the first cell of line 0. */
    private int shift() {
        return layout == Layout.STACKED_OFFSET ? 1 : 0;
    }

    /** From fractions of a cell along and across the lines. */
    private Vector2d inPixels(double along, double across) {
        return vertical ? new Vector2d(across * width, along * height) : new Vector2d(along * width, across * height);
    }

    private static Placed parallelograms(Matrix3x2dc world, Vector2d corner, Vector2d across, Vector2d down) {
        world.transformPosition(corner);
        world.transformDirection(across);
        world.transformDirection(down);
        Lattice lattice = new ParallelogramLattice(
                0, new Vector2D(across.x, across.y), new Vector2D(down.x, down.y), new Vector2D());
        return new Placed(lattice, corner.x, corner.y);
    }
}
