package citadel.cook.vixen;

import citadel.cook.geometry.Triangulator;
import citadel.cook.io.Value;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import citadel.cook.solid.Solids.Side;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * The parameters of a shape, and the faces that the editor makes of them: centred in X and Z, standing on y = 0.
 *
 * @param x the full size along X
 * @param thickness of the wall above an opening
 * @param inner the share of the width that a bore, a tube or an opening takes
 */
record VixenShapes(double x, double y, double z, int sides, int steps, double thickness, double inner) {
    static final String KINDS =
            "Box, Plane, Ramp, Stairs, Cylinder, Cone, Pipe, Sphere, Capsule, Torus, DoorFrame or Arch";
    static final String PRIMITIVE_KINDS = "Cube, Sphere, Cylinder, Capsule, Cone, Plane, Quad or Torus";

    /** The group of the inside of a hole. */
    private static final int LINING = 7;

    private static final double MIN_SIZE = 1e-4;
    private static final double MAX_SIZE = 1e6;
    private static final double MIN_OPENING = 1e-3;

    /** A ring around Y, and the group of the band from it to the next. */
    private record Ring(double radiusX, double radiusZ, double y, int group) {}

    /** A corner of an outline, and the group of the face from it to the next. */
    private record Corner(double x, double y, int group) {}

    /** Nothing if the kind is unknown. */
    static Optional<Solid> parametric(Value parameters) throws MapException {
        Vector3d size = Scalars.vector(parameters.get("size"));
        VixenShapes shape = new VixenShapes(
                clamp(size.x, MIN_SIZE, MAX_SIZE),
                clamp(size.y, MIN_SIZE, MAX_SIZE),
                clamp(size.z, MIN_SIZE, MAX_SIZE),
                (int) clamp(Scalars.integer(parameters.get("sides")), 3, 256),
                (int) clamp(Scalars.integer(parameters.get("steps")), 1, 256),
                clamp(Scalars.numbers(parameters.get("thickness"), 1)[0], 0, MAX_SIZE),
                clamp(Scalars.numbers(parameters.get("inner"), 1)[0], 0.02, 0.98));
        return shape.make(Scalars.word(parameters.get("kind")));
    }

    /** What a {@code !PrimitiveShape} draws, in a unit cube around the origin. Nothing if the kind is unknown. */
    static Optional<Solid> primitive(String kind) {
        VixenShapes unit = new VixenShapes(1, 1, 1, 32, 16, 0, 0.3);
        Matrix4d centred = new Matrix4d().translation(0, -0.5, 0);
        VixenShapes square = new VixenShapes(1, 0, 1, 3, 1, 0, 0);
        return switch (kind) {
            case "cube" -> Optional.of(Solids.box(1, 1, 1));
            case "sphere", "cylinder", "cone" -> unit.make(kind).map(solid -> solid.transformed(centred));
            case "capsule" ->
                Optional.of(new VixenShapes(0.5, 1, 0.5, 32, 16, 0, 0).capsule().transformed(centred));
            case "torus" -> Optional.of(unit.torus().transformed(new Matrix4d().translation(0, -0.15, 0)));
            case "plane" -> Optional.of(square.plane());
            case "quad" -> Optional.of(square.plane().transformed(new Matrix4d().rotationX(Math.PI / 2)));
            default -> Optional.empty();
        };
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    private Optional<Solid> make(String kind) {
        Matrix4d standing = new Matrix4d().translation(0, y / 2, 0);
        return Optional.ofNullable(
                switch (kind) {
                    case "box" -> Solids.box(x, y, z).transformed(standing);
                    case "ramp" -> Solids.wedge(x, y, z).transformed(standing);
                    case "stairs" -> Solids.stairs(x, y, z, steps).transformed(standing);
                    case "plane" -> plane();
                    case "cylinder" ->
                        standing(Solids.lathe(sides, y, new double[] {1, 1}, new double[] {-y / 2, y / 2}), y);
                    case "cone" -> standing(Solids.lathe(sides, y, new double[] {1}, new double[] {-y / 2}), y);
                    case "sphere" -> standing(Solids.ellipsoid(1, y, sides, Math.max(steps, 2) - 1, false), y);
                    case "capsule" -> capsule();
                    case "pipe" -> pipe();
                    case "torus" -> torus();
                    case "doorframe" -> opening(false);
                    case "arch" -> opening(true);
                    default -> null;
                });
    }

    private Solid plane() {
        Solid.Builder plane = new Solid.Builder();
        for (int row = 0; row <= steps; row++) {
            for (int column = 0; column <= steps; column++) {
                int corner = plane.vertex(x * column / steps - x / 2, 0, z * row / steps - z / 2);
                if (row > 0 && column > 0) {
                    plane.face(Side.TOP, corner - steps - 2, corner - 1, corner, corner - steps - 1);
                }
            }
        }
        return plane.build();
    }

    /** Scales a round solid of radius 1 and stands it on y = 0. X and Z are swapped, as Vixen's rings start on +X. */
    private Solid standing(Solid round, double height) {
        return round.transformed(new Matrix4d(0, 0, z / 2, 0, 0, 1, 0, 0, x / 2, 0, 0, 0, 0, height / 2, 0, 1));
    }

    private Solid capsule() {
        double cap = Math.min(x, z) / 2;
        double height = Math.max(y, 2 * cap);
        Solid round = Solids.capsule(cap, height, sides, Math.max(steps, 2));
        return standing(round.transformed(new Matrix4d().scaling(1 / cap, 1, 1 / cap)), height);
    }

    private Solid pipe() {
        return revolve(List.of(
                new Ring(x / 2, z / 2, 0, Side.AROUND),
                new Ring(x / 2, z / 2, y, Side.TOP),
                new Ring(inner * x / 2, inner * z / 2, y, LINING),
                new Ring(inner * x / 2, inner * z / 2, 0, Side.BOTTOM)));
    }

    private Solid torus() {
        double tube = inner * Math.min(x, z) / 2;
        int points = Math.max(steps, 3);
        List<Ring> rings = new ArrayList<>();
        for (int point = 0; point < points; point++) {
            double angle = 2 * Math.PI * point / points;
            double inset = tube * (1 - StrictMath.cos(angle));
            rings.add(new Ring(x / 2 - inset, z / 2 - inset, tube * (1 + StrictMath.sin(angle)), Side.AROUND));
        }
        return revolve(rings);
    }

    /** Joins each ring to the next, and the last to the first. They go up the outside. */
    private Solid revolve(List<Ring> rings) {
        Solid.Builder solid = new Solid.Builder();
        for (int i = 0; i < rings.size(); i++) {
            Ring ring = rings.get(i);
            int own = i * sides;
            int next = (i + 1) % rings.size() * sides;
            for (int side = 0; side < sides; side++) {
                double angle = 2 * Math.PI * side / sides;
                int beside = (side + 1) % sides;
                solid.vertex(ring.radiusX() * StrictMath.cos(angle), ring.y(), ring.radiusZ() * StrictMath.sin(angle));
                solid.face(ring.group(), own + side, next + side, next + beside, own + beside);
            }
        }
        return solid.build();
    }

    private Solid opening(boolean round) {
        double half = inner * x / 2;
        double least = Math.min(MIN_OPENING, y / 2);
        double top = clamp(y - thickness, least, y - least);
        double spring = round ? Math.max(top - half, 0) : top;
        List<Corner> corners = new ArrayList<>();
        corners.add(new Corner(-x / 2, 0, Side.BOTTOM));
        if (spring > 0) {
            corners.add(new Corner(-half, 0, LINING));
        }
        corners.add(new Corner(-half, spring, LINING));
        for (int k = 1; round && k < sides; k++) {
            double angle = Math.PI * (sides - k) / sides;
            corners.add(
                    new Corner(half * StrictMath.cos(angle), spring + (top - spring) * StrictMath.sin(angle), LINING));
        }
        if (spring > 0) {
            corners.add(new Corner(half, spring, LINING));
        }
        corners.add(new Corner(half, 0, Side.BOTTOM));
        corners.add(new Corner(x / 2, 0, Side.RIGHT));
        corners.add(new Corner(x / 2, y, Side.TOP));
        corners.add(new Corner(-x / 2, y, Side.LEFT));
        double[] outline = new double[2 * corners.size()];
        Arrays.setAll(
                outline,
                i -> i % 2 == 0 ? corners.get(i / 2).x() : corners.get(i / 2).y());
        // The outline never crosses itself.
        int[] cap = Triangulator.triangulate(outline).orElseThrow();
        return Solids.prism(outline, cap, z, edge -> corners.get(edge).group());
    }
}
