package citadel.cook.solid.csg;

import citadel.cook.solid.Box;
import citadel.cook.solid.FaceCut;
import citadel.cook.solid.Solid;
import citadel.cook.solid.csg.Clipper.Containment;
import citadel.cook.solid.csg.Facet.Plane;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * An immutable closed solid that can be combined with another. Each one's faces are cut where the other's meet them,
 * and the pieces are kept by where they lie (Laidlaw, Trumbore and Hughes, 1986). A piece keeps its face's group.
 *
 * <p>No library is used: Commons Geometry's regions forget which face a boundary came from, and neither it nor JCSG can
 * be held to a budget.
 */
public final class CsgSolid {
    /** In metres. Faces that were snapped together differ by less, once they have been saved in 32 bits. */
    public static final double FLUSH = 1e-4;

    /** A few times the rounding of a 32-bit coordinate, as a share of its size. */
    private static final double FLOAT_NOISE = 4e-7;

    private static final double MAX_COORDINATE = 1e9;

    /** A boolean operation, defined by which pieces of each operand's faces it keeps. */
    public enum Operation {
        UNION,
        DIFFERENCE,
        INTERSECTION;

        /** Where two faces coincide, it is the first operand's that stays. */
        boolean keepsOfFirst(Containment containment) {
            return switch (this) {
                case UNION -> containment == Containment.OUTSIDE || containment == Containment.FLUSH;
                case DIFFERENCE -> containment == Containment.OUTSIDE || containment == Containment.TOUCHING;
                case INTERSECTION -> containment == Containment.INSIDE || containment == Containment.FLUSH;
            };
        }

        boolean keepsOfSecond(Containment containment) {
            return containment == (this == UNION ? Containment.OUTSIDE : Containment.INSIDE);
        }
    }

    /** The multiples of the usual tolerance that are tried in turn. */
    private static final double[] TOLERANCES = {1, 4, 0.25, 0.01};

    /** The length of the seams that one boolean is expected to leave, in diagonals of the smaller operand. */
    private static final double SEAMS = 4;

    private final List<Facet> facets;

    /** The size of the sum of the faces' areas as vectors, which is 0 for a closed surface. */
    private final double leak;

    private final boolean leaks;

    private CsgSolid(List<Facet> facets) {
        this(facets, false);
    }

    private CsgSolid(List<Facet> facets, boolean leaks) {
        this.leaks = leaks;
        this.facets = facets;
        Vector3d sum = new Vector3d();
        facets.forEach(facet -> sum.fma(facet.area, facet.plane.normal()));
        leak = sum.length();
    }

    /** The solid must be {@linkplain ClosedMeshes#isClosed closed}. One that is inside out is put right. */
    public static CsgSolid of(Solid closed, CsgWorkLimit workLimit) throws MapException {
        CsgWorkLimit.checkFaces(closed.triangleCount());
        workLimit.spend(10L * closed.triangleCount());
        Solid solid = closed.triangulated(FaceCut.EARS);
        boolean insideOut = ClosedMeshes.volume(solid) < 0;
        List<Facet> facets = new ArrayList<>();
        for (int face = 0; face < solid.faceCount(); face++) {
            Vector3d[] points = solid.points(face);
            if (!(Box.around(points).reach() <= MAX_COORDINATE)) {
                throw new MapException("it reaches past the limit of 1,000,000 km; correct its position or scale");
            }
            Vector3d normal = FaceCut.normal(points);
            // Corners in a line give a normal of rounding errors.
            if (normal.length() > 1e-12 * points[0].distance(points[1]) * points[0].distance(points[2])) {
                Facet facet = new Facet(points, Plane.through(points[0], normal.normalize()), solid.group(face));
                facets.add(insideOut ? facet.flipped() : facet);
            }
        }
        return new CsgSolid(facets);
    }

    /**
     * Applies a boolean. Faces nearer than {@code flush} to one another count as coplanar.
     *
     * <p>A face can be that near to two faces which are not that near to each other, and is then classified
     * inconsistently. The result has a hole, so the operation is tried again with other tolerances. If all fail, as for
     * a mesh that overlaps itself, the first result is kept and {@link #leaks} is true.
     */
    public CsgSolid combine(Operation operation, CsgSolid second, double flush, CsgWorkLimit workLimit)
            throws MapException {
        if (isEmpty() || second.isEmpty()) {
            workLimit.spend((long) facets.size() + second.facets.size());
            CsgSolid whole = operation == Operation.UNION && isEmpty() ? second : this;
            return new CsgSolid(operation == Operation.INTERSECTION ? List.of() : whole.facets);
        }
        FacetTree own = new FacetTree(facets, 0);
        FacetTree other = new FacetTree(second.facets, 0);
        double usual = Math.max(flush, FLOAT_NOISE * Math.min(own.box.reach(), other.box.reach()));
        double allowedLeak = leak + second.leak + SEAMS * usual * Math.min(own.box.diagonal(), other.box.diagonal());
        List<CsgSolid> attempts = new ArrayList<>();
        for (double factor : TOLERANCES) {
            workLimit.spend(2L * (facets.size() + second.facets.size()));
            double tolerance = factor * usual;
            List<Facet> kept = new Clipper(other, tolerance, workLimit).clip(facets, operation::keepsOfFirst);
            for (Facet facet : new Clipper(own, tolerance, workLimit).clip(second.facets, operation::keepsOfSecond)) {
                kept.add(operation == Operation.DIFFERENCE ? facet.flipped() : facet);
            }
            CsgWorkLimit.checkFaces(kept.size());
            CsgSolid result = new CsgSolid(kept);
            if (result.leak <= allowedLeak) {
                return result;
            }
            attempts.add(result);
        }
        return new CsgSolid(attempts.get(0).facets, true);
    }

    /** Whether this is a result of {@link #combine} that was not watertight at any tolerance. */
    public boolean leaks() {
        return leaks;
    }

    public boolean isEmpty() {
        return facets.isEmpty();
    }

    /** The group of each face. */
    public IntStream groups() {
        return facets.stream().mapToInt(facet -> facet.group);
    }

    public CsgSolid regrouped(IntUnaryOperator newGroup, CsgWorkLimit workLimit) throws MapException {
        workLimit.spend(5L * facets.size());
        return new CsgSolid(facets.stream()
                .map(facet -> new Facet(facet.points, facet.plane, newGroup.applyAsInt(facet.group)))
                .toList());
    }

    /** Its faces as triangles, without those in one group. A corner may lie on the edge of another triangle. */
    public Solid toSolid(int groupLeftOut) {
        Solid.Builder solid = new Solid.Builder();
        Map<Vector3d, Integer> numbers = new HashMap<>();
        for (Facet facet : facets) {
            if (facet.group != groupLeftOut) {
                int[] loop = Arrays.stream(facet.points)
                        .mapToInt(point -> numbers.computeIfAbsent(point, p -> solid.vertex(p.x, p.y, p.z)))
                        .toArray();
                for (int i = 2; i < loop.length; i++) {
                    solid.face(facet.group, loop[0], loop[i - 1], loop[i]);
                }
            }
        }
        return solid.build();
    }
}
