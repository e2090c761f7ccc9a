package citadel.engine.sync;

import citadel.engine.wire.GeometryFrames;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.spatial.Level;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A level's solids, ladders and water, as the {@code geometry} frames that clients fetch one by one. Each is encoded
 * when it is first asked for, so that no room waits for a whole level, and is then shared by all rooms. Thread-safe.
 */
final class LevelGeometry {
    /** A larger level is not offered. Its clients play without prediction. */
    static final int MAX_TRIANGLES = 2_000_000;

    static final int TRIANGLES_PER_PIECE = 2048;
    private static final int VOLUMES_PER_PIECE = 1024;

    /** For a room with no map. */
    static final LevelGeometry EMPTY = new LevelGeometry(GameMap.of("", TriangleMesh.EMPTY));

    private static final Map<Level, LevelGeometry> BY_LEVEL = Collections.synchronizedMap(new WeakHashMap<>());

    /** Tells a client whether it has this geometry already. It is below 2^53, for JavaScript. */
    final long id = ThreadLocalRandom.current().nextLong(1, 1L << 53);

    private final TriangleMesh solid;
    private final TriangleMesh ground;
    private final List<Marker> volumes;
    private final AtomicReferenceArray<byte[]> frames;

    private LevelGeometry(GameMap map) {
        solid = map.collision();
        ground = map.ground();
        volumes = map.markers().stream()
                .filter(marker -> (marker.isLadder() || marker.isWater())
                        && !marker.size().isZero())
                .toList();
        // A client does not know the rules of a layered grid, so its triangles would be of no use.
        boolean offered = map.layers() == null && solid.triangleCount() + ground.triangleCount() <= MAX_TRIANGLES;
        // There is always a piece of volumes, so that an empty level differs from one that is not offered.
        int pieces = piecesOf(solid) + piecesOf(ground) + volumes.size() / VOLUMES_PER_PIECE + 1;
        frames = new AtomicReferenceArray<>(offered ? pieces : 0);
    }

    static LevelGeometry of(Level level) {
        return BY_LEVEL.computeIfAbsent(level, first -> new LevelGeometry(first.map()));
    }

    /** It is 0 if the level is not offered. */
    int pieceCount() {
        return frames.length();
    }

    byte[] frame(int piece) {
        return frames.updateAndGet(piece, known -> known == null ? encode(piece) : known);
    }

    private byte[] encode(int piece) {
        int ofGround = piece - piecesOf(solid);
        int ofVolumes = ofGround - piecesOf(ground);
        if (ofVolumes >= 0) {
            int first = ofVolumes * VOLUMES_PER_PIECE;
            return GeometryFrames.volumes(
                    id, piece, volumes.subList(first, Math.min(volumes.size(), first + VOLUMES_PER_PIECE)));
        }
        TriangleMesh mesh = ofGround < 0 ? solid : ground;
        int first = (ofGround < 0 ? piece : ofGround) * TRIANGLES_PER_PIECE;
        int count = Math.min(TRIANGLES_PER_PIECE, mesh.triangleCount() - first);
        return GeometryFrames.triangles(id, piece, ofGround >= 0, mesh, first, count);
    }

    private static int piecesOf(TriangleMesh mesh) {
        return (mesh.triangleCount() + TRIANGLES_PER_PIECE - 1) / TRIANGLES_PER_PIECE;
    }
}
