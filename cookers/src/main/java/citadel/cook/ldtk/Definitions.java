package citadel.cook.ldtk;

import citadel.cook.geometry.WallBuilder;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a project defines for all of its levels. A level file that is read without its project has none of this. */
final class Definitions {
    static final int MAX_TAGS = 100;
    private static final int DEFAULT_GRID_SIZE = 16;
    private static final int MAX_CUSTOM_FIELDS = 1_000_000;

    private record LayerValue(String layer, int number) {}

    private record Tile(int tileset, int id) {}

    private final Map<LayerValue, List<String>> valueNames = new HashMap<>();
    private final Map<Tile, List<String>> tileTags = new HashMap<>();
    private final Map<String, Value> entities = new HashMap<>();
    private final Set<String> layers = new LinkedHashSet<>();
    private final Map<Tile, CustomData> tileData = new LinkedHashMap<>();
    private final int gridSize;
    private int customFieldsLeft = MAX_CUSTOM_FIELDS;

    Definitions(Value project) throws MapException {
        gridSize = project.get("defaultGridSize").integer(1, WallBuilder.MAX_COORDINATE, DEFAULT_GRID_SIZE);
        Value defs = project.get("defs");
        for (Value layer : defs.get("layers").items()) {
            addLayer(layer);
        }
        for (Value tileset : defs.get("tilesets").items()) {
            addTileset(tileset);
        }
        for (Value entity : defs.get("entities").items()) {
            entities.put(entity.get("identifier").name(), entity);
        }
    }

    /** The default for new layers, in pixels. */
    int gridSize() {
        return gridSize;
    }

    Set<String> layers() {
        return layers;
    }

    /** The identifier of an IntGrid value and that of its group, as far as they have one. */
    List<String> namesOfValue(String layer, int number) {
        return valueNames.getOrDefault(new LayerValue(layer, number), List.of());
    }

    List<String> tagsOfTile(int tileset, int id) {
        return tileTags.getOrDefault(new Tile(tileset, id), List.of());
    }

    CustomData dataOfTile(int tileset, int id) {
        CustomData data = tileData.get(new Tile(tileset, id));
        return data == null ? new CustomData(id, "", 0) : data;
    }

    /** Each name in the custom data of placed tiles, with their number. */
    Map<String, Long> placedData() {
        Map<String, Long> counts = new LinkedHashMap<>();
        tileData.values().stream()
                .filter(data -> data.count > 0)
                .forEach(data -> data.names.forEach(name -> counts.merge(name, data.count, Long::sum)));
        return counts;
    }

    @Nullable
    Value entity(String name) {
        return entities.get(name);
    }

    private void addLayer(Value layer) throws MapException {
        String name = layer.get("identifier").name();
        layers.add(name);
        Map<Integer, Value> groups = new HashMap<>();
        for (Value group : layer.get("intGridValuesGroups").items()) {
            groups.put(id(group.get("uid")), group);
        }
        int position = 0;
        for (Value value : layer.get("intGridValues").items()) {
            // Old projects number their values by position.
            int number = value.get("value").integer(0, Integer.MAX_VALUE, ++position);
            Value group = groups.get(value.get("groupUid").integer(0, Integer.MAX_VALUE, 0));
            List<String> names = new ArrayList<>();
            for (Value named : group == null ? List.of(value) : List.of(value, group)) {
                if (!named.get("identifier").text("").isEmpty()) {
                    names.add(named.get("identifier").name());
                }
            }
            valueNames.put(new LayerValue(name, number), names);
        }
    }

    private void addTileset(Value tileset) throws MapException {
        for (Value entry : tileset.get("customData").items()) {
            int tile = id(entry.get("tileId"));
            CustomData data = new CustomData(tile, entry.get("data").asText(), customFieldsLeft + 1);
            customFieldsLeft -= Math.max(1, data.names.size());
            if (customFieldsLeft < 0) {
                throw entry.problem(
                        "the tiles' custom data is past the limit of " + MAX_CUSTOM_FIELDS + " fields; use fewer");
            }
            tileData.put(new Tile(id(tileset.get("uid")), tile), data);
        }
        for (Value tag : tileset.get("enumTags").items()) {
            String name = tag.get("enumValueId").name();
            int uid = id(tileset.get("uid"));
            for (int tile : tag.get("tileIds").integers(Integer.MIN_VALUE, Integer.MAX_VALUE)) {
                List<String> tags = tileTags.computeIfAbsent(new Tile(uid, tile), key -> new ArrayList<>());
                if (tags.size() == MAX_TAGS) {
                    throw tag.problem("tile " + tile + " is past the limit of " + MAX_TAGS + " tags; use fewer");
                }
                tags.add(name);
            }
        }
    }

    private static int id(Value uid) throws MapException {
        return uid.integer(0, Integer.MAX_VALUE);
    }
}
