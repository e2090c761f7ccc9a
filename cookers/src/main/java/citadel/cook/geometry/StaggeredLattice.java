package citadel.cook.geometry;

import citadel.cook.geometry.Lattice.Outline;
import citadel.map.MapException;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/**
 * Lines of hexagons, every other one shifted by half a cell. With sides of no length they are diamonds.
 *
 * <p>Seen with the lines as rows, a cell is a rectangular body with a triangular tip above and below. Neighbouring bodies
 * merge into a rectangle. The tips of two lines interlock in the seam between them, and merge into a trapezoid. The
 * ends of those pieces are just the edges of the region. A cell's <i>place</i> is its left edge, counted in half cells.
 */
public final class StaggeredLattice extends Lattice {
    private static final int MAX_CELLS = 20_000_000;

    /** The ground needs a triangle for every cell on its border. */
    private static final int MAX_CELLS_ACROSS = 65_536;

    /** Makes lines and places positive, so that the two sort as one long. */
    private static final long BIAS = 1 << 30;

    private final boolean linesAreColumns;
    private final int shiftedParity;
    private final double half;
    private final double tip;
    private final double side;

    /**
     * @param half half of a cell's extent along its line
     * @param tip the height of a tip
     * @param side the height of a body
     */
    public StaggeredLattice(boolean linesAreColumns, boolean evenLinesShift, double half, double tip, double side) {
        this.linesAreColumns = linesAreColumns;
        this.shiftedParity = evenLinesShift ? 0 : 1;
        this.half = half;
        this.tip = tip;
        this.side = side;
    }

    @Override
    public Coordinate anchor(int column, int row) {
        return linesAreColumns
                ? new Coordinate(top(column), (place(column, row) + 2) * half)
                : new Coordinate(place(row, column) * half, top(row + 1) + tip);
    }

    @Override
    public double[] cell() {
        double[] corners = inPlan(hexagon(0, 0));
        for (int i = 1; i < corners.length; i += 2) {
            corners[i] -= linesAreColumns ? 2 * half : top(1) + tip;
        }
        return corners;
    }

    @Override
    public Coordinate cellAt(double x, double y) {
        double line = ((linesAreColumns ? x : y) - tip / 2) / top(1);
        double index = ((linesAreColumns ? y : x) - place((int) Math.floor(line), 0) * half) / (2 * half);
        return linesAreColumns ? new Coordinate(line, index) : new Coordinate(index, line);
    }

    @Override
    public double narrowestGap() {
        double betweenLines = polygon(0, 2).distance(polygon(1, -1));
        return side > 0 ? Math.min(side, betweenLines) : betweenLines;
    }

    @Override
    Region newRegion() {
        LongStream.Builder cells = LongStream.builder();
        return new Region() {
            private int count;

            @Override
            public void add(int column, int row) throws MapException {
                if (++count > MAX_CELLS) {
                    throw new MapException("there are more than the limit of 20 million solid cells; split the map");
                }
                int line = linesAreColumns ? column : row;
                cells.add(((line + BIAS) << 32) | (place(line, linesAreColumns ? row : column) + BIAS));
            }

            @Override
            public void trace(Outline outline) throws MapException {
                long[] bodies = cells.build().toArray();
                long[] tips = Arrays.copyOf(bodies, 2 * bodies.length);
                for (int i = 0; i < bodies.length; i++) {
                    tips[bodies.length + i] = bodies[i] + (1L << 32);
                }
                forEachRun(bodies, 2, (line, first, last) -> body(line, first, last, outline));
                forEachRun(tips, 1, (line, first, last) -> seam(line, first, last, outline));
            }
        };
    }

    @Override
    void cover(Envelope cells, Outline outline) throws MapException {
        if (Math.max(cells.getWidth(), cells.getHeight()) > MAX_CELLS_ACROSS) {
            throw new MapException("the map is more than the limit of " + MAX_CELLS_ACROSS + " cells across; split it");
        }
        int firstLine = (int) (linesAreColumns ? cells.getMinX() : cells.getMinY());
        int endLine = (int) (linesAreColumns ? cells.getMaxX() : cells.getMaxY());
        int first = (int) (linesAreColumns ? cells.getMinY() : cells.getMinX());
        int last = (int) (linesAreColumns ? cells.getMaxY() : cells.getMaxX()) - 1;
        for (int line = firstLine; line < endLine; line++) {
            body(line, place(line, first), place(line, last), outline);
            if (line > firstLine) {
                seam(line, 2L * first, 2L * last + 1, outline);
            }
        }
        for (int index = first; index <= last; index++) {
            seam(firstLine, place(firstLine, index), place(firstLine, index), outline);
            seam(endLine, place(endLine - 1, index), place(endLine - 1, index), outline);
        }
    }

    private interface Run {
        void accept(int line, long firstPlace, long lastPlace) throws MapException;
    }

    private static void forEachRun(long[] keys, int step, Run run) throws MapException {
        Arrays.sort(keys);
        int start = 0;
        for (int i = 0; i < keys.length; i++) {
            if (i + 1 == keys.length || keys[i + 1] - keys[i] > step) {
                run.accept((int) ((keys[i] >> 32) - BIAS), (int) keys[start] - BIAS, (int) keys[i] - BIAS);
                start = i + 1;
            }
        }
    }

    private void body(int line, long first, long last, Outline outline) throws MapException {
        if (side > 0) {
            strip(top(line) + tip, top(line + 1), first, first, last + 2, last + 2, outline);
        }
    }

    /** The seam above a line. A tip of that line is narrow at the top, and one of the line before at the bottom. */
    private void seam(int line, long first, long last, Outline outline) throws MapException {
        long left = (first + place(line, 0)) & 1;
        long right = (last + place(line, 0)) & 1;
        strip(top(line), top(line) + tip, first + 1 - left, first + left, last + 2 - right, last + 1 + right, outline);
    }

    private void strip(
            double top, double bottom, long topLeft, long bottomLeft, long bottomRight, long topRight, Outline outline)
            throws MapException {
        double[] p = inPlan(
                topLeft * half, top, bottomLeft * half, bottom, bottomRight * half, bottom, topRight * half, top);
        outline.edge(p[2], p[3], p[0], p[1]);
        outline.edge(p[6], p[7], p[4], p[5]);
        if (bottom == top) {
            return;
        }
        if (p[0] == p[6] && p[1] == p[7]) {
            outline.area(Arrays.copyOf(p, 6));
        } else if (p[2] == p[4] && p[3] == p[5]) {
            outline.area(p[0], p[1], p[2], p[3], p[6], p[7]);
        } else {
            outline.area(p);
        }
    }

    /** Exchanges x and y where the lines are columns, and then reverses the corners to keep their winding. */
    private double[] inPlan(double... corners) {
        if (!linesAreColumns) {
            return corners;
        }
        double[] turned = new double[corners.length];
        Arrays.setAll(turned, i -> corners[corners.length - 1 - i]);
        return turned;
    }

    private double[] hexagon(int line, int place) {
        double left = place * half;
        double right = left + 2 * half;
        double upper = top(line) + tip;
        double lower = top(line + 1);
        return new double[] {
            left + half, top(line), left, upper, left, lower, left + half, lower + tip, right, lower, right, upper
        };
    }

    private Polygon polygon(int line, int place) {
        return new GeometryFactory().createPolygon(Triangulator.ring(hexagon(line, place)));
    }

    private long place(int line, int index) {
        return 2L * index + ((line & 1) == shiftedParity ? 1 : 0);
    }

    private double top(int line) {
        return line * (tip + side);
    }
}
