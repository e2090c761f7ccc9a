package citadel.map;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A named place in a level.
 *
 * @param type the editor's class for it, or empty
 * @param position the point, or the centre of the volume
 * @param size the volume's edge lengths before rotation; zero for a point
 * @param points the corners of a line or an outline, where they lie in the map; else empty
 * @param properties sorted by key; each value is a {@link String}, a {@link Double} or a {@link Boolean}
 */
public record Marker(
        String name,
        String type,
        Vec3 position,
        Rotation rotation,
        Vec3 size,
        List<Vec3> points,
        Map<String, Object> properties) {

    /** A unit quaternion. */
    public record Rotation(float x, float y, float z, float w) {
        public static final Rotation NONE = new Rotation(0, 0, 0, 1);

        /** A turn about the up axis, in radians, by the right-hand rule. */
        public static Rotation ofYaw(UpAxis up, double yaw) {
            float sine = (float) StrictMath.sin(yaw / 2);
            float cosine = (float) StrictMath.cos(yaw / 2);
            return up == UpAxis.Y ? new Rotation(0, sine, 0, cosine) : new Rotation(0, 0, sine, cosine);
        }

        /** How far it turns the forward axis about the up axis, from -pi to pi. Forward is +Z if Y is up, and else +X. */
        public double yaw(UpAxis up) {
            return up == UpAxis.Y
                    ? StrictMath.atan2(2.0 * (w * y + x * z), 1 - 2.0 * (x * x + y * y))
                    : StrictMath.atan2(2.0 * (w * z + x * y), 1 - 2.0 * (y * y + z * z));
        }

        /** The vector, turned by this rotation. */
        public Vec3 apply(Vec3 vector) {
            Vec3 axis = new Vec3(x, y, z);
            Vec3 twice = axis.cross(vector).times(2);
            return vector.plus(twice.times(w)).plus(axis.cross(twice));
        }
    }

    public Marker {
        points = List.copyOf(points);
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
        properties.forEach((key, value) -> {
            if (!(value instanceof String || value instanceof Double || value instanceof Boolean)) {
                throw new IllegalArgumentException("property " + key + " is not a string, double or boolean");
            }
        });
    }

    public Marker(
            String name, String type, Vec3 position, Rotation rotation, Vec3 size, Map<String, Object> properties) {
        this(name, type, position, rotation, size, List.of(), properties);
    }

    public static Marker point(String name, String type, Vec3 position) {
        return new Marker(name, type, position, Rotation.NONE, Vec3.ZERO, Map.of());
    }

    /** Whether players can climb in it: its type is "ladder", in any letter case. */
    public boolean isLadder() {
        return type.equalsIgnoreCase("ladder");
    }

    /** Whether players can swim in it: its type is "water", in any letter case. */
    public boolean isWater() {
        return type.equalsIgnoreCase("water");
    }

    /** Whether something starts here: the name or the type contains "spawn", in any letter case. */
    public boolean isSpawn() {
        return (name + ' ' + type).toLowerCase(Locale.ROOT).contains("spawn");
    }
}
