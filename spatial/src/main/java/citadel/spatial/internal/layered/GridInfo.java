package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.IntList;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.Traits;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Facts that are derived once from a grid's cells. Immutable. */
final class GridInfo {
    /** The level that water is on by convention, and so the height of a surfer under a bridge. */
    static final int SEA_LEVEL = 1;

    final Layers layers;

    /** The most cells that one step covers along each axis. */
    final int strideX;

    final int strideY;

    /** Water at sea level, and the bridges and dry cells of that level that join it. */
    private final BitSet sea = new BitSet();

    private final Map<Long, List<Layers.Entity>> entitiesByCell;
    private final List<Marker> markers;

    GridInfo(Layers layers, List<Marker> markers) {
        this.layers = layers;
        this.markers = markers;
        entitiesByCell =
                layers.entities().stream().collect(Collectors.groupingBy(entity -> key(entity.x(), entity.y())));
        boolean jumpsX = false;
        boolean jumpsY = false;
        IntList found = new IntList();
        for (int cell = 0; cell < layers.cellCount(); cell++) {
            Heading ledge = Traits.ledgeOf(layers.traits(cell));
            jumpsX |= ledge != null && ledge.dx() != 0;
            jumpsY |= ledge != null && ledge.dy() != 0;
            if (isWater(cell) && layers.height(cell) == SEA_LEVEL) {
                addToSea(cell, found);
            }
        }
        strideX = jumpsX ? 2 : 1;
        strideY = jumpsY ? 2 : 1;
        for (int i = 0; i < found.size(); i++) {
            for (Heading heading : Heading.ALL) {
                int x = found.get(i) % layers.columns() + heading.dx();
                int y = found.get(i) / layers.columns() + heading.dy();
                if (layers.contains(x, y) && Traits.ledgeOf(layers.traits(layers.cell(x, y))) == heading) {
                    x += heading.dx();
                    y += heading.dy();
                }
                if (layers.contains(x, y)) {
                    addToSea(layers.cell(x, y), found);
                }
            }
        }
    }

    private void addToSea(int cell, IntList found) {
        int height = layers.height(cell);
        if ((height == SEA_LEVEL || height == Layers.BRIDGE) && !layers.isBlocked(cell) && !sea.get(cell)) {
            sea.set(cell);
            found.add(cell);
        }
    }

    /** A bridge over water can be crossed on foot. */
    boolean isWater(int cell) {
        return (layers.traits(cell) & Traits.WATER) != 0 && layers.height(cell) != Layers.BRIDGE;
    }

    /** Whether a walker there is surfing. Only the place counts, so that a step does not depend on earlier steps. */
    boolean isAfloat(int cell, int height) {
        return isWater(cell) || (height == SEA_LEVEL && sea.get(cell));
    }

    List<Marker> entitiesAt(int x, int y, int height) {
        return entitiesByCell.getOrDefault(key(x, y), List.of()).stream()
                .filter(entity -> entity.height() == height
                        || !GridPoints.isLevel(entity.height())
                        || !GridPoints.isLevel(height))
                .map(entity -> markers.get(entity.marker()))
                .toList();
    }

    private static long key(int x, int y) {
        return (long) y << Integer.SIZE | Integer.toUnsignedLong(x);
    }
}
