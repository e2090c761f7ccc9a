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
 * Learns a client's spawns, snapshot count and epoch from the frames that it is sent. A script can send frames of these
 * kinds too, so none is trusted to be long enough. For one thread at a time.
 */
public final class SyncFrameTracker {
    private static final int BODY = Frames.HEADER_BYTES;
    private static final int SNAPSHOT_HEADER_BYTES = 17;
    private static final int SEND_HZ_AT = BODY + 12;
    private static final int EPOCH_AT = BODY + 13;
    /** Overflow rule: further spawns are not taken back. No room has so many actors. */
    private static final int MAX_SPAWNS = 1 << 17;

    private final Set<Integer> spawns = new TreeSet<>();
    private boolean subscribed;
    private long snapshotId;
    private long wireTick;
    private int epoch;
    /** Null until the room has sent one. */
    private byte @Nullable [] lastSnapshot;

    /** For a session that is in hand, and on no stage. */
    public SyncFrameTracker(Session session) {
        Client client = Client.of(session);
        epoch = client.lastEpoch;
        Bookmark bookmark = client.bookmark();
        if (bookmark != null) {
            subscribed = true;
            snapshotId = bookmark.snapshotId();
            wireTick = bookmark.wireTick();
        }
        if (client.carried != null && client.carried.id() != Client.Carried.NO_ID) {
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
        Client client = new Client();
        client.lastEpoch = epoch;
        client.arrivesAt = subscribed ? new Bookmark(snapshotId, wireTick) : null;
        session.set(Client.KEY, client);
    }

    private static int intAt(byte[] frame, int index) {
        return ByteBuffer.wrap(frame).getInt(index);
    }
}
