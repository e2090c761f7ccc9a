package citadel.spatial.internal.bake;

import citadel.map.GameMap;
import citadel.map.Patches;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.PatchIndex;
import citadel.spatial.internal.mesh.NavFrame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.geom.util.LineStringExtracter;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/** Where the surfaces of a 2D map's ground meet. Coordinates are steps of the baker's grid. Thread-safe. */
final class PlanSurfaces {
    /** How many steps from a border its sides are sampled. This is more than rounding can move the border. */
    private static final double BESIDE = 2;

    private final NavFrame frame;
    private final double step;
    private final PatchIndex patches;
    private final BitSet unwalkable;
    private final List<LineSegment> rims;
    /** The borders between walkable surfaces, in navigation units. */
    private final STRtree borders = new STRtree();

    /** {@code step} is in navigation units. */
    PlanSurfaces(GameMap map, NavFrame frame, double step) {
        this.frame = frame;
        this.step = step;
        patches = new PatchIndex(map.patches());
        unwalkable = map.unwalkableIds();
        BorderSimplifier outer = new BorderSimplifier();
        BorderSimplifier inner = new BorderSimplifier();
        for (LineSegment stretch : noded(outlines(map.patches()))) {
            int left = surfaceAt(stretch.pointAlongOffset(0.5, BESIDE));
            int right = surfaceAt(stretch.pointAlongOffset(0.5, -BESIDE));
            if (unwalkable.get(left) != unwalkable.get(right)) {
                outer.add(stretch.p0, stretch.p1);
            } else if (left != right && !unwalkable.get(left)) {
                inner.add(stretch.p0, stretch.p1);
            }
        }
        rims = outer.straightened(1);
        for (LineSegment line : inner.straightened(1)) {
            LineSegment border =
                    new LineSegment(line.p0.x * step, line.p0.y * step, line.p1.x * step, line.p1.y * step);
            borders.insert(new Envelope(border.p0, border.p1), border);
        }
        borders.build();
    }

    /**
     * Returns the triangles' edges, except those shared by two triangles of one surface with no other surface painted
     * between them.
     */
    private Set<LineSegment> outlines(Patches painted) {
        Set<LineSegment> all = new LinkedHashSet<>();
        Set<LineSegment> run = new LinkedHashSet<>();
        for (int triangle = 0; triangle < painted.mesh().triangleCount(); triangle++) {
            if (triangle > 0
                    && painted.surfaces().idOf(triangle) != painted.surfaces().idOf(triangle - 1)) {
                all.addAll(run);
                run = new LinkedHashSet<>();
            }
            Coordinate[] corners = new Coordinate[3];
            for (int corner = 0; corner < 3; corner++) {
                Vec3 point = painted.mesh().corner(triangle, corner);
                // Adding 0 turns -0 into 0, which JTS would hash apart.
                corners[corner] =
                        new Coordinate(Math.rint(frame.x(point) / step) + 0.0, Math.rint(frame.z(point) / step) + 0.0);
            }
            int turn = Orientation.index(corners[0], corners[1], corners[2]);
            for (int corner = 0; corner < 3 && turn != Orientation.COLLINEAR; corner++) {
                Coordinate from = corners[corner];
                Coordinate to = corners[(corner + 3 + turn) % 3];
                if (!run.remove(new LineSegment(to, from))) {
                    run.add(new LineSegment(from, to));
                }
            }
        }
        all.addAll(run);
        return all;
    }

    /** Splits the lines wherever they meet, and removes duplicates. */
    private static List<LineSegment> noded(Set<LineSegment> lines) {
        GeometryFactory factory = new GeometryFactory();
        Geometry tangle = factory.createMultiLineString(
                lines.stream().map(line -> line.toGeometry(factory)).toArray(LineString[]::new));
        List<LineSegment> stretches = new ArrayList<>();
        if (!lines.isEmpty()) {
            Geometry noded = OverlayNG.overlay(tangle, factory.createPoint(), OverlayNG.UNION, new PrecisionModel(1));
            for (Object line : LineStringExtracter.getLines(noded)) {
                Coordinate[] points = ((LineString) line).getCoordinates();
                for (int i = 1; i < points.length; i++) {
                    stretches.add(new LineSegment(points[i - 1], points[i]));
                }
            }
        }
        return stretches;
    }

    /** The borders of unwalkable surfaces. The agent keeps its distance from them as from thin walls. */
    List<LineSegment> rims() {
        return rims;
    }

    /** Returns the parts of an area that are on walkable surfaces. No rim may cross the area. */
    Geometry walkableParts(Geometry area) {
        if (unwalkable.isEmpty()) {
            return area;
        }
        List<Geometry> parts = new ArrayList<>();
        for (int i = 0; i < area.getNumGeometries(); i++) {
            Geometry part = area.getGeometryN(i);
            if (!part.isEmpty()
                    && !unwalkable.get(surfaceAt(part.getInteriorPoint().getCoordinate()))) {
                parts.add(part);
            }
        }
        return area.getFactory().buildGeometry(parts);
    }

    /** The tolerance for dividing polygons, in navigation units. */
    double tolerance() {
        return 2 * BESIDE * step;
    }

    /** The outline is in navigation units. */
    Division divide(double[] outline) {
        Envelope box = new Envelope();
        for (int i = 0; i < outline.length; i += 2) {
            box.expandToInclude(outline[i], outline[i + 1]);
        }
        List<LineSegment> near = new ArrayList<>();
        borders.query(box, border -> near.add((LineSegment) border));
        return new DivisionPlanner((x, z) -> surfaceAt(new Coordinate(x / step, z / step)), tolerance())
                .plan(outline, near);
    }

    private int surfaceAt(Coordinate point) {
        Vec3 place = frame.toMap(point.x * step, 0, point.y * step);
        return patches.idAt(place.x(), place.z());
    }
}
