package citadel.engine.sync;

import citadel.engine.wire.SyncRequest.Announce;
import citadel.engine.wire.Xform;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes and reads the {@link ClientSyncState} of a session that is between rooms. */
public final class SyncStates {
    private SyncStates() {}

    public static void write(ClientSyncState client, DataOutput out) throws IOException {
        out.writeInt(client.lastEpoch);
        SnapshotStream.Position streamPosition = client.streamPosition();
        out.writeBoolean(streamPosition != null);
        if (streamPosition != null) {
            out.writeLong(streamPosition.snapshotId());
            out.writeLong(streamPosition.wireTick());
        }
        ClientSyncState.Carried carried = client.carried;
        out.writeBoolean(carried != null);
        if (carried != null) {
            out.writeInt(carried.id());
            out.writeInt(carried.presence().archetype());
            Xform xform = carried.presence().xform();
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
            client.carried = new ClientSyncState.Carried(in.readInt(), new Announce(in.readInt(), readXform(in)));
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
