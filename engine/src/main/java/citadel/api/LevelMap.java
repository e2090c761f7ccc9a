package citadel.api;

import citadel.map.GameMap;

/**
 * One of the server's maps as it was loaded, with no room's obstacles or links. Immutable and thread-safe. Get it from
 * {@link World#map(String)}, for instance to choose a spawn point on the level that a player goes to next.
 */
public interface LevelMap extends MapQueries {
    /** The name that rooms ask for it by, which is the stem of its file. */
    String name();

    /**
     * Everything that the level file holds: bounds, geometry, agents, surfaces, links and markers. All rooms share the
     * arrays that it gives, so they must not be changed.
     */
    GameMap data();
}
