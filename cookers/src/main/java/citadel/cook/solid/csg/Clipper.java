package citadel.cook.solid.csg;

import citadel.cook.solid.Box;
import citadel.cook.solid.csg.Facet.Plane;
import citadel.map.MapException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Vector3d;

/** Cuts facets where the surface of one solid meets them, and finds where each piece lies. Not thread-safe. */
final class Clipper {

    /** Where a piece of one solid's face lies in relation to another solid. */
    enum Containment {
        OUTSIDE,
        INSIDE,

        /** On a face that looks the same way. */
        FLUSH,

        /** On a face that looks the opposite way. */
        TOUCHING
    }

    /** Ray directions that are unlikely to be parallel to any edge of a level. */
    private static final Vector3d[] RAYS = {
        new Vector3d(0.310_547, 0.871_933, 0.378_571),
        new Vector3d(-0.752_129, -0.293_857, 0.589_871),
        new Vector3d(0.447_817, -0.419_443, -0.789_653)
    };

    /** The share of the tolerance that is put down to rounding in doubles. */
    private static final double ROUNDING = 1e-6;

    /** What making a piece and keeping it costs, in steps. */
    private static final int PIECE_STEPS = 20;

    /** @param source the solid's facet that asks for the cut */
    private record CutPlane(Plane plane, double margin, Facet source) {}

    private record Edge(Vector3d from, Vector3d to) {}

    private record Job(Facet piece, List<CutPlane> cutPlanes) {}

    private final FacetTree solid;
    private final double tolerance;
    private final CsgWorkLimit workLimit;

    Clipper(FacetTree solid, double tolerance, CsgWorkLimit workLimit) {
        this.solid = solid;
        this.tolerance = tolerance;
        this.workLimit = workLimit;
    }

    /** The wanted pieces of the facets. A facet whose pieces are all wanted is returned uncut. */
    List<Facet> clip(List<Facet> facets, Predicate<Containment> wanted) throws MapException {
        List<Facet> kept = new ArrayList<>();
        boolean wantsOutside = wanted.test(Containment.OUTSIDE);
        for (Facet facet : facets) {
            if (facet.box.meets(solid.box, tolerance)) {
                clip(facet, wanted, kept);
            } else if (wantsOutside) {
                kept.add(facet);
            }
        }
        return kept;
    }

    private void clip(Facet facet, Predicate<Containment> wanted, List<Facet> kept) throws MapException {
        List<Facet> near = new ArrayList<>();
        solid.find(box -> box.meets(facet.box, tolerance), near, workLimit);
        List<Facet> coplanar = new ArrayList<>();
        Deque<Job> jobs = new ArrayDeque<>(List.of(new Job(facet, cutPlanes(facet, near, coplanar))));
        int before = kept.size();
        boolean whole = true;
        while (!jobs.isEmpty()) {
            Job job = jobs.pop();
            if (cut(job, jobs)) {
                continue;
            }
            if (wanted.test(containment(job.piece(), coplanar))) {
                kept.add(job.piece());
                CsgWorkLimit.checkFaces(kept.size());
            } else {
                whole = false;
            }
        }
        if (whole) {
            kept.subList(before, kept.size()).clear();
            kept.add(facet);
        }
    }

    private List<CutPlane> cutPlanes(Facet facet, List<Facet> near, List<Facet> coplanar) throws MapException {
        workLimit.spend(2L * near.size());
        List<CutPlane> cutPlanes = new ArrayList<>();
        for (Facet other : near) {
            if (facet.isCoplanar(other, tolerance)) {
                coplanar.add(other);
            } else if (other.straddles(facet.plane, -tolerance)) {
                // The tolerance is measured along the facet, or a shallow crossing would leave a wide strip uncut.
                double sine = new Vector3d(facet.plane.normal())
                        .cross(other.plane.normal())
                        .length();
                cutPlanes.add(new CutPlane(other.plane, tolerance * Math.max(sine, ROUNDING), other));
            }
        }
        cutPlanes.addAll(outlinePlanes(coplanar));
        return cutPlanes;
    }

    /** The planes along the outline of a set of coplanar facets. An edge that two of them share needs no cut. */
    private Collection<CutPlane> outlinePlanes(List<Facet> coplanar) throws MapException {
        workLimit.spend((long) PIECE_STEPS * coplanar.size());
        Map<Edge, CutPlane> outline = new LinkedHashMap<>();
        for (Facet facet : coplanar) {
            for (int corner = 0; corner < facet.points.length; corner++) {
                Vector3d from = facet.points[corner];
                Vector3d to = facet.points[(corner + 1) % facet.points.length];
                if (outline.remove(new Edge(to, from)) == null) {
                    outline.put(new Edge(from, to), new CutPlane(facet.edgePlane(corner), tolerance, facet));
                }
            }
        }
        return outline.values();
    }

    /** Splits the piece with the first plane that crosses it. Returns false if none does. */
    private boolean cut(Job job, Deque<Job> jobs) throws MapException {
        List<CutPlane> cutPlanes = job.cutPlanes();
        workLimit.spend(PIECE_STEPS + (long) cutPlanes.size() * job.piece().points.length / 2);
        for (int i = 0; i < cutPlanes.size(); i++) {
            CutPlane cutPlane = cutPlanes.get(i);
            if (job.piece().straddles(cutPlane.plane(), cutPlane.margin())) {
                for (int side = -1; side <= 1; side += 2) {
                    Facet part = job.piece().part(cutPlane.plane(), side, cutPlane.margin());
                    List<CutPlane> left = new ArrayList<>();
                    for (CutPlane next : cutPlanes.subList(i + 1, cutPlanes.size())) {
                        if (next.source().box.meets(part.box, tolerance)
                                && next.source().reach(cutPlane.plane(), side) > tolerance * ROUNDING) {
                            left.add(next);
                        }
                    }
                    jobs.push(new Job(part, left));
                }
                return true;
            }
        }
        return false;
    }

    private Containment containment(Facet piece, List<Facet> coplanar) throws MapException {
        workLimit.spend(coplanar.size());
        Vector3d centre = piece.centre();
        Box spot = new Box(centre, centre);
        for (Facet other : coplanar) {
            if (other.box.meets(spot, tolerance) && other.covers(centre, tolerance / 4)) {
                return other.plane.normal().dot(piece.plane.normal()) > 0 ? Containment.FLUSH : Containment.TOUCHING;
            }
        }
        // One ray may slip through a seam, so two must agree.
        boolean first = isInside(centre, RAYS[0]);
        boolean inside = first == isInside(centre, RAYS[1]) ? first : isInside(centre, RAYS[2]);
        return inside ? Containment.INSIDE : Containment.OUTSIDE;
    }

    /** Whether a ray leaves the solid more often than it enters. */
    private boolean isInside(Vector3d point, Vector3d ray) throws MapException {
        List<Facet> along = new ArrayList<>();
        solid.find(box -> box.meetsRay(point, ray), along, workLimit);
        workLimit.spend(2L * along.size());
        int exits = 0;
        for (Facet facet : along) {
            double slope = facet.plane.normal().dot(ray);
            double distance = -facet.plane.height(point) / slope;
            if (slope != 0 && distance > 0 && facet.covers(new Vector3d(point).fma(distance, ray), 0)) {
                exits += slope > 0 ? 1 : -1;
            }
        }
        return exits > 0;
    }
}
