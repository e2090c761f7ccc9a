package citadel.map;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level, as a cooker gives it and as a CMAP file holds it.
 *
 * @param bounds as stored in the file, which need not match the vertices
 * @param frame null if the file does not state one
 * @param ground triangles that can be walked on but are not solid, such as the floor of a 2D map
 * @param grid present on 2D maps only
 * @param agent the agent it was cooked for; null for the default
 * @param navigation null if none is stored
 */
public record GameMap(
        String name,
        Bounds bounds,
        TriangleMesh collision,
        @Nullable Frame frame,
        Surfaces surfaces,
        TriangleMesh ground,
        List<Marker> markers,
        @Nullable Grid grid,
        @Nullable Agent agent,
        @Nullable BakedNavigation navigation) {

    public GameMap {
        markers = List.copyOf(markers);
    }

    /** A map of collision alone. */
    public static GameMap of(String name, TriangleMesh collision) {
        return new GameMap(
                name,
                collision.bounds(),
                collision,
                null,
                Surfaces.NONE,
                TriangleMesh.EMPTY,
                List.of(),
                null,
                null,
                null);
    }

    /** The frame of a map that has been through a cooker, which always settles one. */
    public Frame requireFrame() {
        if (frame == null) {
            throw new IllegalStateException("map " + name + " has no frame yet");
        }
        return frame;
    }

    /** The agent to bake for. */
    public Agent agentOrDefault() {
        return agent != null ? agent : Agent.defaultFor(this);
    }

    public GameMap withBounds(Bounds bounds) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withFrame(Frame frame) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withSurfaces(Surfaces surfaces) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withGround(TriangleMesh ground) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withMarkers(List<Marker> markers) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withGrid(Grid grid) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withAgent(Agent agent) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }

    public GameMap withNavigation(@Nullable BakedNavigation navigation) {
        return new GameMap(name, bounds, collision, frame, surfaces, ground, markers, grid, agent, navigation);
    }
}
