package citadel.cook.godot.file;

import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the kinds of {@link Value} that only Godot has.
 *
 * <p>A vector, a matrix or a packed array is a list of numbers, and its tag is its type. An array is a list, and a
 * dictionary is a map. A String, a StringName and a NodePath are text. The arrays that are returned here must not be
 * changed.
 */
public final class Variants {
    private static final int MAX_NUMBERS_IN_KEY = 4;

    /** The content of a value that refers to a {@code [sub_resource]} or an {@code [ext_resource]} of its file. */
    record Reference(Document file, String tag, String id) {
        static Value.Node to(Document file, boolean isExternal, String id) {
            return isExternal
                    ? Variants.tagged(new Reference(file, "ext_resource", id), "ExtResource")
                    : Variants.tagged(new Reference(file, "sub_resource", id), "SubResource");
        }
    }

    private Variants() {}

    /** As in Godot, a number is true unless it is 0. */
    public static boolean flag(Value value) throws MapException {
        return value.content() instanceof Number ? value.number() != 0 : value.flag();
    }

    public static boolean flag(Value value, boolean fallback) throws MapException {
        return value.isPresent() ? flag(value) : fallback;
    }

    /** The numbers of a type such as Vector3, which has {@code count} finite ones. */
    public static float[] vector(Value value, String type, int count) throws MapException {
        float[] numbers = points(value, type, 1);
        if (numbers.length != count) {
            throw value.invalid("has " + numbers.length + " numbers, not " + count);
        }
        return numbers;
    }

    public static float[] vector(Value value, String type, float[] fallback) throws MapException {
        return value.isPresent() ? vector(value, type, fallback.length) : fallback;
    }

    /** The finite coordinates of a packed array of vectors. */
    public static float[] points(Value value, String type, int width) throws MapException {
        return value.tagged(type).floats(width);
    }

    /** As {@link #points}, with none if the value is absent. */
    public static float[] pointsOrNone(Value value, String type, int width) throws MapException {
        return value.isPresent() ? points(value, type, width) : new float[0];
    }

    /** The x, y pairs of a PackedVector2Array; none if it is absent. */
    public static double[] outline(Value value) throws MapException {
        float[] points = pointsOrNone(value, "PackedVector2Array", 2);
        return IntStream.range(0, points.length).mapToDouble(i -> points[i]).toArray();
    }

    /** The real numbers of a type, which may be infinite or NaN. */
    public static float[] numbers(Value value, String type) throws MapException {
        return value.tagged(type).as(float[].class, "real numbers");
    }

    /** The numbers of a PackedInt32Array, of a type such as Vector2i, or of an array. None if it is absent. */
    public static int[] ints(Value value) throws MapException {
        return value.integers(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public static byte[] bytes(Value value) throws MapException {
        return value.as(byte[].class, "a PackedByteArray");
    }

    /** The {@code [sub_resource]} or {@code [ext_resource]} that it refers to. */
    public static FileSection target(Value value) throws MapException {
        Reference reference = value.as(Reference.class, "a SubResource or an ExtResource");
        FileSection target = reference.file().resource(reference.tag(), reference.id());
        if (target == null) {
            throw value.invalid("refers to the " + value.tag() + " " + Messages.quote(reference.id())
                    + ", which the file does not have");
        }
        return target;
    }

    static Value.Node tagged(Object content, String type) {
        return new Value.Node(content, type, 0, 0);
    }

    /** The next key of a dictionary as text, such as "3" or "Vector2i(1, 2)". A longer key is only numbered. */
    static String key(@Nullable Object tree, Map<String, ?> dictionary) {
        Object content = tree instanceof Value.Node node ? node.content() : tree;
        if (content instanceof String || content instanceof Number || content instanceof Boolean) {
            return content.toString();
        }
        if (tree instanceof Value.Node node
                && (content instanceof int[] || content instanceof float[])
                && Array.getLength(content) <= MAX_NUMBERS_IN_KEY) {
            StringJoiner text = new StringJoiner(", ", node.tag() + "(", ")");
            for (int i = 0; i < Array.getLength(content); i++) {
                text.add(String.valueOf(Array.get(content, i)));
            }
            return text.toString();
        }
        return "#" + dictionary.size();
    }
}
