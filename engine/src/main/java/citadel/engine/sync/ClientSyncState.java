package citadel.engine.sync;

import citadel.engine.session.Session;
import citadel.engine.wire.SyncRequest.Announce;
import citadel.engine.wire.Xform;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The replication state that follows a session from room to room. It belongs to the session's current room. */
public final class ClientSyncState implements Session.SyncState {

    /** An avatar that was announced in the lobby, and is on its way into a room. */
    record Carried(int id, Announce announce) {
        /** The id of an avatar that the lobby had no space for. */
        static final int NO_ID = 0;
    }

    /** Null until the client subscribes. */
    @Nullable
    SnapshotStream stream;

    /** Where the stream of a subscriber from another node must continue. It is set until it enters a world. */
    SnapshotStream.@Nullable Position transferredPosition;

    @Nullable
    Carried carried;

    /** The newest avatar's epoch. Each gets a new one, which shows whether the client restarted its input numbers. */
    int lastEpoch;

    /** How far its stream has got, or null unless the client has subscribed. */
    SnapshotStream.@Nullable Position streamPosition() {
        return stream != null ? stream.streamPosition() : transferredPosition;
    }

    static ClientSyncState of(Session session) {
        if (session.syncState() instanceof ClientSyncState known) {
            return known;
        }
        ClientSyncState first = new ClientSyncState();
        session.setSyncState(first);
        return first;
    }

    /** Writes the state of a session that is between rooms, for {@link #read} on another node. */
    public void write(DataOutput out) throws IOException {
        out.writeInt(lastEpoch);
        SnapshotStream.Position streamPosition = streamPosition();
        out.writeBoolean(streamPosition != null);
        if (streamPosition != null) {
            out.writeLong(streamPosition.snapshotId());
            out.writeLong(streamPosition.wireTick());
        }

        out.writeBoolean(carried != null);
        if (carried != null) {
            out.writeInt(carried.id());
            out.writeInt(carried.announce().archetype());
            Xform xform = carried.announce().xform();
            write(xform.position(), out);
            Rotation rotation = xform.rotation();
            for (float part : new float[] {rotation.x(), rotation.y(), rotation.z(), rotation.w()}) {
                out.writeFloat(part);
            }
            write(xform.velocity(), out);
        }
    }

    public static ClientSyncState read(DataInput in) throws IOException {
        ClientSyncState client = new ClientSyncState();
        client.lastEpoch = in.readInt();
        if (in.readBoolean()) {
            client.transferredPosition = new SnapshotStream.Position(in.readLong(), in.readLong());
        }
        if (in.readBoolean()) {
            client.carried = new Carried(in.readInt(), new Announce(in.readInt(), readXform(in)));
        }
        return client;
    }

    private static Xform readXform(DataInput in) throws IOException {
        return new Xform(
                readVector(in),
                new Rotation(in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat()),
                readVector(in));
    }

    private static void write(Vec3 vector, DataOutput out) throws IOException {
        out.writeDouble(vector.x());
        out.writeDouble(vector.y());
        out.writeDouble(vector.z());
    }

    private static Vec3 readVector(DataInput in) throws IOException {
        return new Vec3(in.readDouble(), in.readDouble(), in.readDouble());
    }
}
