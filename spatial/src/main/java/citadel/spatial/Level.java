package citadel.spatial;

import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.collision.Collision;
import citadel.spatial.mesh.WalkableSurface;
import citadel.spatial.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.path.PathGraph;
import citadel.spatial.store.ArrayReader;
import citadel.spatial.tree.Partition;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** A map that is ready for queries. Immutable, and shared by every room and thread that uses the map. */
public final class Level {
    private final GameMap map;
    private final Collision collision;
    private final @Nullable Navigator navigator;

    private Level(GameMap map, Collision collision, @Nullable Navigator navigator) {
        // The stored form would only double the navmesh's memory.
        this.map = map.withNavigation(null);
        this.collision = collision;
        this.navigator = navigator;
    }

    public static Level withoutNavigation(GameMap map) {
        return new Level(map, new Collision(map), null);
    }

    /** Opens a navmesh that has the map's {@link Baker#fingerprint}. Fails if its bytes are damaged. */
    public static Level of(GameMap map, BakedNavigation navigation) throws MapException {
        ArrayReader in = new ArrayReader(navigation.data());
        Partition triangles = Partition.read(in);
        // The collision index takes as long to unpack as all the rest.
        ForkJoinTask<Optional<Collision>> unpacking =
                ForkJoinTask.adapt(() -> Collision.unpack(map, triangles)).fork();
        WalkableSurface surface = WalkableSurface.read(in, map.requireFrame().up());
        Partition polygons = Partition.read(in);
        ArrayReader.require(polygons.itemCount() == surface.mesh().polygonCount());
        PathGraph graph = PathGraph.read(in, surface);
        Collision collision = unpacking.join().orElseThrow(ArrayReader::damaged);
        return new Level(map, collision, new MeshNavigator(map, graph, polygons, collision));
    }

    public GameMap map() {
        return map;
    }

    public Collision collision() {
        return collision;
    }

    /** Null if the map has no navmesh. */
    public @Nullable Navigator navigator() {
        return navigator;
    }
}
