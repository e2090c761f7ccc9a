package citadel.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Message;
import citadel.api.RpcReply;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.map.Vec3;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A well-behaved client. It talks to its room in the real protocol, and knows only what it has been sent. Positions are
 * in the axes and units of its room's map.
 */
public final class FakePlayer {
    private static final Duration REPORT_PERIOD = Duration.ofMillis(50);
    /** A position, a rotation and a velocity. */
    private static final int TRANSFORM_BYTES = 10 * Float.BYTES;

    private final TestEngine engine;
    private final TestConnection connection;
    private final SnapshotDecoder snapshots = new SnapshotDecoder();
    private final List<Message> messages = new ArrayList<>();
    private long roomId;
    private double centimetresPerUnit = 1;
    private boolean awaitsAvatar;
    private int avatarId;
    private Vec3 positionCm = Vec3.ZERO;
    private int corrections;
    private @Nullable String rejection;
    private @Nullable RpcReply reply;

    FakePlayer(TestEngine engine, TestConnection connection) {
        this.engine = engine;
        this.connection = connection;
        connection.respondWith(this::readFrames);
        send(Frames.allocate(MessageKind.SUBSCRIBE, 0));
    }

    /** The id that the game sees. */
    public long id() {
        return connection.id();
    }

    /** The id of its room, or 0 while it is in none. */
    public long roomId() {
        return roomId;
    }

    /**
     * Joins the room of that name, which is created if there is none.
     *
     * @throws AssertionError if the server refuses
     */
    public FakePlayer join(String roomName) {
        String reason = tryJoin(roomName);
        if (reason != null) {
            throw new AssertionError("could not join " + roomName + ": " + reason);
        }
        return this;
    }

    /** As {@link #join}, but returns the server's reason for refusing, or null if the player is in. */
    public @Nullable String tryJoin(String roomName) {
        byte[] name = roomName.getBytes(UTF_8);
        rejection = null;
        long before = roomId;
        send(Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                .putShort((short) name.length)
                .put(name));
        if (roomId != 0 && roomId != before) {
            centimetresPerUnit =
                    100 / engine.inRoom(roomId, room -> room.world().frame().unitsPerMeter());
        }
        return rejection == null && roomId == 0 ? "no answer, or the room closed at once" : rejection;
    }

    /** Leaves its room for the lobby. */
    public void leave() {
        send(Frames.allocate(MessageKind.LEAVE, Long.BYTES).putLong(roomId));
    }

    /** Hangs up, which ends its session. */
    public void disconnect() {
        connection.close();
        setRoom(0);
    }

    /** Sends one of the game's own messages. */
    public void send(Message message) {
        connection.send(message.frame());
    }

    /** Sends one of the game's own messages, with the text as UTF-8. */
    public void send(int kind, String text) {
        send(Message.of(kind, text));
    }

    /** Removes and returns the game's messages of one kind that have come so far, oldest first. */
    public List<Message> takeMessages(int kind) {
        List<Message> taken =
                messages.stream().filter(message -> message.kind() == kind).toList();
        messages.removeIf(message -> message.kind() == kind);
        return taken;
    }

    /** As {@link #takeMessages}, with each body read as UTF-8. */
    public List<String> takeTexts(int kind) {
        return takeMessages(kind).stream().map(Message::text).toList();
    }

    /**
     * Calls a method of the game, and returns its reply as text.
     *
     * @throws AssertionError if the reply is an error
     */
    public String rpc(String method, String body) {
        RpcReply answer = tryRpc(method, body.getBytes(UTF_8));
        if (!answer.ok()) {
            throw new AssertionError("the RPC " + method + " failed: " + answer.text());
        }
        return answer.text();
    }

    /** Calls a method of the game, and returns its reply, which may be an error. */
    public RpcReply tryRpc(String method, byte[] body) {
        byte[] name = method.getBytes(UTF_8);
        reply = null;
        send(Frames.allocate(MessageKind.RPC, Long.BYTES + Short.BYTES + name.length + body.length)
                .putLong(1)
                .putShort((short) name.length)
                .put(name)
                .put(body));
        if (reply == null) {
            throw new AssertionError("the RPC " + method + " got no reply");
        }
        return reply;
    }

    /** Asks for an avatar of archetype 0 at the map's origin. Use it in a game that places its players. */
    public FakePlayer spawn() {
        return spawn(0, Vec3.ZERO);
    }

    /** Asks for an avatar. If the game has placed the player, the avatar appears there instead. */
    public FakePlayer spawn(int archetype, Vec3 position) {
        awaitsAvatar = true;
        ByteBuffer frame = Frames.allocate(MessageKind.ANNOUNCE, Short.BYTES + TRANSFORM_BYTES);
        send(putTransform(frame.putShort((short) archetype), position.times(centimetresPerUnit)));
        if (avatarId == 0) {
            throw new AssertionError("the server gave the player no avatar");
        }
        return this;
    }

    /** The actor id of its avatar, or 0 while it has none. */
    public int avatarId() {
        return avatarId;
    }

    /** Where its avatar is: where it last moved to, or where the server has put it since. */
    public Vec3 position() {
        return positionCm.times(1 / centimetresPerUnit);
    }

    /**
     * Reports one move, with no time passing. A server sends at most ten corrections a second, so let time pass between
     * moves that it will refuse.
     *
     * @return false if the server refused the move, or put the avatar elsewhere
     */
    public boolean moveTo(Vec3 position) {
        if (avatarId == 0) {
            throw new AssertionError("the player has no avatar; call spawn() first");
        }
        int before = corrections;
        positionCm = position.times(centimetresPerUnit);
        ByteBuffer frame = Frames.allocate(MessageKind.MOVE, Integer.BYTES + TRANSFORM_BYTES);
        send(putTransform(frame.putInt(avatarId), positionCm));
        return corrections == before;
    }

    /**
     * Walks in a straight line, with 20 moves for each second, while the game's time passes.
     *
     * @param speed in map units a second
     * @return false if it stopped early, because the server refused a move or put the avatar elsewhere
     */
    public boolean walkTo(Vec3 goal, double speed) {
        if (!(speed > 0) || !goal.isFinite()) {
            throw new IllegalArgumentException("the speed must be above 0, and the goal must be finite");
        }
        Vec3 start = position();
        long steps = (long) Math.ceil(start.distanceTo(goal) / (speed * REPORT_PERIOD.toMillis() / 1000));
        int before = corrections;
        for (long step = 1; step <= steps && corrections == before; step++) {
            engine.advance(REPORT_PERIOD);
            if (corrections == before) {
                moveTo(start.plus(goal.minus(start).times((double) step / steps)));
            }
        }
        return corrections == before;
    }

    /** The positions in its latest snapshot, by actor id. Snapshots come as time passes, so run a tick first. */
    public Map<Integer, Vec3> visibleActors() {
        Map<Integer, Vec3> actors = new TreeMap<>();
        snapshots.positions().forEach((id, position) -> actors.put(id, position.times(1 / centimetresPerUnit)));
        return actors;
    }

    @SuppressWarnings("ByteBufferBackingArray") // A frame is the whole of its array.
    private void send(ByteBuffer frame) {
        connection.send(frame.array());
    }

    /** Returns whether it has sent anything. */
    private boolean readFrames() {
        int acknowledged = snapshots.latestId();
        for (Message message = connection.poll(); message != null; message = connection.poll()) {
            try {
                read(message, ByteBuffer.wrap(message.body()));
            } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new AssertionError(
                        "the game sent a message of kind " + message.kind()
                                + ", which a client takes for one of the protocol's; use kinds from 100 up",
                        e);
            }
        }
        if (snapshots.latestId() == acknowledged || snapshots.latestId() == 0 || !connection.isOpen()) {
            return false;
        }
        connection.post(Frames.allocate(MessageKind.ACKNOWLEDGE, 2 * Integer.BYTES)
                .putInt(snapshots.latestId())
                .array());
        return true;
    }

    private void read(Message message, ByteBuffer body) {
        switch (message.kind()) {
            case MessageKind.JOINED -> {
                long joined = body.getLong();
                if (joined != roomId) {
                    setRoom(joined);
                }
            }
            case MessageKind.LEAVE, MessageKind.ROOM_CLOSED -> setRoom(0);
            case MessageKind.REJECTED ->
                rejection = UTF_8.decode(body.position(2 * Short.BYTES)).toString();
            case MessageKind.RPC_REPLY ->
                reply = new RpcReply(body.position(Long.BYTES).get() == 0, body.slice());
            case MessageKind.HELLO -> snapshots.readHello(body);
            case MessageKind.SNAPSHOT -> snapshots.readSnapshot(message.body());
            case MessageKind.SPAWN -> {
                int id = body.getInt();
                body.getShort();
                if (body.getLong() == id() && awaitsAvatar) {
                    awaitsAvatar = false;
                    avatarId = id;
                    positionCm = SnapshotDecoder.readVector(body);
                }
            }
            case MessageKind.CORRECTION -> {
                corrections++;
                positionCm = SnapshotDecoder.readVector(body.position(Integer.BYTES));
            }
            case MessageKind.SPAWNS, MessageKind.DESPAWN, MessageKind.ASSIGNMENT, MessageKind.HEIGHT_KEPT -> {}
            default -> messages.add(message);
        }
    }

    private void setRoom(long id) {
        roomId = id;
        avatarId = 0;
        centimetresPerUnit = 1;
    }

    /** Unrotated and at rest. The rest of the frame is already zero. */
    private static ByteBuffer putTransform(ByteBuffer frame, Vec3 cm) {
        frame.putFloat((float) cm.x()).putFloat((float) cm.y()).putFloat((float) cm.z());
        return frame.putFloat(0).putFloat(0).putFloat(0).putFloat(1);
    }
}
