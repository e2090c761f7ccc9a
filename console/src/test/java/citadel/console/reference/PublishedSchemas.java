package citadel.console.reference;

import static citadel.console.reference.JsonSchemas.JSON;
import static citadel.console.reference.JsonSchemas.REF;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Gives the schemas of an OpenAPI document the names that they were released with. A client generator makes a type of
 * each, and names an inline schema after its place, so programs depend on both. A new schema needs no entry here.
 */
final class PublishedSchemas {
    private static final Map<String, String> RENAMED = Map.of(
            "NearestPointAnswer", "PointAnswer",
            "RandomPointAnswer", "PointAnswer",
            "RaycastAnswer", "HitAnswer",
            "GroundHeightAnswer", "HitAnswer",
            "SweepAnswer", "HitAnswer",
            "LineOfSightAnswer", "SightAnswer",
            "SphereOverlapAnswer", "OverlapAnswer");

    /** These have no name in OpenAPI, and are written out where they are used. */
    private static final Set<String> INLINE = Set.of("""
            Actor Agent AgentSize BridgeCells HeightCount Island IslandArea IslandGap MapVersion MapWarning
            Navmesh Obstacle OffMeshLink Player PreviewFiles RefusedMove RoomLink RoomSummary RoomTotals SkippedFile
            Surface WebSocket""".split("\\s+"));

    /** The types that several fields share, each with a pattern for the places of those fields. */
    private static final Map<String, String> SHARED = Map.of(
            "CauseKind", "(Cause|IslandGap)/kind",
            "CellNumbers", "Layers/water|CellsByHeading/\\w+|BridgeCells/cells",
            "CellValues", "Layers/(block|height|collision|behavior)",
            "Costs", "\\w+/costs",
            "Direction", "Cell/(walls/items|ledge|forced)|\\w+/direction",
            "Reason", "(Path|Reachable|\\w+Point)Answer/reason|Explanation/reason/oneOf",
            "SilentNodes", "\\w+/silent_nodes");

    private final JsonNode declared;
    private final Map<String, JsonNode> published = new TreeMap<>();

    private PublishedSchemas(JsonNode declared) {
        this.declared = declared;
    }

    static ObjectNode applyTo(ObjectNode document) {
        ObjectNode components = document.withObjectProperty("components");
        PublishedSchemas schemas = new PublishedSchemas(components.remove("schemas"));
        ObjectNode result = (ObjectNode) schemas.rewrite(document, "");
        // A room that has ended is a Room too.
        ((ObjectNode) schemas.published.get("Room"))
                .putArray("required")
                .add("id")
                .add("status");
        result.withObjectProperty("components").putObject("schemas").setAll(schemas.published);
        return result;
    }

    private JsonNode rewrite(JsonNode json, String place) {
        if (json.isArray()) {
            ArrayNode items = JSON.createArrayNode();
            json.valueStream().map(item -> rewrite(item, place)).distinct().forEach(items::add);
            return items;
        }
        if (!json.isObject()) {
            return json;
        }
        ObjectNode copy = JSON.createObjectNode();
        json.properties().forEach(each -> {
            String key = each.getKey();
            copy.set(key, rewrite(each.getValue(), key.equals("properties") ? place : place + "/" + key));
        });
        if (copy.path("$ref").asText().startsWith(REF)) {
            String name = copy.remove("$ref").asText().substring(REF.length());
            ObjectNode schema = (ObjectNode) rewrite(declared.get(name), name);
            return (INLINE.contains(name) ? schema : publish(RENAMED.getOrDefault(name, name), schema)).setAll(copy);
        }
        for (Map.Entry<String, String> shared : SHARED.entrySet()) {
            if (place.matches(shared.getValue()) && !copy.path("type").asText().equals("null")) {
                ObjectNode description = copy.deepCopy().retain("description");
                return publish(shared.getKey(), copy.remove(Set.of("description")))
                        .setAll(description);
            }
        }
        return copy;
    }

    /** Of the enums that share a name, the longest is kept. It must include the others. */
    private ObjectNode publish(String name, ObjectNode schema) {
        published.merge(name, schema, (first, second) -> {
            JsonNode longer = second.path("enum").size() > first.path("enum").size() ? second : first;
            long words = Stream.of(first, second)
                    .flatMap(each -> each.path("enum").valueStream())
                    .distinct()
                    .count();
            if (words == 0 ? !first.equals(second) : words > longer.get("enum").size()) {
                throw new AssertionError("two different schemas are published as " + name);
            }
            return longer;
        });
        return JSON.createObjectNode().put("$ref", REF + name);
    }
}
