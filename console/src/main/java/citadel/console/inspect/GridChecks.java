package citadel.console.inspect;

import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warnings about a layered grid. */
final class GridChecks {
    /**
     * The entities that do nothing until a player walks to them. Others, such as a shopkeeper behind a counter, need
     * not be reachable.
     */
    private static final Set<String> STEPPED_ON = Set.of("warp", "trigger");

    private final GameMap map;
    private final Layers layers;
    private final LayeredNavigator surfer;

    /**
     * The number, from 1, of the first flood fill to reach each cell. The key is the level on a bridge, and 0
     * elsewhere.
     */
    private final Map<Integer, int[]> floods = new HashMap<>();

    /** A union-find forest of the flood fills that have met. */
    private final List<Integer> joined = new ArrayList<>(List.of(0));

    private GridChecks(GameMap map, LayeredNavigator navigator) {
        this.map = map;
        layers = navigator.layers();
        surfer = navigator.surfing(true);
    }

    static List<MapWarning> of(GameMap map, LayeredNavigator navigator, GridStatistics statistics) {
        GridChecks checks = new GridChecks(map, navigator);
        List<MapWarning> warnings = new ArrayList<>();
        if (statistics.open() == 0) {
            warnings.add(new MapWarning(MapWarning.Kind.NO_OPEN_CELL, "every cell is blocked, so there are no paths"));
        }
        checks.warnOfPlaces(warnings);
        checks.warnOfGroups(warnings);
        return List.copyOf(warnings);
    }

    private void warnOfPlaces(List<MapWarning> warnings) {
        List<Layers.Entity> outside = layers.entities().stream()
                .filter(entity -> !layers.contains(entity.x(), entity.y()))
                // A clone mirrors an object of the adjacent map, so it is meant to be off the grid.
                .filter(entity -> !markerOf(entity).type().equals("clone"))
                .toList();
        if (!outside.isEmpty()) {
            warnings.add(new MapWarning(
                    MapWarning.Kind.ENTITY_OFF_GRID,
                    "entities off the grid, where no path leads: " + ReportFormat.some(outside, "; ", this::place)));
        }
        List<Layers.Entity> misplaced =
                layers.entities().stream().filter(this::isOnAnotherLevel).toList();
        if (!misplaced.isEmpty()) {
            String listing = ReportFormat.some(
                    misplaced,
                    "; ",
                    entity -> place(entity) + " has height " + entity.height() + " and its cell "
                            + layers.height(layers.cell(entity.x(), entity.y())));
            warnings.add(new MapWarning(
                    MapWarning.Kind.ENTITY_WRONG_HEIGHT,
                    "no walker is ever at the height of these: " + listing + "; give each its cell's height, or 0"));
        }
    }

    private boolean isOnAnotherLevel(Layers.Entity entity) {
        if (!layers.contains(entity.x(), entity.y())
                || !STEPPED_ON.contains(markerOf(entity).type())) {
            return false;
        }
        int cell = layers.cell(entity.x(), entity.y());
        int height = layers.height(cell);
        return !layers.isBlocked(cell)
                && height != Layers.JOIN
                && height != Layers.BRIDGE
                && entity.height() != Layers.JOIN
                && entity.height() != height;
    }

    private Marker markerOf(Layers.Entity entity) {
        return map.markers().get(entity.marker());
    }

    private String place(Layers.Entity entity) {
        return ReportFormat.label(markerOf(entity)) + " at " + ReportFormat.cell(entity.x(), entity.y());
    }

    private void warnOfGroups(List<MapWarning> warnings) {
        Map<Layers.Entity, Integer> floodOf = new LinkedHashMap<>();
        for (Layers.Entity entity : layers.entities()) {
            GridPosition position = STEPPED_ON.contains(markerOf(entity).type()) ? approachTo(entity) : null;
            if (position != null) {
                floodOf.put(entity, flood(position));
            }
        }
        // A part with a warp is entered through it, so all such parts count as one.
        List<Integer> warped = floodOf.entrySet().stream()
                .filter(entry -> markerOf(entry.getKey()).type().equals("warp"))
                .map(Map.Entry::getValue)
                .toList();
        warped.forEach(flood -> joined.set(root(flood), root(warped.get(0))));
        Map<Integer, List<Marker>> groups = new LinkedHashMap<>();
        floodOf.forEach((entity, flood) ->
                groups.computeIfAbsent(root(flood), unused -> new ArrayList<>()).add(markerOf(entity)));
        if (groups.size() > 1) {
            String listing = ReportFormat.some(
                    List.copyOf(groups.values()), "; ", group -> ReportFormat.some(group, ", ", ReportFormat::label));
            warnings.add(new MapWarning(
                    MapWarning.Kind.MARKERS_UNREACHABLE,
                    "warps and triggers in " + groups.size() + " groups cannot reach each other, even by surfing: "
                            + listing + "; if they should, look for two levels with no cell of height 0 between them"));
        }
    }

    /** A door is a blocked cell, which is entered from the south. */
    private @Nullable GridPosition approachTo(Layers.Entity entity) {
        GridPosition own = surfer.positionAt(Layers.point(entity.x(), entity.y(), entity.height()));
        return own != null ? own : surfer.positionAt(Layers.point(entity.x(), entity.y() + 1, entity.height()));
    }

    /**
     * Marks every position that can be reached from the start, and joins this fill to the earlier ones that it meets.
     */
    private int flood(GridPosition start) {
        int flood = joined.size();
        joined.add(flood);
        Deque<GridPosition> pending = new ArrayDeque<>();
        visit(start, flood, pending);
        while (!pending.isEmpty()) {
            GridPosition from = pending.remove();
            for (Heading heading : Heading.ALL) {
                if (surfer.step(from, heading) instanceof GridStep.Taken taken) {
                    visit(taken.to(), flood, pending);
                }
            }
        }
        return flood;
    }

    private void visit(GridPosition position, int flood, Deque<GridPosition> pending) {
        int cell = layers.cell(position.x(), position.y());
        int[] first = floods.computeIfAbsent(
                layers.height(cell) == Layers.BRIDGE ? position.height() : 0, unused -> new int[layers.cellCount()]);
        if (first[cell] == 0) {
            first[cell] = flood;
            pending.add(position);
        } else if (first[cell] != flood) {
            joined.set(root(flood), root(first[cell]));
        }
    }

    private int root(int flood) {
        int root = flood;
        while (joined.get(root) != root) {
            joined.set(root, joined.get(joined.get(root)));
            root = joined.get(root);
        }
        return root;
    }
}
