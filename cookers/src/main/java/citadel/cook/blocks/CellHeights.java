package citadel.cook.blocks;

import citadel.cook.solid.FaceCut;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids.Side;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The solid part of one cell, as a height field over its floor. The floor is a lattice of squares, each cut in two
 * along a diagonal. Top faces begin, end and cross only on those lines, so blocks can be joined and hidden faces
 * removed with integer arithmetic.
 */
final class CellHeights {
    /** The height over half a square is {@code base + slopeX * x + slopeZ * z}, in lattice units. */
    private record Top(int base, int slopeX, int slopeZ, Block block) {
        double at(double x, double z) {
            return base + slopeX * x + slopeZ * z;
        }
    }

    /** The top along a lattice line, whose height is {@code base + slope * v}. */
    private record Edge(int base, int slope, String skin) {
        static final Edge NONE = new Edge(0, 0, "");

        double at(double v) {
            return base + slope * v;
        }
    }

    /** Lattice units to a cell: an even number. */
    private final int size;

    /** For each square in rows, its western half and then its eastern. Null where nothing stands. */
    private final @Nullable Top[] tops;

    private final boolean full;

    private CellHeights(int size, @Nullable Top[] tops) {
        this.size = size;
        this.tops = tops;
        this.full = Arrays.stream(tops).allMatch(this::isAtCeiling);
    }

    static CellHeights empty(int size) {
        return new CellHeights(size, new Top[2 * size * size]);
    }

    /**
     * Returns a copy with a block added. Of two tops at the same height, an unwalkable one wins, and otherwise the new
     * one.
     */
    CellHeights with(Block block, int steps) {
        Solid solid = block.shape()
                .solid(block.facing(), steps)
                .transformed(new Matrix4d().scaling(size).translate(0.5, 0.5, 0.5));
        @Nullable Top[] joined = tops.clone();
        for (int face = 0; face < solid.faceCount(); face++) {
            if (solid.group(face) == Side.TOP) {
                raise(joined, solid.points(face), block);
            }
        }
        return new CellHeights(size, joined);
    }

    /** The face is a rectangle as seen from above, and its first and third corners are opposite. */
    private void raise(@Nullable Top[] joined, Vector3d[] face, Block block) {
        Vector3d normal = FaceCut.normal(face);
        int slopeX = whole(-normal.x / normal.y);
        int slopeZ = whole(-normal.z / normal.y);
        Top top = new Top(whole(face[0].y - slopeX * face[0].x - slopeZ * face[0].z), slopeX, slopeZ, block);
        Vector3d least = new Vector3d(face[0]).min(face[2]);
        Vector3d most = new Vector3d(face[0]).max(face[2]);
        for (int z = whole(least.z); z < whole(most.z); z++) {
            for (int x = whole(least.x); x < whole(most.x); x++) {
                for (int half = half(x, z, false); half <= half(x, z, true); half++) {
                    double middleX = x + (isEastern(half) ? 0.75 : 0.25);
                    double middleZ = z + (isEastern(half) == isSouthEast(x, z) ? 0.75 : 0.25);
                    Top old = joined[half];
                    double rise = top.at(middleX, middleZ) - (old == null ? 0 : old.at(middleX, middleZ));
                    if (old == null || rise > 0 || (rise == 0 && (old.block.walkable() || !block.walkable()))) {
                        joined[half] = top;
                    }
                }
            }
        }
    }

    boolean isFull() {
        return full;
    }

    int halves() {
        return tops.length;
    }

    /** The floor height in the middle of the cell, as a fraction of the cell's height. It is 0 in a full cell. */
    double floorHeight() {
        int middle = size / 2;
        double lowest = size;
        for (int square = 0; square < 4; square++) {
            boolean west = square % 2 == 0;
            Top top = tops[half(west ? middle - 1 : middle, square < 2 ? middle - 1 : middle, west)];
            lowest = Math.min(lowest, top == null ? 0 : top.at(middle, middle));
        }
        return lowest == size ? 0 : lowest / size;
    }

    /** Adds the faces that no neighbour can hide. */
    void addInnerFaces(FaceMerger faces) {
        for (int half = 0; half < tops.length; half++) {
            Top top = tops[half];
            if (top != null && !isAtCeiling(top)) {
                faces.add(
                        new Plane(CellBox.Y, true, top.base, top.slopeX, top.slopeZ, top.block.topSurface()),
                        outline(half));
            }
        }
        for (int line = 1; line < size; line++) {
            addWalls(CellBox.X, this, line, line, faces);
            addWalls(CellBox.Z, this, line, line, faces);
        }
    }

    /** Adds the visible faces between this cell and its lower neighbour along an axis. */
    void addContactFaces(int axis, CellHeights before, FaceMerger faces) {
        if (axis != CellBox.Y) {
            addWalls(axis, before, size, 0, faces);
            return;
        }
        for (int half = 0; half < tops.length; half++) {
            Top above = tops[half];
            Top below = before.tops[half];
            if (above == null && below != null && isAtCeiling(below)) {
                faces.add(new Plane(CellBox.Y, true, 0, 0, 0, below.block.topSurface()), outline(half));
            } else if (above != null && !isAtCeiling(below)) {
                faces.add(new Plane(CellBox.Y, false, 0, 0, 0, above.block.undersideSurface()), outline(half));
            }
        }
    }

    /** Adds the upright faces on a lattice line, which has the number {@code lineBefore} in {@code before}. */
    private void addWalls(int axis, CellHeights before, int lineBefore, int line, FaceMerger faces) {
        for (int v = 0; v < size; v++) {
            Edge behind = before.edge(axis, lineBefore, v, true);
            Edge ahead = edge(axis, line, v, false);
            double drop = behind.at(v + 0.5) - ahead.at(v + 0.5);
            if (drop != 0) {
                Edge high = drop > 0 ? behind : ahead;
                Edge low = drop > 0 ? ahead : behind;
                faces.add(
                        new Plane(axis, drop > 0, line, 0, 0, high.skin),
                        new Trapezoid(v, v + 1, low.base, low.slope, high.base, high.slope));
            }
        }
    }

    private Edge edge(int axis, int line, int v, boolean behind) {
        int across = behind ? line - 1 : line;
        Top top = tops[axis == CellBox.X ? half(across, v, behind) : half(v, across, behind == isSouthEast(v, across))];
        if (top == null) {
            return Edge.NONE;
        }
        return axis == CellBox.X
                ? new Edge(top.base + top.slopeX * line, top.slopeZ, top.block.skin())
                : new Edge(top.base + top.slopeZ * line, top.slopeX, top.block.skin());
    }

    private Trapezoid outline(int half) {
        int x = half / 2 % size;
        int z = half / 2 / size;
        int slope = isSouthEast(x, z) ? -1 : 1;
        int diagonal = isSouthEast(x, z) ? x + 1 + z : x - z;
        return isEastern(half)
                ? new Trapezoid(z, z + 1, diagonal, slope, x + 1, 0)
                : new Trapezoid(z, z + 1, x, 0, diagonal, slope);
    }

    /** Whether a square's eastern half is also its southern, as on the cell's diagonal from north-east to south-west. */
    private boolean isSouthEast(int x, int z) {
        return x + z == size - 1;
    }

    private int half(int x, int z, boolean eastern) {
        return 2 * (z * size + x) + (eastern ? 1 : 0);
    }

    private static boolean isEastern(int half) {
        return half % 2 == 1;
    }

    private boolean isAtCeiling(@Nullable Top top) {
        return top != null && top.base == size && top.slopeX == 0 && top.slopeZ == 0;
    }

    private static int whole(double nearlyWhole) {
        return (int) Math.round(nearlyWhole);
    }
}
