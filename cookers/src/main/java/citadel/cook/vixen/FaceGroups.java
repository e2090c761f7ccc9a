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

    private record Paint(long group, String surface) {}

    private final Materials materials;
    private final List<Paint> all = new ArrayList<>(List.of(new Paint(0, "")));
    private final Map<Paint, Integer> numbers = new HashMap<>();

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
        return numbers.computeIfAbsent(new Paint(group, surface), paint -> {
            all.add(paint);
            return all.size() - 1;
        });
    }

    int shifted(int paint, long groups) {
        return paint == HIDDEN ? HIDDEN : of(group(paint) + groups, surface(paint));
    }

    int repainted(int paint, Map<Long, String> surfaces) {
        return paint == HIDDEN ? HIDDEN : of(group(paint), surfaces.getOrDefault(group(paint), surface(paint)));
    }

    long group(int paint) {
        return all.get(paint).group();
    }

    String surface(int paint) {
        return all.get(paint).surface();
    }
}
