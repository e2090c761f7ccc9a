package citadel.cook.layered;

import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps of a Porymap project, each named by its {@code map.json}. */
public final class PorymapFormat extends LayeredFormat {
    private static final int MAX_SHARING_DEPTH = 8;

    /** Some of the games' own files have one value too many. */
    private static final int SPARE_BYTES = 2;

    private static final Set<String> PLACE_KEYS = Set.of("x", "y", "elevation");
    private static final Map<String, Integer> NAMED_HEIGHTS =
            Map.of("ELEVATION_TRANSITION", 0, "ELEVATION_SURF", 1, "ELEVATION_DEFAULT", 3, "ELEVATION_MULTI_LEVEL", 15);

    public PorymapFormat() {
        super("Porymap");
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        Value map = LayeredJson.READER.read(file);
        Reader reader = new Reader(new PorymapProject(file, notes));
        Value layouts = reader.layouts();
        Value layout = reader.layout(layouts, map.get("layout"));
        CellLayers cells = reader.cells(layout);
        PorymapTilesets tilesets = new PorymapTilesets(reader.project, layout, options.layered(), notes);
        GameFamily family = tilesets.family(layouts, cells);
        int split = reader.project.split(family);
        Layers.Builder layers = cells.withBehaviors(split, role -> tilesets.read(role, family, split), notes);
        reader.project.checkBehaviorNumbers();
        reader.addEvents(reader.ownerOfEvents(map));
        return reader.entities.toMap(name, layers, map.get("connections"), id -> reader.neighbor(id, layouts), notes);
    }

    @Override
    public boolean recognizes(Path file) {
        return JsonKeys.hasAny(file, "layout", "object_events", "warp_events", "shared_events_map");
    }

    /** Reads the layouts and events of one project. */
    private static final class Reader {

        private final PorymapProject project;
        private final String layoutsPath;
        private final LayeredMarkers entities = new LayeredMarkers();

        private Reader(PorymapProject project) throws MapException {
            this.project = project;
            this.layoutsPath = project.path("json_layouts", "data/layouts/layouts.json");
        }

        /** Porymap makes a map's id of its folder's name, as MAP_MT_EMBER of MtEmber. */
        private @Nullable CellLayers neighbor(String id, Value layouts) throws MapException {
            Path file = PorymapProject.inFolderNamed(project.besideMap(".."), id.replaceFirst("^MAP_", ""), "map.json");
            return file == null
                    ? null
                    : cells(layout(
                            layouts,
                            LayeredJson.READER
                                    .readLinked(file, Messages.quote(id))
                                    .get("layout")));
        }

        private Value layouts() throws MapException {
            Path file = project.file(layoutsPath);
            if (!Files.exists(file)) {
                throw new MapException(
                        layoutsPath + " is missing, and the cells are found through it; leave the map in its"
                                + " project, and name it by source = \"PATH/data/maps/NAME/map.json\" in a Name.toml in the maps folder");
            }
            return LayeredJson.READER.readLinked(file, layoutsPath).get("layouts");
        }

        private Value layout(Value layouts, Value id) throws MapException {
            String wanted = LayeredJson.text(id);
            for (Value layout : layouts.items()) {
                if (layout.get("id").isPresent() && layout.get("id").asText().equals(wanted)) {
                    return layout;
                }
            }
            throw id.expected("the id of a layout in " + layoutsPath);
        }

        private CellLayers cells(Value layout) throws MapException {
            int columns = LayeredJson.integer(layout.get("width"), 1, Layers.MAX_SIDE);
            int rows = LayeredJson.integer(layout.get("height"), 1, Layers.MAX_SIDE);
            int count = Layers.cellCount(columns, rows);
            String path = LayeredJson.text(layout.get("blockdata_filepath"));
            byte[] bytes = PorymapProject.bytes(project.file(path), Messages.quote(path));
            int needed = Short.BYTES * count;
            if (bytes.length != needed && bytes.length != needed + SPARE_BYTES) {
                throw new MapException(Messages.quote(path) + " has " + bytes.length + " bytes, but " + columns + " by "
                        + rows + " cells take " + needed + "; correct the layout's width and height in " + layoutsPath);
            }
            int[] data = Arrays.copyOf(PorymapProject.entries(bytes, Short.BYTES), count);
            int blockMask = mask("MAPGRID_METATILE_ID_MASK", "block_metatile_id_mask", 0x03FF, Character.SIZE);
            int collisionMask = mask("MAPGRID_COLLISION_MASK", "block_collision_mask", 0x0C00, Byte.SIZE);
            int heightMask =
                    mask("MAPGRID_ELEVATION_MASK", "block_elevation_mask", 0xF000, Integer.bitCount(Layers.BRIDGE));
            int noBlock = PorymapProject.field(blockMask, blockMask);
            return new CellLayers(
                    columns,
                    rows,
                    layer(data, blockMask),
                    layer(data, collisionMask),
                    layer(data, heightMask),
                    noBlock);
        }

        private int mask(String define, String setting, int usual, int maxBits) throws MapException {
            return project.definedMask(define, project.mask(setting, usual, maxBits), maxBits);
        }

        private static int[] layer(int[] cells, int mask) {
            return Arrays.stream(cells)
                    .map(cell -> PorymapProject.field(cell, mask))
                    .toArray();
        }

        private Value ownerOfEvents(Value map) throws MapException {
            Value owner = map;
            for (int depth = 0; !owner.get("shared_events_map").asText().isEmpty(); depth++) {
                Value shared = owner.get("shared_events_map");
                if (depth == MAX_SHARING_DEPTH) {
                    throw shared.error("leads round in a circle, or through more than " + MAX_SHARING_DEPTH
                            + " maps; name the map that holds the events");
                }
                String path = "data/maps/" + LayeredJson.text(shared) + "/map.json";
                owner = LayeredJson.READER.readLinked(
                        project.file(path), "the shared events in " + Messages.quote(path));
            }
            return owner;
        }

        /** Objects count from 1 and the others from 0, as the games' scripts and warps count them. */
        private void addEvents(Value map) throws MapException {
            addEvents(map.get("object_events"), "object", 1);
            addEvents(map.get("warp_events"), "warp", 0);
            addEvents(map.get("coord_events"), "trigger", 0);
            addEvents(map.get("bg_events"), "interactable", 0);
        }

        private void addEvents(Value list, String type, int firstNumber) throws MapException {
            int number = firstNumber;
            for (Value event : list.items()) {
                boolean isClone = event.get("type").asText().equals("clone");
                entities.add(
                        event,
                        type + "_" + number++,
                        isClone ? "clone" : type,
                        isClone ? Layers.JOIN : height(event.get("elevation")),
                        LayeredMarkers.properties(event, PLACE_KEYS));
            }
        }

        private static int height(Value elevation) throws MapException {
            Integer named = NAMED_HEIGHTS.get(elevation.asText());
            return named != null ? named : LayeredJson.integer(elevation, Layers.JOIN, Layers.BRIDGE);
        }
    }
}
