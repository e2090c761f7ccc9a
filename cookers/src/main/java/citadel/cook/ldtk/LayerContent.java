package citadel.cook.ldtk;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.WallBuilder;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.geometry.WallStyle;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.ldtk.CollisionReport.Tally;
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

/** Makes walls of the IntGrid values and tiles of layers. Entities become markers, and also walls or ground surfaces if they ask for it. Not thread-safe. */
final class LayerContent {
    private static final int MAX_MARKERS = 1_000_000;
    private static final int MAX_PROPERTIES = 5_000_000;

    private final Definitions definitions;
    private final LdtkCollisionRules rules;
    private final CollisionReport report;
    private final WallBuilder walls;
    private final List<Marker> markers = new ArrayList<>();
    private int propertyCount;
    /** Of the layers that have a solid cell; 0 until there is one. */
    private int finestGrid;

    LayerContent(Definitions definitions, LdtkCollisionRules rules, CollisionReport report, WallBuilder walls) {
        this.definitions = definitions;
        this.rules = rules;
        this.report = report;
        this.walls = walls;
    }

    List<Marker> markers() {
        return markers;
    }

    void add(LdtkLayer layer, LdtkLevel level) throws MapException {
        rules.addLayer(layer.name());
        addCells(layer);
        for (Value entity : layer.json().get("entityInstances").items()) {
            addEntity(entity, layer, level);
        }
    }

    private void addEntity(Value entity, LdtkLayer layer, LdtkLevel level) throws MapException {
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
        ContentGroup group = new ContentGroup(layer.name(), ContentGroup.Sort.ENTITY, 0, names);
        boolean isSolid = report.tally(group, decide(group, fields, entity)).add();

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

    private Verdict decide(ContentGroup group, CustomFields fields, Value entity) throws MapException {
        Verdict verdict = rules.decide(group, fields.texts());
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
            double[] outline = WallFootprint.rectangle(box.getWidth(), box.getHeight());
            walls.paint().add(surface, PlanShapes.polygon(outline), box.getMinX(), box.getMinY());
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

    /** The size of the map's tiles, from which its default agent follows. It must fit the narrowest gap of one cell. */
    int gridSize() {
        return finestGrid == 0 ? definitions.gridSize() : finestGrid;
    }

    private void addCells(LdtkLayer layer) throws MapException {
        if (layer.isIntGrid()) {
            addValues(layer);
        }
        int tileset = layer.json().get("__tilesetDefUid").integer(-1, Integer.MAX_VALUE, -1);
        ContentGroup.Sort sort = layer.isIntGrid() ? ContentGroup.Sort.TILE_OVER_VALUES : ContentGroup.Sort.TILE;
        Map<Integer, Tally> byId = new HashMap<>();
        Map<Integer, CustomData> dataById = new HashMap<>();
        for (String key : List.of("gridTiles", "autoLayerTiles")) {
            for (Value tile : layer.json().get(key).items()) {
                int id = tile.get("t").integer(Integer.MIN_VALUE, Integer.MAX_VALUE, -1);
                CustomData data = dataById.computeIfAbsent(id, absent -> definitions.dataOfTile(tileset, id));
                data.count++;
                Tally tally = byId.computeIfAbsent(
                        id,
                        absent -> tally(
                                new ContentGroup(
                                        layer.name(), sort, 0, definitions.tagsOfTile(tileset, id), data.marks),
                                data.fields));
                if (tally.add()) {
                    double[] corner = tile.get("px").numbers(2);
                    addWall(layer, corner[0], corner[1]);
                }
            }
        }
    }

    private void addValues(LdtkLayer layer) throws MapException {
        Value json = layer.json();
        int columns = json.get("__cWid").integer(0, WallBuilder.MAX_COORDINATE);
        long cells = (long) columns * json.get("__cHei").integer(0, WallBuilder.MAX_COORDINATE);
        Map<Integer, Tally> byNumber = new HashMap<>();
        if (json.has("intGridCsv") || !json.has("intGrid")) {
            Value csv = json.get("intGridCsv").required();
            if (csv.size() != cells) {
                throw csv.invalid("has " + csv.size() + " values, but the layer has " + cells + " cells");
            }
            int[] numbers = csv.integers(0, Integer.MAX_VALUE);
            for (int cell = 0; cell < numbers.length; cell++) {
                addValue(layer, byNumber, numbers[cell], cell % columns, cell / columns);
            }
        } else {
            // Until 0.8 only the cells that have a value were listed, and values were counted from 0.
            for (Value entry : json.get("intGrid").items()) {
                long cell = entry.get("coordId").whole(0, cells - 1);
                int number = entry.get("v").integer(-1, Integer.MAX_VALUE - 1) + 1;
                addValue(layer, byNumber, number, cell % columns, cell / columns);
            }
        }
    }

    private void addValue(LdtkLayer layer, Map<Integer, Tally> byNumber, int number, long column, long row)
            throws MapException {
        if (number == 0) {
            return;
        }
        Tally tally = byNumber.computeIfAbsent(
                number,
                key -> tally(
                        new ContentGroup(
                                layer.name(),
                                ContentGroup.Sort.VALUE,
                                key,
                                definitions.namesOfValue(layer.name(), key)),
                        Map.of()));
        if (tally.add()) {
            addWall(layer, (double) column * layer.gridSize(), (double) row * layer.gridSize());
        }
    }

    private Tally tally(ContentGroup group, Map<String, String> fields) {
        return report.tally(group, rules.decide(group, fields));
    }

    /** Adds one cell, whose corner is in the pixels of its layer. */
    private void addWall(LdtkLayer layer, double x, double y) throws MapException {
        int size = layer.gridSize();
        finestGrid = finestGrid == 0 ? size : Math.min(finestGrid, size);
        try {
            layer.style().in(walls).addBlock(new Envelope(x, x + size, y, y + size), layer.x(), layer.y());
        } catch (MapException e) {
            throw ReadErrors.at(layer.json().place(), e);
        }
    }
}
