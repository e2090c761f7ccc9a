package citadel.cook.geometry;

import citadel.map.Grid;
import citadel.map.MapException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** A grid of equal cells that tile the 2D plane, numbered by column and row. Either number may be negative. */
public abstract sealed class Lattice permits ParallelogramLattice, StaggeredLattice {
    /** The default agent is half a cell wide, so this keeps it to three quarters of the narrowest corridor. */
    private static final double MAX_CELL_PER_GAP = 1.5;

    /**
     * Receives a 2D region as pieces that do not overlap, and the edges around the whole region. A receiver that needs
     * only the pieces can ignore the edges.
     */
    interface Outline {
        /** A triangle or a convex quadrilateral: x, y pairs, anticlockwise as seen with x to the right and y down. */
        void area(double... corners) throws MapException;

        /** The inside is on the right of the edge, seen the same way. */
        default void edge(double x0, double y0, double x1, double y1) throws MapException {}
    }

    /** A set of cells, which merge where they touch. Not thread-safe. */
    interface Region {
        void add(int column, int row) throws MapException;

        /** Call once. */
        void trace(Outline outline) throws MapException;
    }

    /** The point at which the bottom left corner of a cell's image stands. */
    public abstract Coordinate anchor(int column, int row);

    /** The corners of a cell, measured from its anchor, as x, y pairs. */
    public abstract double[] cell();

    /** The column and row at a point, with fractions. Staggered cells interlock, so there it may be half a cell out. */
    public abstract Coordinate cellAt(double x, double y);

    /** The width of the narrowest place in a corridor that is one cell wide. */
    public abstract double narrowestGap();

    /** The tile size, made smaller where the default agent that follows from it would not pass between cells. */
    public Grid grid(double tileWidth, double tileHeight, double scale) {
        double unit = scale * Math.min(1, MAX_CELL_PER_GAP * narrowestGap() / Math.min(tileWidth, tileHeight));
        return new Grid((float) (tileWidth * unit), (float) (tileHeight * unit));
    }

    abstract Region newRegion();

    /** Outputs the areas of the cells from the box's minimum corner up to, but not including, its maximum corner. */
    abstract void cover(Envelope cells, Outline outline) throws MapException;
}
