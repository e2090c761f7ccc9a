package citadel.cook.godot.csg;

import citadel.cook.geometry.Triangulator;
import citadel.cook.godot.csg.BakedCurve.Pose;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.mesh.MeshResources;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;

/** The solid of one CSG node in its own space, without its children. Defaults are Godot 4's. Not thread-safe. */
public final class CsgShapes {
    private static final double[] UNIT_SQUARE = {0, 0, 0, 1, 1, 1, 1, 0};
    private static final int[] NO_CAP = {};

    /** The editor's limit is 64 or 100. Thousands of thin faces make a boolean slow. */
    private static final int MAX_SIDES = 1024;

    /** What finding a path and its world transform counts as, in triangles. */
    private static final long PATH_COST = 100;

    private final ProjectLoader project;
    private final MeshResources meshes;
    private final Cache<SceneNode, Matrix4d> worlds = new Cache<>();
    private final LimitedCount limit =
            LimitedCount.of(2_000_000, "triangles and curve points in CSG, counting every instance");

    public CsgShapes(ProjectLoader project, MeshResources meshes) {
        this.project = project;
        this.meshes = meshes;
    }

    public static boolean isCsg(SceneNode node) {
        return node.type().startsWith("CSG");
    }

    /** The node's solid, which is closed unless the node is a CSGMesh3D. */
    public Solid of(SceneNode node) throws MapException {
        return switch (node.type()) {
            case "CSGCombiner3D" -> Solid.EMPTY;
            case "CSGBox3D" -> box(node);
            case "CSGCylinder3D" -> cylinder(node);
            case "CSGSphere3D" -> sphere(node);
            case "CSGTorus3D" -> torus(node);
            case "CSGPolygon3D" -> polygon(node);
            case "CSGMesh3D" -> mesh(node);
            default -> throw new UnresolvedException("it is a " + Messages.quote(node.type()) + ", which is not read");
        };
    }

    /** Godot still reads the three lengths that it had before {@code size}. */
    private Solid box(SceneNode node) throws MapException {
        limit.spend(12, node);
        float[] size = Variants.vector(node.value("size"), "Vector3", new float[] {1, 1, 1});
        return Solids.box(
                length(node, "width", size[0]), length(node, "height", size[1]), length(node, "depth", size[2]));
    }

    private Solid cylinder(SceneNode node) throws MapException {
        double radius = length(node, "radius", 0.5);
        double height = length(node, "height", 2);
        int sides = sides(node, "sides", 8);
        limit.spend(4L * sides, node);
        Solid solid = node.flag("cone")
                ? Solids.lathe(sides, height, new double[] {radius}, new double[] {-height / 2})
                : Solids.lathe(sides, height, new double[] {radius, radius}, new double[] {-height / 2, height / 2});
        // Its first corner is on +X, unlike a sphere's.
        return solid.transformed(new Matrix4d(0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1));
    }

    private Solid sphere(SceneNode node) throws MapException {
        double radius = length(node, "radius", 0.5);
        int sides = Math.max(4, node.value("radial_segments").integer(0, MAX_SIDES, 12));
        int bands = node.value("rings").integer(0, MAX_SIDES, 6);
        if (bands < 2) {
            return Solid.EMPTY;
        }
        limit.spend(2L * sides * bands, node);
        return Solids.ellipsoid(radius, 2 * radius, sides, bands - 1, false);
    }

    private Solid torus(SceneNode node) throws MapException {
        double inner = length(node, "inner_radius", 0.5);
        double outer = length(node, "outer_radius", 1);
        double tube = Math.abs(outer - inner) / 2;
        int corners = sides(node, "ring_sides", 6);
        double[] outline = new double[2 * corners];
        for (int i = 0; i < corners; i++) {
            double angle = -2 * Math.PI * i / corners;
            outline[2 * i] = (inner + outer) / 2 + tube * StrictMath.cos(angle);
            outline[2 * i + 1] = tube * StrictMath.sin(angle);
        }
        return tube == 0 ? Solid.EMPTY : sweep(node, outline, NO_CAP, spin(node, 360, sides(node, "sides", 8)));
    }

    private Solid polygon(SceneNode node) throws MapException {
        Value polygon = node.value("polygon");
        MeshResources.Outline outline = polygon.isPresent()
                ? meshes.outline(node, polygon)
                : new MeshResources.Outline(UNIT_SQUARE, Triangulator.fan(4));
        if (outline.cap().length == 0) {
            return Solid.EMPTY;
        }
        int mode = node.value("mode").integer(0, 2, 0);
        if (mode == 0) {
            Matrix4d back = new Matrix4d().translation(0, 0, -length(node, "depth", 1));
            return sweep(node, outline.corners(), outline.cap(), List.of(new Matrix4d(), back));
        }
        if (mode == 1) {
            double degrees = Math.min(360, length(node, "spin_degrees", 360));
            List<Matrix4d> frames = spin(node, degrees, sides(node, "spin_sides", 8));
            return sweep(node, outline.corners(), degrees < 360 ? outline.cap() : NO_CAP, frames);
        }
        return sweep(node, outline.corners(), node.flag("path_joined") ? NO_CAP : outline.cap(), path(node));
    }

    private List<Matrix4d> spin(SceneNode node, double degrees, int sides) throws MapException {
        limit.spend(sides, node);
        List<Matrix4d> frames = new ArrayList<>();
        for (int side = 0; side <= sides; side++) {
            frames.add(new Matrix4d().rotationY(Math.toRadians(degrees * side / sides % 360)));
        }
        return frames;
    }

    /** Unless the path is local, Godot applies the Path3D's world transform and then the polygon's own as well. */
    private List<Matrix4d> path(SceneNode node) throws MapException {
        String steps = node.value("path_node").text("");
        limit.spend(PATH_COST + steps.length(), node);
        SceneNode path = follow(node, steps);
        if (path == null || !path.value("curve").isPresent()) {
            return List.of();
        }
        BakedCurve curve = new BakedCurve(project.resource(path.value("curve")), limit);
        List<Matrix4d> frames = PathFrames.of(node, curve, limit);
        if (!node.flag("path_local")) {
            Matrix4d world = world(path);
            frames.forEach(frame -> frame.mulLocal(world));
        }
        return frames;
    }

    private Matrix4d world(SceneNode node) throws MapException {
        return worlds.get(node, () -> {
            SceneNode parent = node.parent();
            return Transforms3D.known(Transforms3D.world(node, parent == null ? new Matrix4d() : world(parent)));
        });
    }

    /** Joins copies of an outline, one in each frame, which move along their own -Z. */
    private Solid sweep(SceneNode node, double[] outline, int[] cap, List<Matrix4d> frames) throws MapException {
        if (frames.isEmpty()) {
            return Solid.EMPTY;
        }
        int corners = outline.length / 2;
        limit.spend(2L * corners * frames.size(), node);
        Solid.Builder solid = new Solid.Builder();
        for (Matrix4d frame : frames) {
            for (int i = 0; i < corners; i++) {
                Vector3d point = frame.transformPosition(new Vector3d(outline[2 * i], outline[2 * i + 1], 0));
                solid.vertex(point.x, point.y, point.z);
            }
        }
        // Godot goes round clockwise, which decides the diagonal of a twisted face.
        boolean isReversed = Orientation.isCCWArea(Triangulator.ring(outline));
        int last = corners * (frames.size() - 1);
        for (int ring = 0; ring < last; ring += corners) {
            for (int i = 0; i < corners; i++) {
                int from = ring + (isReversed ? (i + 1) % corners : i);
                int to = ring + (isReversed ? i : (i + 1) % corners);
                solid.face(0, from, to + corners, from + corners);
                solid.face(0, from, to, to + corners);
            }
        }
        for (int i = 0; i < cap.length; i += 3) {
            int second = cap[i + (isReversed ? 1 : 2)];
            int third = cap[i + (isReversed ? 2 : 1)];
            solid.face(0, cap[i], second, third);
            solid.face(0, last + cap[i], last + third, last + second);
        }
        return solid.build();
    }

    private Solid mesh(SceneNode node) throws MapException {
        TriangleMesh mesh = node.value("mesh").isPresent() ? meshes.of(node.value("mesh")) : TriangleMesh.EMPTY;
        limit.spend(mesh.triangleCount() + mesh.vertexCount() / 3, node);
        return Solid.of(mesh, Vec3.ZERO, triangle -> 0);
    }

    private static double length(SceneNode node, String key, double fallback) throws MapException {
        Value value = node.value(key);
        if (!Float.isFinite(2 * (float) value.number(0))) {
            throw value.error("is too large; correct it");
        }
        return Math.abs(value.number(fallback));
    }

    private static int sides(SceneNode node, String key, int fallback) throws MapException {
        return node.value(key).integer(3, MAX_SIDES, fallback);
    }

    /** Null if no node is there. The editor writes paths from the node itself, and only those are read. */
    private static @Nullable SceneNode follow(SceneNode from, String path) throws MapException {
        if (path.startsWith("/") || path.contains("%")) {
            throw new UnresolvedException(
                    "its path_node does not start at the node itself; assign it again in the inspector");
        }
        SceneNode node = path.isEmpty() ? null : from;
        for (String step : path.split("/", -1)) {
            if (node != null && !step.isEmpty() && !step.equals(".")) {
                node = step.equals("..") ? node.parent() : node.child(step);
            }
        }
        return node;
    }

    /** The places along a curve at which a CSGPolygon3D in path mode puts its polygon. */
    private static final class PathFrames {
        private static final int NO_ROTATION = 0;
        private static final int FOLLOW_TILT = 2;

        private final BakedCurve curve;
        private final int rotation;
        private final boolean isAccurate;

        private PathFrames(SceneNode node, BakedCurve curve) throws MapException {
            this.curve = curve;
            this.rotation = node.value("path_rotation").integer(NO_ROTATION, FOLLOW_TILT, FOLLOW_TILT);
            this.isAccurate = node.flag("path_rotation_accurate");
        }

        /** In the curve's space. A joined path ends with its first frame. Empty if the path is too short for two. */
        static List<Matrix4d> of(SceneNode node, BakedCurve curve, LimitedCount limit) throws MapException {
            Value interval = node.value("path_interval");
            if (interval.number(1) <= 0) {
                throw interval.error("is not above 0; correct it");
            }
            boolean byDistance = node.value("path_interval_type").integer(0, 1, 0) == 0;
            // In 32 bits, since the last digit decides how many steps a round length takes.
            float step = (float) interval.number(1);
            double stops = byDistance
                    ? Math.max(1, Math.ceil((float) curve.length() / step)) + 1
                    : Math.ceil(curve.controlPoints() / (double) step);
            if (stops < 2 || !(curve.length() > 0)) {
                return List.of();
            }
            limit.spend((long) Math.min(stops, Integer.MAX_VALUE), node);
            double angle = node.value("path_simplify_angle").number(0);
            return new PathFrames(node, curve).frames((int) stops, node.flag("path_joined"), angle);
        }

        private List<Matrix4d> frames(int stops, boolean isJoined, double simplifyDegrees) {
            double step = curve.length() / (stops - 1);
            double sameDirection = StrictMath.cos(Math.toRadians(simplifyDegrees));
            List<Matrix4d> frames = new ArrayList<>();
            Pose here = curve.at(0);
            Pose before = isJoined ? curve.at(curve.length()) : here;
            Vector3d run = new Vector3d();
            for (int stop = 0; stop < (isJoined ? stops + 1 : stops); stop++) {
                Pose after = curve.at((isJoined && stop == stops ? 1 : stop + 1) * step);
                Vector3d heading = BakedCurve.unit(new Vector3d(here.position()).sub(before.position()));
                if (stop > 1 && simplifyDegrees > 0 && run.dot(heading) > sameDirection) {
                    frames.remove(frames.size() - 1);
                } else {
                    run = heading;
                }
                frames.add(frame(here, new Vector3d(after.position()).sub(before.position())));
                before = here;
                here = stop == stops - 1 ? curve.at(0) : after;
            }
            return frames;
        }

        /** The chord runs from the stop before to the stop after. */
        private Matrix4d frame(Pose pose, Vector3d chord) {
            Matrix4d frame = new Matrix4d().translation(pose.position());
            return rotation == NO_ROTATION
                    ? frame
                    : frame.set3x3(BakedCurve.facing(
                            isAccurate ? pose.forward() : chord, rotation == FOLLOW_TILT ? pose.up() : BakedCurve.UP));
        }
    }
}
