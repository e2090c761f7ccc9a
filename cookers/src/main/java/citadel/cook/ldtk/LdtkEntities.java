package citadel.cook.ldtk;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.ldtk.LdtkCollisionRules.Verdict;
import citadel.cook.ldtk.LdtkProject.LdtkLevel;
import citadel.cook.select.NameHints;
import citadel.cook.select.Selectors;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.locationtech.jts.geom.Envelope;

/** Makes markers of entities, and walls or ground surfaces of those that ask for it. Not thread-safe. */
final class LdtkEntities {
    private static final int MAX_MARKERS = 1_000_000;
    private static final int MAX_PROPERTIES = 5_000_000;

    private final Definitions definitions;
    private final LdtkCollisionRules rules;
    private final CollisionReport report;
    private final WallBuilder walls;
    private final List<Marker> markers = new ArrayList<>();
    private int propertyCount;

    LdtkEntities(Definitions definitions, LdtkCollisionRules rules, CollisionReport report, WallBuilder walls) {
        this.definitions = definitions;
        this.rules = rules;
        this.report = report;
        this.walls = walls;
    }

    List<Marker> markers() {
        return markers;
    }

    void add(Value entity, LdtkLayer layer, LdtkLevel level) throws MapException {
        if (markers.size() == MAX_MARKERS) {
            throw entity.problem("it is past the limit of " + MAX_MARKERS + " entities; choose fewer levels");
        }
        String type = entity.get("__identifier").name();
        // Old versions keep the size, the pivot and the tags only in the definition.
        Value definition = Objects.requireNonNullElse(definitions.entity(type), entity);
        CustomFields fields = new CustomFields(entity);
        Envelope box = box(entity, definition, layer);

        List<String> names = new ArrayList<>(List.of(type));
        Value tags = entity.has("__tags") ? entity.get("__tags") : definition.get("tags");
        if (tags.size() > Definitions.MAX_TAGS) {
            throw tags.error("has more than the limit of " + Definitions.MAX_TAGS + " tags; use fewer");
        }
        for (Value tag : tags.items()) {
            names.add(tag.name());
        }
        // A game's own flag, such as a true "solid", does not make a wall. It is added to the entity's names so that it
        // gets a warning.
        for (Map.Entry<String, Value> field : fields.values().entrySet()) {
            if (Boolean.TRUE.equals(field.getValue().content())
                    && NameHints.saysSolid(field.getKey())
                    && !field.getKey().equalsIgnoreCase(WallStyle.COLLISION)) {
                names.add(field.getKey());
            }
        }
        ContentGroup kind = new ContentGroup(layer.name(), ContentGroup.Sort.ENTITY, 0, names);
        boolean isSolid = report.tally(kind, decide(kind, fields, entity)).add();

        Map<String, Object> properties = new HashMap<>();
        properties.put("ldtk_level", level.name());
        if (entity.has("iid")) {
            properties.put("ldtk_iid", entity.get("iid").text());
        }
        for (Map.Entry<String, Value> field : fields.values().entrySet()) {
            List<Value> items = field.getValue().isList() ? field.getValue().items() : List.of();
            for (int i = 0; i < items.size(); i++) {
                put(properties, field.getKey() + "." + (i + 1), items.get(i), layer);
            }
            if (!field.getValue().isList()) {
                put(properties, field.getKey(), field.getValue(), layer);
            }
        }
        String name = Objects.requireNonNullElse(fields.get("name"), "");
        markers.add(fields.within(() -> {
            addShape(box, isSolid, fields, layer);
            return new Marker(
                    name.isBlank() ? type : name,
                    type,
                    new Vec3(walls.place(box.centre().x), 0, walls.place(box.centre().y)),
                    Marker.Rotation.NONE,
                    new Vec3(walls.place(box.getWidth()), 0, walls.place(box.getHeight())),
                    properties);
        }));
    }

    /** An entity's coordinates are those of its pivot. */
    private static Envelope box(Value entity, Value definition, LdtkLayer layer) throws MapException {
        int width = side(entity.has("width") ? entity.get("width") : definition.get("width"), layer);
        int height = side(entity.has("height") ? entity.get("height") : definition.get("height"), layer);
        double[] pivot = entity.get("__pivot")
                .vector(
                        definition.get("pivotX").number(0),
                        definition.get("pivotY").number(0));
        double[] at = entity.get("px").numbers(2);
        double left = layer.x() + at[0] - pivot[0] * width;
        double top = layer.y() + at[1] - pivot[1] * height;
        return new Envelope(left, left + width, top, top + height);
    }

    private static int side(Value pixels, LdtkLayer layer) throws MapException {
        return pixels.integer(0, WallBuilder.MAX_COORDINATE, layer.gridSize());
    }

    private Verdict decide(ContentGroup kind, CustomFields fields, Value entity) throws MapException {
        Verdict verdict = rules.decide(kind, fields.texts());
        String own = fields.get(WallStyle.COLLISION);
        if (own == null) {
            return verdict;
        }
        return Selectors.truth(own)
                .map(solid -> solid ? Verdict.SELECTED : Verdict.PASSABLE)
                .orElseThrow(() -> entity.problem(
                        "the field " + WallStyle.COLLISION + " is neither true nor false; make it a Boolean"));
    }

    private void addShape(Envelope box, boolean isSolid, CustomFields fields, LdtkLayer layer) throws MapException {
        if (isSolid) {
            if (box.getArea() == 0) {
                throw new MapException("it is solid but has no area; resize it");
            }
            layer.style().with(fields).in(walls).addBlock(box, 0, 0);
            return;
        }
        String surface = layer.style().withoutSurface().with(fields).surface();
        if (!surface.isEmpty()) {
            for (WallFootprint footprint :
                    PlanShapes.polygon(WallFootprint.rectangle(box.getWidth(), box.getHeight()))) {
                walls.paint().add(surface, footprint, box.getMinX(), box.getMinY());
            }
        }
    }

    /** Adds one value of a field. A point is a cell of the entity's layer, and becomes the middle of that cell. */
    private void put(Map<String, Object> properties, String name, Value value, LdtkLayer layer) throws MapException {
        int before = properties.size();
        if (value.has("cx")) {
            double x = layer.x() + (value.get("cx").number() + 0.5) * layer.gridSize();
            double y = layer.y() + (value.get("cy").number() + 0.5) * layer.gridSize();
            properties.put(name + ".x", (double) ReadErrors.within(value.place(), () -> walls.place(x)));
            properties.put(name + ".z", (double) ReadErrors.within(value.place(), () -> walls.place(y)));
        } else if (value.has("entityIid")) {
            properties.put(name, value.get("entityIid").text());
        } else if (value.has("tilesetUid")) {
            for (String key : List.of("tilesetUid", "x", "y", "w", "h")) {
                if (value.has(key)) {
                    properties.put(name + "." + key, value.get(key).number());
                }
            }
        } else if (value.content() instanceof Number) {
            properties.put(name, value.number());
        } else if (value.content() instanceof Boolean) {
            properties.put(name, value.flag());
        } else if (value.isPresent()) {
            properties.put(name, value.text());
        }
        propertyCount += properties.size() - before;
        if (propertyCount > MAX_PROPERTIES) {
            throw value.problem("it is past the limit of " + MAX_PROPERTIES + " field values; choose fewer levels");
        }
    }
}
