package citadel.console.api;

import citadel.api.query.Answer;
import citadel.api.query.Query;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The answers to map queries, as JSON. */
public final class JsonAnswers {
    private static final ObjectMapper TREES = new ObjectMapper();

    private JsonAnswers() {}

    public static ArrayNode vector(Vec3 vector) {
        return JsonNodeFactory.instance
                .arrayNode(3)
                .add(vector.x())
                .add(vector.y())
                .add(vector.z());
    }

    static ObjectNode of(Query query, Answer answer) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        String key = query.resultName();
        if (answer instanceof Answer.Route way) {
            describe(way, json.putArray(key), json);
        } else if (answer instanceof Answer.Point place) {
            json.set(key, vector(place.point()));
        } else if (answer instanceof Answer.Flag flag) {
            json.put(key, flag.value());
        } else if (answer instanceof Answer.Contact contact) {
            json.set(key, contact.hit() == null ? null : hit(contact.hit()));
        } else if (answer instanceof Answer.Cell cell) {
            json.set(key, TREES.valueToTree(cell.fields()));
        } else if (answer instanceof Answer.Step step) {
            json.put(key, true).set("point", vector(step.point()));
        } else if (answer instanceof Answer.Markers found) {
            json.putArray(key)
                    .addAll(found.markers().stream().map(JsonAnswers::entity).toList());
        } else if (answer instanceof Answer.None none) {
            json.put(key, query.isYesOrNo() ? Boolean.FALSE : null).put("reason", none.reason());
        }
        return json;
    }

    private static void describe(Answer.Route way, ArrayNode points, ObjectNode json) {
        PathResult.Route route = way.route();
        route.points().forEach(point -> points.add(vector(point)));
        json.put("length", way.length());
        if (route.shortfall() != null) {
            json.put("reason", Answer.None.of(route.shortfall()).reason());
        }
        if (!route.linkEnds().isEmpty()) {
            route.linkEnds().forEach(json.putArray("link_ends")::add);
        }
    }

    private static ObjectNode entity(Marker marker) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("name", marker.name()).put("type", marker.type());
        json.set("position", vector(marker.position()));
        return json.set("properties", TREES.valueToTree(marker.properties()));
    }

    private static ObjectNode hit(Hit hit) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.set("point", vector(hit.point()));
        json.set("normal", vector(hit.normal()));
        json.put("distance", hit.distance());
        if (hit.triangle() != Hit.GROUND) {
            json.put("triangle_index", hit.triangle());
        }
        if (hit.surface() != null) {
            json.put("surface", hit.surface());
        }
        return json;
    }
}
