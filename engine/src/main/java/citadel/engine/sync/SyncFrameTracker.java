package citadel.engine.sync;

import citadel.engine.session.Session;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Learns a client's spawns, snapshot number and epoch from the frames that it is sent. Game logic can send frames of
 * these kinds too, so every length is checked. It is used by one thread at a time.
 */
public final class SyncFrameTracker {
    private static final int BODY = Frames.HEADER_BYTES;
    private static final int SNAPSHOT_HEADER_BYTES = 17;
    private static final int SEND_HZ_AT = BODY + 12;
    private static final int EPOCH_AT = BODY + 13;
    /** Spawns beyond this many are not tracked, and so not despawned later. No room has so many actors. */
    private static final int MAX_SPAWNS = 1 << 17;

    private final Set<Integer> spawns = new TreeSet<>();
    private boolean subscribed;
    private long snapshotId;
    private long wireTick;
    private int epoch;
    /** Null until the room has sent one. */
    private byte @Nullable [] lastSnapshot;

    /** Starts from the state of a session that the caller owns, and that is in no room's world. */
    public SyncFrameTracker(Session session) {
        ClientSyncState client = ClientSyncState.of(session);
        epoch = client.lastEpoch;
        SnapshotStream.Position streamPosition = client.streamPosition();
        if (streamPosition != null) {
            subscribed = true;
            snapshotId = streamPosition.snapshotId();
            wireTick = streamPosition.wireTick();
        }
        if (client.carried != null && client.carried.id() != ClientSyncState.Carried.NO_ID) {
            spawns.add(client.carried.id());
        }
    }

    /** Sees each frame on its way to the client. */
    public void onFrame(byte[] frame) {
        int kind = Frames.kindOf(frame);
        if (kind == MessageKind.SNAPSHOT && frame.length >= BODY + SNAPSHOT_HEADER_BYTES) {
            lastSnapshot = frame;
        } else if (kind == MessageKind.HELLO) {
            subscribed = true;
        } else if (kind == MessageKind.ASSIGNMENT && frame.length >= EPOCH_AT + Integer.BYTES) {
            epoch = Math.max(epoch, intAt(frame, EPOCH_AT));
        } else if (kind == MessageKind.DESPAWN && frame.length >= BODY + Integer.BYTES) {
            spawns.remove(intAt(frame, BODY));
        } else if (kind == MessageKind.SPAWN || kind == MessageKind.SPAWNS) {
            int at = kind == MessageKind.SPAWN ? BODY : BODY + Short.BYTES;
            while (at + ActorFrames.SPAWN_BYTES <= frame.length && spawns.size() < MAX_SPAWNS) {
                spawns.add(intAt(frame, at));
                at += ActorFrames.SPAWN_BYTES;
            }
        }
    }

    /** Takes back what the client was told of the world, as leaving the room would have. Call it after the last frame. */
    public void clearWorld(Session session) {
        if (lastSnapshot != null) {
            wireTick = Integer.toUnsignedLong(intAt(lastSnapshot, BODY)) + 1;
            snapshotId = Integer.toUnsignedLong(intAt(lastSnapshot, BODY + Integer.BYTES)) + 1;
            // No base, no removals and no updates: an empty world.
            byte[] empty = Frames.allocate(MessageKind.SNAPSHOT, SNAPSHOT_HEADER_BYTES)
                    .putInt((int) wireTick)
                    .putInt((int) snapshotId)
                    .put(SEND_HZ_AT, lastSnapshot[SEND_HZ_AT])
                    .array();
            session.send(empty, true);
        }
        spawns.forEach(id -> session.send(ActorFrames.despawn(id), true));
        ClientSyncState client = new ClientSyncState();
        client.lastEpoch = epoch;
        client.transferredPosition = subscribed ? new SnapshotStream.Position(snapshotId, wireTick) : null;
        session.setSyncState(client);
    }

    private static int intAt(byte[] frame, int index) {
        return ByteBuffer.wrap(frame).getInt(index);
    }
}
