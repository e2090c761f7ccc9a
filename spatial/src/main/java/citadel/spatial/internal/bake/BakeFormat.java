package citadel.spatial.internal.bake;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Patches;
import citadel.map.TriangleMesh;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.path.PathGraph;
import citadel.spatial.internal.store.ArrayWriter;
import citadel.spatial.internal.tree.Partition;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.ForkJoinTask;

/** The stored form of a bake: what its bytes hold, and the fingerprint that says which maps they are good for. */
public final class BakeFormat {
    /** Raise this whenever the same map would bake to other bytes, so that stored navmeshes are made again. */
    private static final int VERSION = 4;

    private static final int CHUNK = 4096;

    private BakeFormat() {}

    /** Makes a map's tiles. */
    public interface Tiler {
        DetourTiles tile() throws MapException;
    }

    /** Bakes and encodes a map. The caller makes the tiles, so a benchmark can use settings of its own. */
    public static BakedNavigation write(GameMap map, Tiler tiler) throws MapException {
        // The steps that use only one thread run beside the others.
        ForkJoinTask<Partition> triangles =
                ForkJoinTask.adapt(() -> LevelCollision.plan(map)).fork();
        BakedMesh surface = tiler.tile().stitch();
        ForkJoinTask<PathGraph> graph =
                ForkJoinTask.adapt(() -> PathGraph.build(surface)).fork();
        String fingerprint = fingerprint(map);
        ArrayWriter out = new ArrayWriter();
        triangles.join().write(out);
        surface.write(out);
        Partition.of(surface.heights().boxes()).write(out);
        graph.join().write(out);
        return new BakedNavigation(fingerprint, out.finish());
    }

    /** A SHA-256 of all that a bake depends on. A stored navmesh is good for any map with its fingerprint. */
    public static String fingerprint(GameMap map) {
        MessageDigest digest = sha256();
        Agent agent = map.agentOrDefault();
        Grid grid = map.grid();
        ByteBuffer settings = ByteBuffer.allocate(64)
                .putInt(VERSION)
                .put((byte) map.requireFrame().up().label().charAt(0))
                .putDouble(agent.radius())
                .putDouble(agent.height())
                .putDouble(agent.climb())
                .putDouble(agent.slope())
                .putDouble(agent.cellSize())
                .putFloat(grid == null ? 0 : grid.cellWidth())
                .putFloat(grid == null ? 0 : grid.cellDepth());
        digest.update(settings.flip());
        update(digest, map.collision());
        update(digest, map.ground());
        if (!map.surfaces().names().isEmpty()) {
            updateWithSurfaces(digest, map);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Names and costs do not affect a bake. Only the grouping of triangles does, and which groups are unwalkable. */
    private static void updateWithSurfaces(MessageDigest digest, GameMap map) {
        Patches patches = map.patches();
        update(digest, patches.mesh());
        int solid = map.collision().triangleCount();
        int painted = patches.mesh().triangleCount();
        ByteBuffer ids = ByteBuffer.allocate(2 * (solid + painted));
        for (int triangle = 0; triangle < solid; triangle++) {
            ids.putChar((char) map.surfaces().idOf(triangle));
        }
        for (int triangle = 0; triangle < painted; triangle++) {
            ids.putChar((char) patches.surfaces().idOf(triangle));
        }
        digest.update(ids.flip());
        digest.update(map.unwalkableIds().toByteArray());
    }

    private static void update(MessageDigest digest, TriangleMesh mesh) {
        ByteBuffer buffer = ByteBuffer.allocate(4 * CHUNK);
        digest.update(
                buffer.putInt(mesh.vertexCount()).putInt(mesh.triangleCount()).flip());
        for (int at = 0; at < mesh.coordinates().length; at += CHUNK) {
            int count = Math.min(CHUNK, mesh.coordinates().length - at);
            buffer.clear().asFloatBuffer().put(mesh.coordinates(), at, count);
            digest.update(buffer.array(), 0, 4 * count);
        }
        for (int at = 0; at < mesh.indices().length; at += CHUNK) {
            int count = Math.min(CHUNK, mesh.indices().length - at);
            buffer.clear().asIntBuffer().put(mesh.indices(), at, count);
            digest.update(buffer.array(), 0, 4 * count);
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }
}
