package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Marker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A grid's entities by cell. Immutable. */
final class EntityIndex {
    private final Map<Long, List<Layers.Entity>> byCell = new HashMap<>();
    private final List<Marker> markers;

    EntityIndex(Layers layers, List<Marker> markers) {
        this.markers = markers;
        for (Layers.Entity entity : layers.entities()) {
            byCell.computeIfAbsent(key(entity.x(), entity.y()), key -> new ArrayList<>(1))
                    .add(entity);
        }
    }

    private static long key(int x, int y) {
        return (long) y << Integer.SIZE | Integer.toUnsignedLong(x);
    }

    List<Marker> at(int x, int y, int height) {
        return byCell.getOrDefault(key(x, y), List.of()).stream()
                .filter(entity -> entity.height() == height
                        || !GridPoints.isLevel(entity.height())
                        || !GridPoints.isLevel(height))
                .map(entity -> markers.get(entity.marker()))
                .toList();
    }
}
