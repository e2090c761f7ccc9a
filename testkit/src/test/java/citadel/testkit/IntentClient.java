package citadel.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Message;
import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes the frames of a simulated player as the protocol's page gives them, whether or not they are honest. */
final class IntentClient {
    static final int ASSIGNMENT = 11;
    static final int JOINED = 23;
    static final int CORRECTION = 0xF000;
    static final int BODY_SETTINGS = 0xF00A;
    static final int BODY_STATE = 0xF00B;
    static final int GEOMETRY = 0xF00C;

    final TestConnection connection;
    long roomId;
    int avatarId;

    private final List<Message> received = new ArrayList<>();
    private int epoch;
    private int seq;

    IntentClient(TestEngine engine) {
        connection = engine.openConnection(null);
    }

    IntentClient join(String room) {
        byte[] name = room.getBytes(UTF_8);
        send(
                21,
                ByteBuffer.allocate(2 + name.length)
                        .putShort((short) name.length)
                        .put(name));
        roomId = last(JOINED).getLong();
        return this;
    }

    void leave() {
        send(24, ByteBuffer.allocate(8).putLong(roomId));
    }

    IntentClient watchBody() {
        send(0xF005, ByteBuffer.allocate(1).put((byte) 4));
        return this;
    }

    /** The position is in centimetres. */
    IntentClient announce(Vec3 position) {
        take(17);
        send(16, xform(ByteBuffer.allocate(42).putShort((short) 0), position, Vec3.ZERO));
        avatarId = ByteBuffer.wrap(take(17).get(0).body()).getInt();
        epoch++;
        return this;
    }

    void move(Vec3 position) {
        move(position, Vec3.ZERO);
    }

    void move(Vec3 position, Vec3 velocity) {
        send(20, xform(ByteBuffer.allocate(44).putInt(avatarId), position, velocity));
    }

    void input(Vec3 velocity, double seconds, boolean jump) {
        ByteBuffer body = ByteBuffer.allocate(44).putInt(0).putInt(0).put((byte) 1);
        body.putInt(++seq).putInt(0).putFloat((float) seconds).putInt(avatarId).putInt(epoch);
        send(9, vector(body, velocity).put((byte) (jump ? 2 : 0)).putShort((short) 0));
    }

    void askForPiece(int piece) {
        send(GEOMETRY, ByteBuffer.allocate(4).putInt(piece));
    }

    /** Removes and returns the frames of one kind that have come. */
    List<Message> take(int kind) {
        for (Message message = connection.poll(); message != null; message = connection.poll()) {
            received.add(message);
        }
        List<Message> taken =
                received.stream().filter(message -> message.kind() == kind).toList();
        received.removeIf(message -> message.kind() == kind);
        return taken;
    }

    ByteBuffer last(int kind) {
        List<Message> taken = take(kind);
        return ByteBuffer.wrap(taken.get(taken.size() - 1).body());
    }

    @SuppressWarnings("ByteBufferBackingArray") // A body is the whole of its array.
    private void send(int kind, ByteBuffer body) {
        connection.send(ByteBuffer.allocate(6 + body.capacity())
                .putInt(2 + body.capacity())
                .putShort((short) kind)
                .put(body.array())
                .array());
    }

    private static ByteBuffer xform(ByteBuffer out, Vec3 position, Vec3 velocity) {
        return vector(vector(vector(out, position), Vec3.ZERO).putFloat(1), velocity);
    }

    private static ByteBuffer vector(ByteBuffer out, Vec3 vector) {
        return out.putFloat((float) vector.x()).putFloat((float) vector.y()).putFloat((float) vector.z());
    }
}
