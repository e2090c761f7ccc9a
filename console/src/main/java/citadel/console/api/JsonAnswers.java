package citadel.console.api;

import static citadel.server.http.Endpoint.Field.optional;
import static citadel.server.http.Endpoint.Field.required;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import citadel.api.MapQueries;
import citadel.api.query.Answer;
import citadel.api.query.Query;
import citadel.map.Heading;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.server.http.Endpoint.Field;
import citadel.server.http.Endpoint.Shape;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the answers to map queries as JSON, and describes them for OpenAPI. */
final class JsonAnswers {
    /**
     * Where a ray or a shape first touches the map.
     *
     * @param triangleIndex absent on the floor of a 2D map
     */
    @JsonInclude(NON_NULL)
    record HitJson(
            Vec3 point,
            Vec3 normal,
            double distance,
            @Nullable Integer triangleIndex,
            @Nullable String surface) {}

    /**
     * A cell of a layered grid.
     *
     * @param height its level, from 0 to 15
     * @param collision any value but 0 blocks
     * @param slide present if `forced` is
     */
    @JsonInclude(NON_NULL)
    record CellJson(
            int block,
            int height,
            int collision,
            int behavior,
            List<Heading> walls,
            boolean water,
            boolean waterfall,
            @Nullable Heading ledge,
            @Nullable Heading forced,
            @Nullable Boolean slide) {}

    record EntityJson(String name, String type, Vec3 position, Map<String, ?> properties) {}

    private JsonAnswers() {}

    /** Describes what {@link #of} gives for a query. */
    static Shape shapeOf(Query query, String name) {
        Class<?> type = switch (query.result()) {
            case PATH -> Vec3[].class;
            case POINT -> Vec3.class;
            case HIT -> HitJson.class;
            case BOOLEAN, STEP -> Boolean.class;
            case CELL -> CellJson.class;
            case MARKERS -> EntityJson[].class;
        };
        List<Field> fields = new ArrayList<>();
        fields.add(required(query.resultName(), type, "").with("nullable", !query.isYesOrNo()));
        if (query.result() == Query.Result.PATH) {
            fields.add(optional(
                    "length", Double.class, "From `start` through every point. A layered grid leaves out height."));
            fields.add(optional(
                    "link_ends",
                    Integer[].class,
                    "The indices, from 0, of the points reached by a link or over a ledge."));
            fields.add(required("micros", Long.class, "The time that the search took, in microseconds."));
        } else if (query.result() == Query.Result.STEP) {
            fields.add(optional("point", Vec3.class, "Where the step ends, if it is allowed."));
        }
        if (!query.reasons().isEmpty()) {
            fields.add(optional("reason", String.class, "").with("enum", query.reasons()));
        }
        return new Shape(name, fields);
    }

    static Map<String, @Nullable Object> of(Query query, Answer answer, long nanos) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        String key = query.resultName();
        if (answer instanceof Answer.Route path) {
            PathResult.Route route = path.route();
            json.put(key, route.points());
            json.put("length", path.length());
            if (route.shortfall() != null) {
                json.put("reason", route.shortfall());
            }
            if (!route.linkEnds().isEmpty()) {
                json.put("link_ends", route.linkEnds());
            }
        } else if (answer instanceof Answer.Point point) {
            json.put(key, point.point());
        } else if (answer instanceof Answer.Flag flag) {
            json.put(key, flag.value());
        } else if (answer instanceof Answer.Contact contact) {
            json.put(key, contact.hit() == null ? null : hit(contact.hit()));
        } else if (answer instanceof Answer.Cell cell) {
            json.put(key, cell(cell.cell()));
        } else if (answer instanceof Answer.Step step) {
            json.put(key, true);
            json.put("point", step.point());
        } else if (answer instanceof Answer.Markers found) {
            json.put(key, found.markers().stream().map(JsonAnswers::entity).toList());
        } else if (answer instanceof Answer.None none) {
            json.put(key, query.isYesOrNo() ? Boolean.FALSE : null);
            json.put("reason", none.reason());
        }
        if (query.result() == Query.Result.PATH) {
            json.put("micros", (nanos + 999) / 1000);
        }
        return json;
    }

    private static EntityJson entity(Marker marker) {
        return new EntityJson(marker.name(), marker.type(), marker.position(), marker.properties());
    }

    private static HitJson hit(Hit hit) {
        Integer triangle = hit.triangle() == Hit.GROUND ? null : hit.triangle();
        return new HitJson(hit.point(), hit.normal(), hit.distance(), triangle, hit.surface());
    }

    private static CellJson cell(MapQueries.Cell cell) {
        return new CellJson(
                cell.block(),
                cell.height(),
                cell.collision(),
                cell.behavior(),
                cell.walls(),
                cell.water(),
                cell.waterfall(),
                cell.ledge(),
                cell.forced(),
                cell.forced() == null ? null : cell.slide());
    }
}
