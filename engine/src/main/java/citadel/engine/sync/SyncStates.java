package citadel.engine.sync;

import citadel.engine.wire.SyncRequest.Announce;
import citadel.engine.wire.Xform;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes and reads the {@link Client} of a session that is on no stage. */
public final class SyncStates {
    private SyncStates() {}

    public static void write(Client client, DataOutput out) throws IOException {
        out.writeInt(client.lastEpoch);
        Bookmark bookmark = client.bookmark();
        out.writeBoolean(bookmark != null);
        if (bookmark != null) {
            out.writeLong(bookmark.snapshotId());
            out.writeLong(bookmark.wireTick());
        }
        Client.Carried carried = client.carried;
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

    public static Client read(DataInput in) throws IOException {
        Client client = new Client();
        client.lastEpoch = in.readInt();
        if (in.readBoolean()) {
            client.arrivesAt = new Bookmark(in.readLong(), in.readLong());
        }
        if (in.readBoolean()) {
            client.carried = new Client.Carried(in.readInt(), new Announce(in.readInt(), readXform(in)));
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
