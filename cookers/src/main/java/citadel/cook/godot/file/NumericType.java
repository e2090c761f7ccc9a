package citadel.cook.godot.file;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of Godot's types that hold only numbers: a vector, a matrix or a packed array.
 *
 * @param width the numbers in the value, or in each element of a packed array
 */
record NumericType(String name, Element element, int width) {
    /** Every real number is kept as a float, as a map's coordinates are. */
    enum Element {
        BYTE,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        /** A float, or a double in a build of Godot with double precision. */
        REAL
    }

    private static final Map<String, NumericType> BY_NAME = new HashMap<>();
    private static final Map<Integer, NumericType> BY_CODE = new HashMap<>();

    static {
        add(10, Element.REAL, 2, "Vector2");
        add(11, Element.REAL, 4, "Rect2");
        add(12, Element.REAL, 3, "Vector3");
        add(13, Element.REAL, 4, "Plane");
        add(14, Element.REAL, 4, "Quaternion", "Quat");
        add(15, Element.REAL, 6, "AABB", "Rect3");
        add(16, Element.REAL, 9, "Basis", "Matrix3");
        add(17, Element.REAL, 12, "Transform3D", "Transform");
        add(18, Element.REAL, 6, "Transform2D", "Matrix32");
        add(20, Element.FLOAT, 4, "Color");
        add(31, Element.BYTE, 1, "PackedByteArray", "PoolByteArray", "ByteArray");
        add(32, Element.INT, 1, "PackedInt32Array", "PackedIntArray", "PoolIntArray", "IntArray");
        add(33, Element.FLOAT, 1, "PackedFloat32Array", "PackedRealArray", "PoolRealArray", "FloatArray");
        add(35, Element.REAL, 3, "PackedVector3Array", "PoolVector3Array", "Vector3Array");
        add(36, Element.FLOAT, 4, "PackedColorArray", "PoolColorArray", "ColorArray");
        add(37, Element.REAL, 2, "PackedVector2Array", "PoolVector2Array", "Vector2Array");
        add(45, Element.INT, 2, "Vector2i");
        add(46, Element.INT, 4, "Rect2i");
        add(47, Element.INT, 3, "Vector3i");
        add(48, Element.LONG, 1, "PackedInt64Array");
        add(49, Element.DOUBLE, 1, "PackedFloat64Array");
        add(50, Element.REAL, 4, "Vector4");
        add(51, Element.INT, 4, "Vector4i");
        add(52, Element.REAL, 16, "Projection");
        add(53, Element.REAL, 4, "PackedVector4Array");
    }

    /** By its name in a text file, or an older name that Godot 4 still reads. */
    static @Nullable NumericType named(String name) {
        return BY_NAME.get(name);
    }

    /** By its number in a binary file. */
    static @Nullable NumericType coded(int code) {
        return BY_CODE.get(code);
    }

    boolean isPacked() {
        return name.startsWith("Packed");
    }

    private static void add(int code, Element element, int width, String... names) {
        NumericType type = new NumericType(names[0], element, width);
        BY_CODE.put(code, type);
        for (String name : names) {
            BY_NAME.put(name, type);
        }
    }
}
