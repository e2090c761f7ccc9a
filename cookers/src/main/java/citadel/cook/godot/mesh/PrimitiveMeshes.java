package citadel.cook.godot.mesh;

import citadel.cook.geometry.Triangulator;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import citadel.cook.solid.Solids.Side;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * The surfaces of Godot 4's primitive meshes, with its defaults and its corners. A subdivision that leaves a face flat
 * is not made.
 */
public final class PrimitiveMeshes {
    private static final int MAX_FACES = 1_000_000;
    private static final double MAX_LENGTH = 1e30;

    private static final int FACE_X = 0;
    private static final int FACE_Y = 1;
    private static final int FACE_Z = 2;

    private final FileSection mesh;

    private PrimitiveMeshes(FileSection mesh) {
        this.mesh = mesh;
    }

    static TriangleMesh triangles(FileSection mesh) throws MapException {
        PrimitiveMeshes primitive = new PrimitiveMeshes(mesh);
        return primitive.cut(
                switch (mesh.type()) {
                    case "BoxMesh" -> primitive.box();
                    case "PrismMesh" -> primitive.prism();
                    case "PlaneMesh" -> primitive.plane(2, FACE_Y);
                    case "QuadMesh" -> primitive.plane(1, FACE_Z);
                    case "CylinderMesh" -> primitive.cylinder();
                    case "SphereMesh" -> primitive.sphere();
                    case "CapsuleMesh" -> primitive.capsule();
                    case "TorusMesh" -> primitive.torus();
                    case "PointMesh" -> Solid.EMPTY;
                    default ->
                        throw new UnresolvedException(
                                "its mesh is a " + Messages.quote(mesh.type()) + ", which is not read");
                });
    }

    /** Every face is convex. */
    private TriangleMesh cut(Solid solid) throws MapException {
        boolean isCylinder = mesh.type().equals("CylinderMesh");
        boolean hasTop = !isCylinder || flag("cap_top", true);
        boolean hasBottom = !isCylinder || flag("cap_bottom", true);
        int flip = flag("flip_faces", false) ? 1 : 0;
        return mesh.locate(() -> {
            MeshBuilder triangles = new MeshBuilder();
            for (int i = 0; i < solid.vertexCount(); i++) {
                Vector3d point = solid.vertex(i);
                triangles.vertex(point.x, point.y, point.z);
            }
            for (int face = 0; face < solid.faceCount(); face++) {
                if ((hasTop || solid.group(face) != Side.TOP) && (hasBottom || solid.group(face) != Side.BOTTOM)) {
                    int[] corners = solid.face(face);
                    for (int i = 2; i < corners.length; i++) {
                        triangles.triangle(corners[0], corners[i - 1 + flip], corners[i - flip]);
                    }
                }
            }
            return triangles.build();
        });
    }

    private Solid box() throws MapException {
        float[] size = Variants.vector(mesh.value("size"), "Vector3", new float[] {1, 1, 1});
        return Solids.box(size[0], size[1], size[2]);
    }

    private Solid prism() throws MapException {
        float[] size = Variants.vector(mesh.value("size"), "Vector3", new float[] {1, 1, 1});
        double x = size[0] / 2.0;
        double y = size[1] / 2.0;
        double ridge = (length("left_to_right", 0.5) - 0.5) * size[0];
        double[] outline = {-x, -y, x, -y, ridge, y};
        return Solids.prism(outline, Triangulator.fan(3), size[2], edge -> Side.AROUND);
    }

    private Solid plane(float defaultSize, int defaultFacing) throws MapException {
        float[] size = Variants.vector(mesh.value("size"), "Vector2", new float[] {defaultSize, defaultSize});
        float[] centre = Variants.vector(mesh.value("center_offset"), "Vector3", new float[3]);
        int facing = mesh.value("orientation").integer(FACE_X, FACE_Z, defaultFacing);
        Solid.Builder plane = new Solid.Builder();
        for (int corner = 0; corner < 4; corner++) {
            // Counter-clockwise as seen from the front.
            double right = size[0] * (corner == 1 || corner == 2 ? 0.5 : -0.5);
            double up = size[1] * (corner >= 2 ? 0.5 : -0.5);
            plane.vertex(
                    centre[0] + (facing == FACE_X ? 0 : right),
                    centre[1] + (facing == FACE_Y ? 0 : up),
                    centre[2] - (facing == FACE_X ? right : facing == FACE_Y ? up : 0));
        }
        plane.face(Side.AROUND, 0, 1, 2, 3);
        return plane.build();
    }

    /** An end with no radius is the tip of a cone. */
    private Solid cylinder() throws MapException {
        double height = length("height", 2);
        double[] radii = {length("bottom_radius", 0.5), length("top_radius", 0.5)};
        double[] heights = {-height / 2, height / 2};
        int from = radii[0] == 0 ? 1 : 0;
        int to = radii[1] == 0 ? 1 : 2;
        return from == to
                ? Solid.EMPTY
                : Solids.lathe(
                        sides(3), height, Arrays.copyOfRange(radii, from, to), Arrays.copyOfRange(heights, from, to));
    }

    /** The height of a hemisphere is that of the half, which stands on the origin. */
    private Solid sphere() throws MapException {
        double radius = length("radius", 0.5);
        double height = length("height", 1);
        boolean isHalf = flag("is_hemisphere", false);
        int rings = count("rings", 1, 32);
        return Solids.ellipsoid(radius, height, sides(rings), rings, isHalf)
                .transformed(new Matrix4d().translation(0, isHalf ? height / 2 : 0, 0));
    }

    private Solid capsule() throws MapException {
        int inCap = count("rings", 0, 8) + 1;
        // Its first corner is on -Z.
        return capsule(mesh, length("radius", 0.5), length("height", 2), sides(2 * inCap), inCap)
                .transformed(new Matrix4d().scaling(-1, 1, -1));
    }

    /**
     * The capsule of a mesh or a shape. Each of Godot's two setters adjusts the other length to fit, so the later
     * property wins.
     */
    public static Solid capsule(FileSection resource, double radius, double height, int sides, int ringsInCap) {
        List<String> keys = List.copyOf(resource.properties().keySet());
        return keys.indexOf("radius") > keys.indexOf("height")
                ? Solids.capsule(radius, Math.max(height, 2 * radius), sides, ringsInCap)
                : Solids.capsule(Math.min(radius, height / 2), height, sides, ringsInCap);
    }

    private Solid torus() throws MapException {
        double inner = length("inner_radius", 0.5);
        double outer = length("outer_radius", 1);
        int rings = count("rings", 3, 64);
        int sides = count("ring_segments", 3, 32);
        checkFaces((long) rings * sides);
        double tube = Math.abs(outer - inner) / 2;
        Solid.Builder torus = new Solid.Builder();
        for (int ring = 0; ring < rings && tube > 0; ring++) {
            double turn = 2 * Math.PI * ring / rings;
            int here = ring * sides;
            int next = (ring + 1) % rings * sides;
            for (int side = 0; side < sides; side++) {
                double angle = 2 * Math.PI * side / sides;
                double reach = (inner + outer) / 2 - tube * StrictMath.cos(angle);
                torus.vertex(
                        -reach * StrictMath.sin(turn), tube * StrictMath.sin(angle), -reach * StrictMath.cos(turn));
                int after = (side + 1) % sides;
                torus.face(Side.AROUND, here + side, here + after, next + after, next + side);
            }
        }
        return torus.build();
    }

    /** The number of sides of a round mesh, checked against the limit on faces. */
    private int sides(int rings) throws MapException {
        int sides = count("radial_segments", 4, 64);
        checkFaces((long) rings * sides);
        return sides;
    }

    private void checkFaces(long faces) throws MapException {
        if (faces > MAX_FACES) {
            throw mesh.error("the mesh has more than the limit of 1 million faces; give it fewer segments or rings");
        }
    }

    private int count(String key, int least, int fallback) throws MapException {
        double count = mesh.value(key).number(fallback);
        checkFaces((long) count);
        return (int) Math.max(least, count);
    }

    private double length(String key, double fallback) throws MapException {
        Value value = mesh.value(key);
        if (Math.abs(value.number(fallback)) > MAX_LENGTH) {
            throw value.error("is too large; correct it");
        }
        return value.number(fallback);
    }

    private boolean flag(String key, boolean fallback) throws MapException {
        return Variants.flag(mesh.value(key), fallback);
    }
}
