package citadel.cook.geometry;

import citadel.cook.geometry.Lattice.Outline;
import citadel.map.MapException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.math.Vector2D;

/** A square grid, stretched and slanted. Its cells merge as squares, which are then put in their place. */
public final class ParallelogramLattice extends Lattice {
    private final double originX;
    private final Vector2D across;
    private final Vector2D down;
    private final Vector2D toAnchor;
    private final double signedArea;

    /**
     * The first corner of cell (0, 0) is at (originX, 0). The two steps must not be parallel.
     *
     * @param across the step to the next column
     * @param down the step to the next row
     * @param toAnchor from a cell's first corner
     */
    public ParallelogramLattice(double originX, Vector2D across, Vector2D down, Vector2D toAnchor) {
        this.originX = originX;
        this.across = across;
        this.down = down;
        this.toAnchor = toAnchor;
        signedArea = across.getX() * down.getY() - across.getY() * down.getX();
    }

    @Override
    public Coordinate anchor(int column, int row) {
        return new Coordinate(x(column, row) + toAnchor.getX(), y(column, row) + toAnchor.getY());
    }

    @Override
    public double[] cell() {
        double[] corners = corners(0, 0, 1, 1);
        for (int i = 0; i < corners.length; i += 2) {
            corners[i] -= originX + toAnchor.getX();
            corners[i + 1] -= toAnchor.getY();
        }
        return corners;
    }

    @Override
    public Coordinate cellAt(double x, double y) {
        return new Coordinate(
                ((x - originX) * down.getY() - y * down.getX()) / signedArea,
                (y * across.getX() - (x - originX) * across.getY()) / signedArea);
    }

    @Override
    public double narrowestGap() {
        return Math.abs(signedArea) / Math.max(across.length(), down.length());
    }

    @Override
    Region newRegion() {
        RectangleUnion squares = new RectangleUnion();
        return new Region() {
            @Override
            public void add(int column, int row) throws MapException {
                squares.add((float) column, (float) row, column + 1f, row + 1f);
            }

            @Override
            public void trace(Outline outline) throws MapException {
                squares.trace(slanted(outline));
            }
        };
    }

    @Override
    void cover(Envelope cells, Outline outline) throws MapException {
        outline.area(corners(cells.getMinX(), cells.getMinY(), cells.getMaxX(), cells.getMaxY()));
    }

    private RectangleUnion.Outline slanted(Outline outline) {
        return new RectangleUnion.Outline() {
            @Override
            public void area(float x0, float z0, float x1, float z1) throws MapException {
                outline.area(corners(x0, z0, x1, z1));
            }

            @Override
            public void edge(float x0, float z0, float x1, float z1) throws MapException {
                if (signedArea > 0) {
                    outline.edge(x(x0, z0), y(x0, z0), x(x1, z1), y(x1, z1));
                } else {
                    outline.edge(x(x1, z1), y(x1, z1), x(x0, z0), y(x0, z0));
                }
            }
        };
    }

    private double[] corners(double left, double top, double right, double bottom) {
        // A steep slant mirrors the grid.
        double from = signedArea > 0 ? left : right;
        double to = signedArea > 0 ? right : left;
        return new double[] {
            x(from, top), y(from, top), x(from, bottom), y(from, bottom),
            x(to, bottom), y(to, bottom), x(to, top), y(to, top)
        };
    }

    private double x(double column, double row) {
        return originX + column * across.getX() + row * down.getX();
    }

    private double y(double column, double row) {
        return column * across.getY() + row * down.getY();
    }
}
