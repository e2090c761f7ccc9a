package citadel.cook.tiled;

import citadel.cook.geometry.Lattice;
import citadel.cook.geometry.ParallelogramLattice;
import citadel.cook.geometry.StaggeredLattice;
import citadel.map.MapException;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.math.Vector2D;

/**
 * Where Tiled shows the cells and objects of a map. Halves are rounded down where its renderers round them.
 *
 * @param objects from the numbers that the file stores for an object to the pixels shown; never to be changed
 */
record TiledProjection(Layout layout, Lattice lattice, AffineTransformation objects) {
    static TiledProjection of(Layout layout) throws MapException {
        return switch (layout.orientation()) {
            case ORTHOGONAL, OBLIQUE -> skewed(layout);
            case ISOMETRIC -> isometric(layout);
            case STAGGERED, HEXAGONAL -> staggered(layout);
        };
    }

    /** On an isometric grid, both of an object's axes count a tile as its height. */
    static AffineTransformation isometricObjects(int tileWidth, int tileHeight, int rows) {
        double slope = tileWidth / 2.0 / tileHeight;
        return new AffineTransformation(slope, -slope, originX(tileWidth, rows), 0.5, 0.5, 0);
    }

    private static TiledProjection skewed(Layout layout) throws MapException {
        if ((long) layout.skewX() * layout.skewY() == (long) layout.tileWidth() * layout.tileHeight()) {
            throw new MapException("the skew flattens the map into a line; change it in Map > Map Properties");
        }
        Vector2D across = new Vector2D(layout.tileWidth(), layout.skewY());
        Vector2D down = new Vector2D(layout.skewX(), layout.tileHeight());
        return new TiledProjection(
                layout,
                new ParallelogramLattice(0, across, down, down),
                AffineTransformation.shearInstance(down.getX() / down.getY(), across.getY() / across.getX()));
    }

    private static TiledProjection isometric(Layout layout) {
        double halfWidth = layout.tileWidth() / 2.0;
        double halfHeight = layout.tileHeight() / 2.0;
        Lattice lattice = new ParallelogramLattice(
                originX(layout.tileWidth(), layout.rows()),
                new Vector2D(halfWidth, halfHeight),
                new Vector2D(-halfWidth, halfHeight),
                new Vector2D(-Math.floor(halfWidth), layout.tileHeight()));
        return new TiledProjection(
                layout, lattice, isometricObjects(layout.tileWidth(), layout.tileHeight(), layout.rows()));
    }

    private static double originX(int tileWidth, int rows) {
        return Math.floor(tileWidth / 2.0 * rows);
    }

    private static TiledProjection staggered(Layout layout) throws MapException {
        boolean columns = layout.staggersColumns();
        int half = (columns ? layout.tileHeight() : layout.tileWidth()) / 2;
        int tip = ((columns ? layout.tileWidth() : layout.tileHeight()) - layout.hexSide()) / 2;
        if (half == 0 || tip < 0 || tip + layout.hexSide() == 0) {
            throw new MapException("tiles of " + layout.tileWidth() + " by " + layout.tileHeight()
                    + " pixels with a side length of " + layout.hexSide()
                    + " do not fit together; change them in Map > Map Properties");
        }
        Lattice lattice = new StaggeredLattice(columns, layout.staggersEven(), half, tip, layout.hexSide());
        return new TiledProjection(layout, lattice, new AffineTransformation());
    }
}
