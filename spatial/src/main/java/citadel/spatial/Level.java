package citadel.spatial;

import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.collision.Collision;
import citadel.spatial.mesh.ArrayReader;
import citadel.spatial.mesh.WalkableSurface;
import citadel.spatial.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.path.Landmarks;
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
        WalkableSurface surface = WalkableSurface.read(in, map.requireFrame().up());
        Landmarks landmarks = Landmarks.read(in, surface.mesh());
        Collision collision = new Collision(map);
        return new Level(map, collision, new MeshNavigator(map, surface, landmarks, collision));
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
