package citadel.engine.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.PlainValue;
import java.io.ByteArrayOutputStream;

/** Builds one {@code properties} frame. */
public final class PropertyWriter {
    /** The object id that stands for the room. */
    public static final int ROOM = 0;

    private static final byte[] NIL = PlainValue.NIL.toBytes();

    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    /** The value is as {@link PlainValue#toBytes} gives it. */
    public void set(int objectId, String key, byte[] value) {
        writeShort(objectId >>> Short.SIZE);
        writeShort(objectId);
        writeCounted(key.getBytes(UTF_8));
        writeCounted(value);
    }

    public void remove(int objectId, String key) {
        set(objectId, key, NIL);
    }

    /** Has the client drop all the properties of the object. */
    public void forget(int objectId) {
        remove(objectId, "");
    }

    /** The bytes of the body so far. */
    public int size() {
        return body.size();
    }

    public byte[] frame() {
        return ActorFrames.whole(
                Frames.allocate(MessageKind.PROPERTIES, body.size()).put(body.toByteArray()));
    }

    private void writeCounted(byte[] bytes) {
        writeShort(bytes.length);
        body.writeBytes(bytes);
    }

    private void writeShort(int value) {
        body.write(value >> Byte.SIZE);
        body.write(value);
    }
}
