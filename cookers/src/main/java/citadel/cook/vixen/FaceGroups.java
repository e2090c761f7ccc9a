package citadel.cook.vixen;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the pairs of a Vixen face group and a surface. Solids carry these numbers as their groups, so that a face
 * keeps both through a boolean. Not thread-safe.
 */
final class FaceGroups {
    /** Of the faces that close a flat sheet for a boolean, and are not in the map. */
    static final int HIDDEN = 0;

    private record Key(long group, String surface) {}

    private final Materials materials;
    private final List<Key> all = new ArrayList<>(List.of(new Key(0, "")));
    private final Map<Key, Integer> numbers = new HashMap<>();

    FaceGroups(Materials materials) {
        this.materials = materials;
    }

    /** The surface of each of the entity's groups that has a material. */
    Map<Long, String> surfaces(Entity entity) throws MapException {
        Map<Long, String> surfaces = new HashMap<>();
        for (Map.Entry<Long, Value> entry : entity.materials().entrySet()) {
            surfaces.put(entry.getKey(), materials.name(entry.getValue()));
        }
        surfaces.values().removeIf(String::isEmpty);
        return surfaces;
    }

    /** The material that the entity's primitive or model is drawn with, or empty. */
    String drawnSurface(Entity entity) throws MapException {
        for (String tag : List.of("!PrimitiveShape", "!MeshRenderable")) {
            for (Value component : entity.components(tag)) {
                String surface = materials.name(component.get("material"));
                if (!surface.isEmpty()) {
                    return surface;
                }
            }
        }
        return "";
    }

    int of(long group, String surface) {
        return numbers.computeIfAbsent(new Key(group, surface), number -> {
            all.add(number);
            return all.size() - 1;
        });
    }

    int shifted(int number, long groups) {
        return number == HIDDEN ? HIDDEN : of(group(number) + groups, surface(number));
    }

    int withSurface(int number, Map<Long, String> surfaces) {
        return number == HIDDEN ? HIDDEN : of(group(number), surfaces.getOrDefault(group(number), surface(number)));
    }

    long group(int number) {
        return all.get(number).group();
    }

    String surface(int number) {
        return all.get(number).surface();
    }
}
