package citadel.cook.layered;

import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Maps of the JiggleMap editor. */
public final class JiggleMapFormat extends LayeredFormat {
    private static final int MAX_LINK_DEPTH = 8;
    private static final int NO_BLOCK = 0x03FF;
    private static final Set<String> ENTITY_KEYS = Set.of("id", "type", "x", "y", "z", "data");

    /** The game codes of FireRed and LeafGreen, which JiggleMap writes into the description of what it imports. */
    private static final Pattern FRLG_IMPORT = Pattern.compile("\\bBP[RG][A-Z]\\b");

    public JiggleMapFormat() {
        super("JiggleMap");
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        Value map = LayeredJson.READER.read(file);
        Reader.requireType(map, JiggleMapFiles.MAP);
        Reader reader = new Reader(file, options.layered(), notes);
        Value owner = reader.ownerOfCells(map);
        CellLayers cells = Reader.cells(owner.get("data").get("map"));
        Value references = owner.get("data").get("blocksets");
        for (TilesetRole role : TilesetRole.values()) {
            reader.load(role, references.get(role.label()));
        }
        GameFamily family = reader.family(owner);
        Layers.Builder layers = cells.withBehaviors(
                family.split, role -> reader.blocks(role, references.get(role.label()), family), notes);
        return Reader.entities(map.get("data").get("entities"))
                .toMap(name, layers, map.get("data").get("connections"), reader::neighbor, notes);
    }

    @Override
    public boolean recognizes(Path file) {
        return JsonKeys.hasAny(file, "meta.format.type=" + JiggleMapFiles.MAP, "data.map", "data.linked");
    }

    /** Reads one map, with the map that it is linked to and its blocksets. */
    private static final class Reader {

        private final Path file;
        private final LayeredOptions options;
        private final Notes notes;
        private final JiggleMapFiles resources;
        private final Map<TilesetRole, List<Value>> blocksets = new HashMap<>();
        private boolean warnedOfNoTilesets;

        private Reader(Path file, LayeredOptions options, Notes notes) {
            this.file = file;
            this.options = options;
            this.notes = notes;
            this.resources = new JiggleMapFiles(file);
        }

        private @Nullable CellLayers neighbor(String id) throws MapException {
            Path found = resources.find(JiggleMapFiles.MAP, id);
            return found == null
                    ? null
                    : cells(ownerOfCells(LayeredJson.READER.readLinked(found, Messages.quote(id)))
                            .get("data")
                            .get("map"));
        }

        private static void requireType(Value root, String type) throws MapException {
            Value stated = root.get("meta").get("format").get("type");
            if (!stated.asText().equals(type)) {
                throw stated.expected("\"" + type + "\" in a JiggleMap " + type);
            }
        }

        private Value ownerOfCells(Value map) throws MapException {
            Value owner = map;
            for (int depth = 0; owner.get("data").get("linked").isPresent(); depth++) {
                Value link = owner.get("data").get("linked");
                if (depth == MAX_LINK_DEPTH) {
                    throw link.error("leads round in a circle, or through more than " + MAX_LINK_DEPTH
                            + " maps; name the map that holds the cells");
                }
                String id = JiggleMapFiles.idOf(link);
                Path linked = resources.find(JiggleMapFiles.MAP, id);
                if (linked == null) {
                    throw link.error(
                            "names the map " + Messages.quote(id) + ", but no readable file has that id; put it"
                                    + " beside this one, or in the project's maps folder");
                }
                owner = LayeredJson.READER.readLinked(linked, "the linked map " + Messages.quote(id));
            }
            return owner;
        }

        private static CellLayers cells(Value grid) throws MapException {
            int columns = LayeredJson.integer(grid.get("width"), 1, Layers.MAX_SIDE);
            int rows = LayeredJson.integer(grid.get("height"), 1, Layers.MAX_SIDE);
            int count = Layers.cellCount(columns, rows);
            Value layers = grid.get("data");
            return new CellLayers(
                    columns,
                    rows,
                    layer(layers.get("block"), count, Character.MAX_VALUE),
                    layer(layers.get("collision"), count, 0xFF),
                    layer(layers.get("height"), count, Layers.BRIDGE),
                    NO_BLOCK);
        }

        private static int[] layer(Value list, int cells, int max) throws MapException {
            if (list.required().size() != cells) {
                throw list.error("has " + list.size() + " values, but the width and height make " + cells
                        + " cells; give one for each");
            }
            int[] values = new int[cells];
            for (int i = 0; i < cells; i++) {
                values[i] = LayeredJson.integer(list.get(i), 0, max);
            }
            return values;
        }

        private static LayeredMarkers entities(Value list) throws MapException {
            LayeredMarkers entities = new LayeredMarkers();
            for (Value entity : list.items()) {
                Map<String, Object> properties = LayeredMarkers.properties(entity, ENTITY_KEYS);
                properties.putAll(LayeredMarkers.properties(entity.get("data"), Set.of()));
                int height = LayeredJson.integer(entity.get("z"), Layers.JOIN, Layers.BRIDGE);
                entities.add(
                        entity, entity.get("id").asText(), LayeredJson.text(entity.get("type")), height, properties);
            }
            return entities;
        }

        private void load(TilesetRole role, Value reference) throws MapException {
            String override = role.override(options);
            if (LayeredOptions.NO_TILESET.equals(override) || (override == null && !reference.isPresent())) {
                return;
            }
            String name = override != null ? override : JiggleMapFiles.idOf(reference);
            String shownAs = "the " + role.label() + " blockset " + Messages.quote(name);
            Path found = override != null
                    ? ReadErrors.within(shownAs, () -> LevelFiles.linked(file, name))
                    : resources.find(JiggleMapFiles.BLOCKSET, name);
            if (found != null) {
                Value blockset = LayeredJson.READER.readLinked(found, shownAs);
                requireType(blockset, JiggleMapFiles.BLOCKSET);
                blocksets.put(
                        role, blockset.get("data").get("blocks").required().items());
            }
        }

        private GameFamily family(Value map) throws MapException {
            if (options.family() != null) {
                return options.family();
            }
            if (blocksets.getOrDefault(TilesetRole.PRIMARY, List.of()).size() > GameFamily.RSE.split
                    || FRLG_IMPORT
                            .matcher(map.get("meta").get("description").asText())
                            .find()) {
                return GameFamily.FRLG;
            }
            if (!blocksets.isEmpty()) {
                notes.info(GameFamily.RSE.assumed(
                        "since the primary blockset has no more than " + GameFamily.RSE.split + " blocks"));
            }
            return GameFamily.RSE;
        }

        private Optional<List<CellLayers.Block>> blocks(TilesetRole role, Value reference, GameFamily family)
                throws MapException {
            List<Value> listed = blocksets.get(role);
            if (listed != null) {
                List<CellLayers.Block> blocks = new ArrayList<>();
                for (Value block : listed) {
                    int behavior =
                            LayeredJson.integer(block.get("behavior"), 0, Integer.MAX_VALUE) & family.behaviorMask;
                    blocks.add(new CellLayers.Block(behavior, CellLayers.traits(family, behavior)));
                }
                return Optional.of(blocks);
            }
            if (role.override(options) != null) {
                return Optional.empty();
            }
            if (!blocksets.isEmpty() || resources.hasBlocksets()) {
                throw role.missing(
                        reference.isPresent() ? JiggleMapFiles.idOf(reference) : "",
                        "the id of a readable blockset beside the map or in a blocksets folder");
            }
            if (!warnedOfNoTilesets) {
                warnedOfNoTilesets = true;
                notes.warn(
                        "the map comes with no blocksets, so blocks have no behaviours: there are no ledges, water or"
                                + " one-sided walls; put them beside it, or use --primary-tileset and --secondary-tileset");
            }
            return Optional.empty();
        }
    }
}
