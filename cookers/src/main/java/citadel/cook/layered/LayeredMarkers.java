package citadel.cook.layered;

import citadel.cook.format.Notes;
import citadel.cook.io.Value;
import citadel.map.GameMap;
import citadel.map.LayeredMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import com.fasterxml.jackson.databind.node.POJONode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the entities and connections of a map as its markers. Not thread-safe. */
final class LayeredMarkers {
    /** The games keep a position in 16 bits. */
    private static final int MAX_COORDINATE = Short.MAX_VALUE;

    private static final int MAX_MARKERS = 65_535;
    private static final int MAX_PROPERTIES = 256;
    static final int MAX_TEXT_CHARS = 1000;

    private final List<Marker> markers = new ArrayList<>();
    private final List<Layers.Entity> entities = new ArrayList<>();

    /** Adds what stands at the {@code x} and {@code y} of {@code source}, on the grid or off it. */
    void add(Value source, String name, String type, int height, Map<String, Object> properties) throws MapException {
        int x = LayeredJson.integer(source.get("x"), -MAX_COORDINATE - 1, MAX_COORDINATE);
        int y = LayeredJson.integer(source.get("y"), -MAX_COORDINATE - 1, MAX_COORDINATE);
        entities.add(new Layers.Entity(x, y, height, markers.size()));
        checkLimits(source, name, type, properties);
        markers.add(new Marker(name, type, Layers.point(x, y, height), Marker.Rotation.NONE, Vec3.ZERO, properties));
    }

    GameMap toMap(String name, Layers.Builder cells, Value connections, Connections.Neighbors neighbors, Notes notes)
            throws MapException {
        Layers layers = cells.build(entities);
        markers.addAll(Connections.markers(connections, layers, neighbors, notes));
        return LayeredMap.of(name, layers, markers);
    }

    /** The keys of an object as properties. Those of an inner object become {@code outer_inner}. */
    static Map<String, Object> properties(Value object, Set<String> except) throws MapException {
        Map<String, Object> properties = new HashMap<>();
        for (String key : object.isMap() ? object.keys() : List.<String>of()) {
            if (!except.contains(key)) {
                flatten(key, object.get(key), properties);
            }
        }
        return properties;
    }

    private static void flatten(String key, Value value, Map<String, Object> properties) throws MapException {
        Object content = value.content();
        Long quoted = content instanceof String text ? LayeredJson.wholeNumber(text) : null;
        if (quoted != null) {
            properties.put(key, quoted.doubleValue());
        } else if (value.plain() != null) {
            properties.put(key, value.plain());
        } else if (JiggleMapFiles.isReference(value)) {
            properties.put(key, JiggleMapFiles.idOf(value));
        } else if (value.isMap() && key.length() <= MAX_TEXT_CHARS) {
            for (String inner : value.keys()) {
                flatten(key + "_" + inner, value.get(inner), properties);
            }
        } else if (content != null) {
            properties.put(key, value.isList() ? new POJONode(content).toString() : value.asText());
        }
    }

    private void checkLimits(Value source, String name, String type, Map<String, Object> properties)
            throws MapException {
        if (markers.size() == MAX_MARKERS) {
            throw source.error("is past the limit of " + MAX_MARKERS + " entities; split the map");
        }
        if (properties.size() > MAX_PROPERTIES
                || Stream.of(List.of(name, type), properties.keySet(), properties.values())
                        .flatMap(texts -> texts.stream().map(String::valueOf))
                        .anyMatch(text -> text.length() > MAX_TEXT_CHARS)) {
            throw source.error("is past the limit of " + MAX_PROPERTIES + " keys, with " + MAX_TEXT_CHARS
                    + " characters in each key and value; shorten it");
        }
    }
}
