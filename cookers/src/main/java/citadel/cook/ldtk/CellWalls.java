package citadel.cook.ldtk;

import citadel.cook.geometry.WallBuilder;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.ldtk.CollisionReport.Tally;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Envelope;

/** Makes walls of IntGrid values and tiles. Not thread-safe. */
final class CellWalls {
    private final Definitions definitions;
    private final LdtkCollisionRules rules;
    private final CollisionReport report;
    private final WallBuilder walls;

    /** Of the layers that have a solid cell; 0 until there is one. */
    private int finestGrid;

    CellWalls(Definitions definitions, LdtkCollisionRules rules, CollisionReport report, WallBuilder walls) {
        this.definitions = definitions;
        this.rules = rules;
        this.report = report;
        this.walls = walls;
    }

    /** The size of the map's tiles, from which its default agent follows. It must fit the narrowest gap of one cell. */
    int gridSize() {
        return finestGrid == 0 ? definitions.gridSize() : finestGrid;
    }

    void add(LdtkLayer layer) throws MapException {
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

    private Tally tally(ContentGroup kind, Map<String, String> fields) {
        return report.tally(kind, rules.decide(kind, fields));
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
