package citadel.map;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One level, as a cooker gives it and as a CMAP file holds it.
 *
 * @param bounds as stored in the file, which need not match the vertices
 * @param frame null if the file does not state one
 * @param ground triangles that can be walked on but are not solid, such as the floor of a 2D map
 * @param patches the surfaces of a 2D map's ground
 * @param grid present on 2D maps only
 * @param agent its default agent; null for the one that follows from its frame or its grid
 * @param navmeshes those that are stored with it; each one's fingerprint says which agent it suits
 */
public record GameMap(
        String name,
        Bounds bounds,
        TriangleMesh collision,
        @Nullable Frame frame,
        Surfaces surfaces,
        TriangleMesh ground,
        Patches patches,
        List<Marker> markers,
        @Nullable Grid grid,
        @Nullable Agent agent,
        WalkRules rules,
        List<BakedNavigation> navmeshes) {

    public GameMap {
        markers = List.copyOf(markers);
        navmeshes = List.copyOf(navmeshes);
    }

    /** Makes a map that has only collision. */
    public static GameMap of(String name, TriangleMesh collision) {
        return new GameMap(
                name,
                collision.bounds(),
                collision,
                null,
                Surfaces.NONE,
                TriangleMesh.EMPTY,
                Patches.NONE,
                List.of(),
                null,
                null,
                WalkRules.NONE,
                List.of());
    }

    /**
     * The map's frame. A map that has been through a cooker always has one.
     *
     * @throws IllegalStateException if the map has none
     */
    public Frame requireFrame() {
        if (frame == null) {
            throw new IllegalStateException("map " + name + " has no frame yet");
        }
        return frame;
    }

    /** The cells of a layered grid, or null for any other map. */
    public @Nullable Layers layers() {
        return grid == null ? null : grid.layers();
    }

    /** The default agent, which is the one that a bake is for. */
    public Agent agentOrDefault() {
        return agent != null ? agent : Agent.defaultFor(this);
    }

    /** The default agent's name, then the others in order. */
    public List<String> agentNames() {
        return Stream.concat(Stream.of(Agent.DEFAULT_NAME), rules.agents().keySet().stream())
                .toList();
    }

    public @Nullable Agent agentNamed(String agentName) {
        return agentName.equals(Agent.DEFAULT_NAME)
                ? agentOrDefault()
                : rules.agents().get(agentName);
    }

    /** Returns this map with one of its agents as the default, ready to be baked for that agent. */
    public GameMap forAgent(String agentName) {
        return withAgent(Objects.requireNonNull(agentNamed(agentName), agentName));
    }

    public List<OffMeshLink> links() {
        return rules.links();
    }

    /** The costs that the map's settings give. A surface with none costs 1. */
    public Map<String, Double> surfaceCosts() {
        return rules.costs();
    }

    /** The surfaces that are in no navmesh, numbered as by {@link Surfaces#idOf}. */
    public BitSet unwalkableIds() {
        BitSet ids = new BitSet();
        for (int i = 0; i < surfaces.names().size(); i++) {
            ids.set(i + 1, rules.unwalkable().contains(surfaces.names().get(i)));
        }
        return ids;
    }

    public GameMap withBounds(Bounds bounds) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withName(String name) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withFrame(Frame frame) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withSurfaces(Surfaces surfaces) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withGround(TriangleMesh ground) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withPatches(Patches patches) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withMarkers(List<Marker> markers) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withGrid(Grid grid) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withAgent(Agent agent) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withRules(WalkRules rules) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }

    public GameMap withNavmeshes(List<BakedNavigation> navmeshes) {
        return new GameMap(
                name, bounds, collision, frame, surfaces, ground, patches, markers, grid, agent, rules, navmeshes);
    }
}
