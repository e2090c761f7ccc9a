package citadel.cook.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a binary resource in the layout of Godot 4's ResourceFormatSaverBinary. The last resource is the file's own. */
final class BinaryResource {
    static final int VECTOR2 = 10;
    static final int VECTOR3 = 12;
    static final int TRANSFORM = 17;
    static final int VECTOR3_ARRAY = 35;
    static final int VECTOR2_ARRAY = 37;

    /** Real numbers of one of Godot's types, after their count if that is not -1. */
    record Reals(int type, int count, List<Double> numbers) {}

    /** Words as they stand in the file, the type's number first. */
    record Words(List<Integer> words) {}

    record NodePath(String path) {}

    private record External(String path, long uid) {}

    private record Resource(String type, List<Object> properties) {}

    private final List<External> externals = new ArrayList<>();
    private final List<Resource> resources = new ArrayList<>();
    private final ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    boolean doubles;
    int format = 6;
    long uid = -1;
    String scriptClass = "";

    static Reals reals(int type, double... numbers) {
        return new Reals(
                type,
                type == VECTOR3_ARRAY ? numbers.length / 3 : type == VECTOR2_ARRAY ? numbers.length / 2 : -1,
                Arrays.stream(numbers).boxed().toList());
    }

    static Words words(Integer... words) {
        return new Words(List.of(words));
    }

    /** Returns a reference to it. */
    Words external(String path, long externalUid) {
        externals.add(new External(path, externalUid));
        return words(24, 3, externals.size() - 1);
    }

    /** Takes names and values in turn, and returns a reference to it. */
    Words add(String type, Object... properties) {
        resources.add(new Resource(type, List.of(properties)));
        return words(24, 2, resources.size() - 1);
    }

    byte[] plain() {
        out.clear().put("RSRC".getBytes(UTF_8));
        return body();
    }

    byte[] compressed(int blockSize) {
        out.clear();
        byte[] body = body();
        int blocks = body.length / blockSize + 1;
        out.clear().put("RSCC".getBytes(UTF_8)).putInt(2).putInt(blockSize).putInt(body.length);
        out.position(16 + 4 * blocks);
        for (int i = 0; i < blocks; i++) {
            byte[] block =
                    Zstd.compress(Arrays.copyOfRange(body, i * blockSize, Math.min(body.length, (i + 1) * blockSize)));
            out.putInt(16 + 4 * i, block.length).put(block);
        }
        return written(out.put("RSCC".getBytes(UTF_8)));
    }

    private byte[] body() {
        out.putInt(0).putInt(0).putInt(4).putInt(6).putInt(format);
        string(resources.get(resources.size() - 1).type());
        out.putLong(0).putInt(3 | (doubles ? 4 : 0) | (scriptClass.isEmpty() ? 0 : 8));
        out.putLong(uid);
        if (!scriptClass.isEmpty()) {
            string(scriptClass);
        }
        out.put(new byte[44]);
        List<String> names = new ArrayList<>();
        for (Resource resource : resources) {
            for (int i = 0; i < resource.properties().size(); i += 2) {
                names.add((String) resource.properties().get(i));
            }
        }
        out.putInt(names.size());
        names.forEach(this::string);
        out.putInt(externals.size());
        for (External external : externals) {
            string("Resource");
            string(external.path());
            out.putLong(external.uid());
        }
        out.putInt(resources.size());
        int[] offsets = new int[resources.size()];
        for (int i = 0; i < offsets.length; i++) {
            string("local://part_" + i);
            offsets[i] = out.position();
            out.putLong(0);
        }
        for (int i = 0; i < offsets.length; i++) {
            out.putLong(offsets[i], out.position());
            List<Object> properties = resources.get(i).properties();
            string(resources.get(i).type());
            out.putInt(properties.size() / 2);
            for (int at = 0; at < properties.size(); at += 2) {
                out.putInt(names.indexOf((String) properties.get(at)));
                value(properties.get(at + 1));
            }
        }
        return written(out.put("RSRC".getBytes(UTF_8)));
    }

    private void value(Object value) {
        if (value instanceof Words raw) {
            raw.words().forEach(out::putInt);
        } else if (value instanceof Integer number) {
            out.putInt(3).putInt(number);
        } else if (value instanceof Double number) {
            out.putInt(41).putDouble(number);
        } else if (value instanceof String text) {
            out.putInt(5);
            string(text);
        } else if (value instanceof Reals reals) {
            out.putInt(reals.type());
            if (reals.count() >= 0) {
                out.putInt(reals.count());
            }
            for (double number : reals.numbers()) {
                if (doubles) {
                    out.putDouble(number);
                } else {
                    out.putFloat((float) number);
                }
            }
        } else if (value instanceof NodePath path) {
            List<String> steps = List.of(path.path().split("/", -1));
            out.putInt(22).putShort((short) steps.size()).putShort((short) 0);
            for (String step : steps) {
                out.putInt((step.length() + 1) | Integer.MIN_VALUE).put((step + '\0').getBytes(UTF_8));
            }
        } else if (value instanceof byte[] bytes) {
            out.putInt(31).putInt(bytes.length).put(bytes).put(new byte[-bytes.length & 3]);
        } else if (value instanceof int[] numbers) {
            out.putInt(32).putInt(numbers.length);
            Arrays.stream(numbers).forEach(out::putInt);
        } else if (value instanceof String[] texts) {
            out.putInt(34).putInt(texts.length);
            Arrays.stream(texts).forEach(this::string);
        } else if (value instanceof List<?> items) {
            out.putInt(30).putInt(items.size());
            items.forEach(this::value);
        } else {
            Map<?, ?> members = (Map<?, ?>) value;
            out.putInt(26).putInt(members.size());
            members.forEach((key, member) -> List.of(key, member).forEach(this::value));
        }
    }

    private void string(String text) {
        byte[] bytes = (text + '\0').getBytes(UTF_8);
        out.putInt(bytes.length).put(bytes);
    }

    private static byte[] written(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.position()];
        buffer.get(0, bytes);
        return bytes;
    }
}
