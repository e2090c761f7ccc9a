package citadel.testkit;

import citadel.api.Message;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.engine.wire.SyncRequest.Watch;
import citadel.map.Vec3;
import citadel.testkit.FakePlayer.SeenActor;
import citadel.testkit.FakePlayer.SeenObstacle;
import citadel.testkit.FakePlayer.ShotResult;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one client has been told of its avatar and of the other actors, and the frames with which it moves. Its callers
 * use the map's units, and the wire has centimetres.
 */
final class ClientWorld {
    /** A position, a rotation and a velocity. */
    private static final int TRANSFORM_BYTES = 10 * Float.BYTES;

    private static final int VECTOR_BYTES = 3 * Float.BYTES;
    private static final int ASSIGNMENT_BYTES = 20;
    private static final int SHOT_RESULT_BYTES = 13 + VECTOR_BYTES;
    /** An {@code inputs} frame with one input and no shot. */
    private static final int INPUT_BYTES = 32 + VECTOR_BYTES;
    /** Snapshots round a position by less than this. */
    private static final double ROUNDING_CM = 1;

    private static final int TOPICS = Watch.OBSTACLES | Watch.PROPERTIES | Watch.BODY;
    private static final int JUMPS = 2;
    private static final int FACES = 4;
    /** Where a {@code body_state} counts the teleports. */
    private static final int TELEPORTS_AT = 12;

    private record Spawn(int archetype, long owner) {}

    private final long playerId;
    private final DoubleSupplier clock;
    private final ClientObstacles obstacles = new ClientObstacles();
    private final SnapshotDecoder snapshots = new SnapshotDecoder();
    private final Map<Integer, Spawn> spawns = new HashMap<>();
    final ClientSteering steering = new ClientSteering();
    final ClientProperties properties = new ClientProperties();
    double centimetresPerUnit = 1;
    int avatarId;
    boolean movesByInputs;
    /** How often the server has put the avatar somewhere that the client did not expect. */
    int corrections;

    @Nullable
    ShotResult shotResult;

    private Vec3 positionCm = Vec3.ZERO;
    private boolean awaitsAvatar;
    private boolean awaitsShot;
    private boolean isAssigned;
    private boolean heightKept;
    /** It asks after each hello, which a subscriber gets in each room. */
    private boolean owesWatch;

    private int epoch;
    private int lastInput;
    /** The last input that the test asked for. A simulated avatar sends others while it stands. */
    private int awaitedInput;

    private byte teleports;
    private int acknowledged;

    /** @param clock the game's time, in seconds */
    ClientWorld(long playerId, DoubleSupplier clock) {
        this.clock = clock;
        this.playerId = playerId;
    }

    void changeRoom() {
        avatarId = 0;
        centimetresPerUnit = 1;
        movesByInputs = false;
        isAssigned = false;
        heightKept = false;
        properties.clear();
        obstacles.clear();
        steering.isSimulated = false;
        teleports = 0;
    }

    Vec3 position() {
        return positionCm.times(1 / centimetresPerUnit);
    }

    List<SeenActor> actors() {
        return new TreeMap<>(snapshots.positions())
                .entrySet().stream()
                        .map(actor -> {
                            Spawn spawn = spawns.getOrDefault(actor.getKey(), new Spawn(-1, 0));
                            Vec3 position = actor.getValue().times(1 / centimetresPerUnit);
                            return new SeenActor(actor.getKey(), position, spawn.archetype, spawn.owner);
                        })
                        .toList();
    }

    List<SeenObstacle> obstacles() {
        return obstacles.at(clock.getAsDouble(), 1 / centimetresPerUnit);
    }

    int latestSnapshotId() {
        return snapshots.latestId();
    }

    /** Whether a snapshot has shown the result of every input that the test has asked for. */
    boolean isUpToDate() {
        return !steering.isBusy() && (!movesByInputs || snapshots.appliedInput() >= awaitedInput);
    }

    ByteBuffer announce(int archetype, Vec3 position) {
        awaitsAvatar = true;
        ByteBuffer frame = Frames.allocate(MessageKind.ANNOUNCE, Short.BYTES + TRANSFORM_BYTES);
        return putTransform(frame.putShort((short) archetype), position.times(centimetresPerUnit));
    }

    /** @param seconds how long the move takes, which only an input says */
    ByteBuffer move(Vec3 goal, double seconds) {
        Vec3 from = positionCm;
        positionCm = goal.times(centimetresPerUnit);
        if (movesByInputs) {
            awaitedInput = lastInput + 1;
            return input(positionCm.minus(from).times(1 / seconds), seconds, false, null);
        }
        return putTransform(
                Frames.allocate(MessageKind.MOVE, Integer.BYTES + TRANSFORM_BYTES)
                        .putInt(avatarId),
                positionCm);
    }

    ByteBuffer shot(Vec3 origin, Vec3 direction) {
        awaitsShot = true;
        shotResult = null;
        ByteBuffer frame = Frames.allocate(MessageKind.SHOT, 4 * Integer.BYTES + 2 * VECTOR_BYTES)
                .putInt(0)
                .putInt(avatarId)
                .putInt(snapshots.latestId())
                .putFloat(0);
        return putVector(putVector(frame, origin.times(centimetresPerUnit)), direction);
    }

    /** The frames that the client sends by itself, in answer to what it has read. */
    List<ByteBuffer> replies() {
        List<ByteBuffer> frames = new ArrayList<>();
        if (owesWatch) {
            owesWatch = false;
            frames.add(Frames.allocate(MessageKind.WATCH, 1).put((byte) TOPICS));
        }
        while (movesByInputs) {
            boolean isAwaited = steering.isBusy();
            ClientSteering.Input next = steering.next(clock.getAsDouble());
            if (next == null) {
                break;
            }
            frames.add(input(next.velocity().times(centimetresPerUnit), next.seconds(), next.jump(), next.facing()));
            awaitedInput = isAwaited ? lastInput : awaitedInput;
        }
        int before = acknowledged;
        acknowledged = snapshots.latestId();
        if (acknowledged != before && acknowledged != 0) {
            frames.add(
                    Frames.allocate(MessageKind.ACKNOWLEDGE, 2 * Integer.BYTES).putInt(acknowledged));
        }
        return frames;
    }

    /** Returns false for a message that is not about the world. */
    boolean read(Message message, ByteBuffer body) {
        switch (message.kind()) {
            case MessageKind.HELLO -> {
                snapshots.readHello(body);
                steering.simHz = Byte.toUnsignedInt(body.get(body.position() + 1));
                owesWatch = true;
            }
            case MessageKind.SNAPSHOT -> readSnapshot(message);
            case MessageKind.SPAWN -> readSpawn(body);
            case MessageKind.SPAWNS -> {
                for (int left = Short.toUnsignedInt(body.getShort()); left > 0; left--) {
                    readSpawn(body);
                }
            }
            case MessageKind.DESPAWN -> spawns.remove(body.getInt());
            case MessageKind.CORRECTION -> readCorrection(body);
            case MessageKind.HEIGHT_KEPT -> heightKept = true;
            case MessageKind.PROPERTIES -> properties.read(body);
            case MessageKind.OBSTACLES -> obstacles.read(body, clock.getAsDouble());
            case MessageKind.BODY_SETTINGS -> readBodySettings(body);
            case MessageKind.BODY_STATE -> {
                corrections += body.get(TELEPORTS_AT) == teleports ? 0 : 1;
                teleports = body.get(TELEPORTS_AT);
            }
            // They are for a client that runs a body of its own.
            case MessageKind.SOLIDS, MessageKind.IMPULSE -> {}
            // Games whose clients send no inputs use these two kinds for messages of their own.
            case MessageKind.ASSIGNMENT -> {
                return body.remaining() == ASSIGNMENT_BYTES && readAssignment(body);
            }
            case MessageKind.SHOT_RESULT -> {
                return awaitsShot && body.remaining() == SHOT_RESULT_BYTES && readShotResult(body);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readSnapshot(Message message) {
        snapshots.readSnapshot(message.body());
        Vec3 actual = snapshots.positions().get(avatarId);
        if (actual == null || !(steering.isSimulated || isUpToDate())) {
            return;
        }
        Vec3 error = actual.minus(positionCm);
        boolean differs = (heightKept ? new Vec3(error.x(), 0, error.z()) : error).length() > ROUNDING_CM;
        if (differs && movesByInputs && !steering.isSimulated) {
            corrections++;
        }
        // An avatar that reports its position is moved with no correction when an obstacle carries it.
        if (differs || movesByInputs) {
            positionCm = actual;
        }
    }

    private void readCorrection(ByteBuffer body) {
        if (body.get(Integer.BYTES + TRANSFORM_BYTES) == ActorFrames.TURNED) {
            steering.forgetFacing();
        } else {
            corrections++;
            positionCm = SnapshotDecoder.readVector(body.position(Integer.BYTES));
        }
    }

    private void readBodySettings(ByteBuffer body) {
        boolean wasSimulated = steering.isSimulated;
        steering.readSettings(body, clock.getAsDouble());
        if (wasSimulated != steering.isSimulated) {
            // No frame takes an assignment back, and none is repeated if the avatar becomes simulated again.
            movesByInputs = isAssigned && !steering.reportsPositions;
            teleports = 0;
        }
    }

    private void readSpawn(ByteBuffer body) {
        int id = body.getInt();
        Spawn spawn = new Spawn(Short.toUnsignedInt(body.getShort()), body.getLong());
        Vec3 position = SnapshotDecoder.readVector(body);
        body.position(body.position() + TRANSFORM_BYTES - VECTOR_BYTES);
        spawns.put(id, spawn);
        if (spawn.owner == playerId && awaitsAvatar) {
            awaitsAvatar = false;
            avatarId = id;
            positionCm = position;
        }
    }

    private boolean readAssignment(ByteBuffer body) {
        int id = body.getInt();
        body.get(); // The role.
        if (body.getLong() != playerId) {
            return false;
        }
        int newEpoch = body.getInt();
        if (!isAssigned || newEpoch != epoch) {
            lastInput = 0;
            awaitedInput = 0;
        }
        avatarId = id;
        epoch = newEpoch;
        movesByInputs = true;
        isAssigned = true;
        return true;
    }

    private boolean readShotResult(ByteBuffer body) {
        awaitsShot = false;
        int actor = body.position(Integer.BYTES + 1).getInt();
        shotResult = new ShotResult(actor, SnapshotDecoder.readVector(body).times(1 / centimetresPerUnit));
        return true;
    }

    private ByteBuffer input(Vec3 velocityCm, double seconds, boolean jump, @Nullable Double facing) {
        int dataBytes = facing == null ? 0 : Float.BYTES;
        ByteBuffer frame = Frames.allocate(MessageKind.INPUTS, INPUT_BYTES + dataBytes)
                .putInt(0)
                .putInt(snapshots.latestId())
                .put((byte) 1)
                .putInt(++lastInput)
                .putInt(0)
                .putFloat((float) seconds)
                .putInt(avatarId)
                .putInt(epoch);
        putVector(frame, velocityCm)
                .put((byte) ((jump ? JUMPS : 0) | (facing == null ? 0 : FACES)))
                .putShort((short) dataBytes);
        return facing == null ? frame : frame.putFloat(facing.floatValue());
    }

    /** Unrotated and at rest. The rest of the frame is already zero. */
    private static ByteBuffer putTransform(ByteBuffer frame, Vec3 cm) {
        return putVector(putVector(frame, cm), Vec3.ZERO).putFloat(1);
    }

    private static ByteBuffer putVector(ByteBuffer frame, Vec3 vector) {
        return frame.putFloat((float) vector.x()).putFloat((float) vector.y()).putFloat((float) vector.z());
    }
}
