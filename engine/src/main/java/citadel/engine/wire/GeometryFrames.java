package citadel.engine.wire;

import citadel.map.Marker;
import citadel.map.TriangleMesh;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Encodes the server's {@code geometry} frames. Their numbers are the map's own, so that a client has exactly the same. */
public final class GeometryFrames {
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES + 1 + Short.BYTES;
    private static final int VOLUME_BYTES = 1 + 2 * BodyFrames.EXACT_VECTOR_BYTES + 4 * Float.BYTES;

    private static final int SOLID = 0;
    private static final int GROUND = 1;
    private static final int VOLUMES = 2;

    private GeometryFrames() {}

    /** A run of a mesh's triangles, with the vertices that they use. There must be fewer than 65,536 of each. */
    public static byte[] triangles(long level, int piece, boolean ground, TriangleMesh mesh, int first, int count) {
        Map<Integer, Integer> renumbered = new LinkedHashMap<>();
        short[] corners = new short[3 * count];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = renumbered
                    .computeIfAbsent(mesh.indices()[3 * first + i], vertex -> renumbered.size())
                    .shortValue();
        }
        int bytes = Short.BYTES * (corners.length + 1) + Xform.VECTOR_BYTES * renumbered.size();
        ByteBuffer out = start(level, piece, ground ? GROUND : SOLID, count, bytes);
        for (short corner : corners) {
            out.putShort(corner);
        }
        out.putShort((short) renumbered.size());
        renumbered.keySet().forEach(vertex -> Xform.putVector(out, mesh.vertex(vertex)));
        return ActorFrames.whole(out);
    }

    /** The boxes of ladders and water. */
    public static byte[] volumes(long level, int piece, List<Marker> markers) {
        ByteBuffer out = start(level, piece, VOLUMES, markers.size(), VOLUME_BYTES * markers.size());
        for (Marker marker : markers) {
            Marker.Rotation rotation = marker.rotation();
            BodyFrames.putExact(out.put((byte) (marker.isWater() ? 1 : 0)), marker.position());
            out.putFloat(rotation.x())
                    .putFloat(rotation.y())
                    .putFloat(rotation.z())
                    .putFloat(rotation.w());
            BodyFrames.putExact(out, marker.size());
        }
        return ActorFrames.whole(out);
    }

    private static ByteBuffer start(long level, int piece, int part, int count, int bytes) {
        return Frames.allocate(MessageKind.GEOMETRY, HEADER_BYTES + bytes)
                .putLong(level)
                .putInt(piece)
                .put((byte) part)
                .putShort((short) count);
    }
}
