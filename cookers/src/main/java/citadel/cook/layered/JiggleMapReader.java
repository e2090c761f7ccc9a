package citadel.cook.layered;

import citadel.cook.format.Family;
import citadel.cook.format.LayeredOptions;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.io.Notes;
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

/** Reads a JiggleMap map, with the map that it is linked to and its blocksets. */
public final class JiggleMapReader {
    private static final int MAX_LINK_DEPTH = 8;
    private static final int NO_BLOCK = 0x03FF;
    private static final Set<String> ENTITY_KEYS = Set.of("id", "type", "x", "y", "z", "data");

    /** The game codes of FireRed and LeafGreen, which JiggleMap writes into the description of what it imports. */
    private static final Pattern FRLG_IMPORT = Pattern.compile("\\bBP[RG][A-Z]\\b");

    private final Path file;
    private final LayeredOptions options;
    private final Notes notes;
    private final Resources resources;
    private final Map<Role, List<Json>> blocksets = new HashMap<>();
    private boolean saidThereAreNone;

    private JiggleMapReader(Path file, LayeredOptions options, Notes notes) {
        this.file = file;
        this.options = options;
        this.notes = notes;
        this.resources = new Resources(file);
    }

    public static GameMap read(Path file, String name, LayeredOptions options, Notes notes)
            throws IOException, MapException {
        Json map = Json.read(file);
        requireType(map, Resources.MAP);
        JiggleMapReader reader = new JiggleMapReader(file, options, notes);
        Json owner = reader.ownerOfCells(map);
        Cells cells = cells(owner.get("data").get("map"));
        Json references = owner.get("data").get("blocksets");
        for (Role role : Role.values()) {
            reader.load(role, references.get(role.label()));
        }
        Family family = reader.family(owner);
        Layers.Builder layers = cells.withBehaviors(
                family.split, role -> reader.blocks(role, references.get(role.label()), family), notes);
        Entities entities = entities(map.get("data").get("entities"));
        entities.addConnections(map.get("data").get("connections"), cells);
        return entities.toMap(name, layers);
    }

    private static void requireType(Json root, String type) throws MapException {
        Json stated = root.get("meta").get("format").get("type");
        if (!stated.textOrEmpty().equals(type)) {
            throw stated.expected("\"" + type + "\" in a JiggleMap " + type);
        }
    }

    private Json ownerOfCells(Json map) throws MapException {
        Json owner = map;
        for (int depth = 0; owner.get("data").get("linked").isPresent(); depth++) {
            Json link = owner.get("data").get("linked");
            if (depth == MAX_LINK_DEPTH) {
                throw link.error("leads round in a circle, or through more than " + MAX_LINK_DEPTH
                        + " maps; name the map that holds the cells");
            }
            String id = Resources.idOf(link);
            Path linked = resources.find(Resources.MAP, id);
            if (linked == null) {
                throw link.error("names the map " + Messages.quote(id) + ", but no readable file has that id; put it"
                        + " beside this one, or in the project's maps folder");
            }
            owner = Json.readLinked(linked, "the linked map " + Messages.quote(id));
        }
        return owner;
    }

    private static Cells cells(Json grid) throws MapException {
        int columns = grid.get("width").integer(1, Layers.MAX_SIDE);
        int rows = grid.get("height").integer(1, Layers.MAX_SIDE);
        int count = Layers.cellCount(columns, rows);
        Json layers = grid.get("data");
        return new Cells(
                columns,
                rows,
                layers.get("block").layer(count, Character.MAX_VALUE),
                layers.get("collision").layer(count, 0xFF),
                layers.get("height").layer(count, Layers.BRIDGE),
                NO_BLOCK);
    }

    private static Entities entities(Json list) throws MapException {
        Entities entities = new Entities();
        for (Json entity : list.items()) {
            Map<String, Object> properties = Entities.properties(entity, ENTITY_KEYS);
            properties.putAll(Entities.properties(entity.get("data"), Set.of()));
            int height = entity.get("z").integer(Layers.JOIN, Layers.BRIDGE);
            entities.add(
                    entity, entity.get("id").textOrEmpty(), entity.get("type").text(), height, properties);
        }
        return entities;
    }

    private void load(Role role, Json reference) throws MapException {
        String override = role.override(options);
        if (LayeredOptions.NO_TILESET.equals(override) || (override == null && !reference.isPresent())) {
            return;
        }
        String name = override != null ? override : Resources.idOf(reference);
        String shownAs = "the " + role.label() + " blockset " + Messages.quote(name);
        Path found = override != null
                ? LevelFiles.within(shownAs, () -> LevelFiles.linked(file, name))
                : resources.find(Resources.BLOCKSET, name);
        if (found != null) {
            Json blockset = Json.readLinked(found, shownAs);
            requireType(blockset, Resources.BLOCKSET);
            Json blocks = blockset.get("data").get("blocks");
            if (!blocks.isPresent()) {
                throw blocks.expected("a list");
            }
            blocksets.put(role, blocks.items());
        }
    }

    private Family family(Json map) {
        if (options.family() != null) {
            return options.family();
        }
        if (blocksets.getOrDefault(Role.PRIMARY, List.of()).size() > Family.RSE.split
                || FRLG_IMPORT
                        .matcher(map.get("meta").get("description").textOrEmpty())
                        .find()) {
            return Family.FRLG;
        }
        if (!blocksets.isEmpty()) {
            notes.info(
                    Family.RSE.assumed("since the primary blockset has no more than " + Family.RSE.split + " blocks"));
        }
        return Family.RSE;
    }

    private Optional<List<Cells.Block>> blocks(Role role, Json reference, Family family) throws MapException {
        List<Json> listed = blocksets.get(role);
        if (listed != null) {
            List<Cells.Block> blocks = new ArrayList<>();
            for (Json block : listed) {
                int behavior = block.get("behavior").integer(0, Integer.MAX_VALUE) & family.behaviorMask;
                blocks.add(new Cells.Block(behavior, family.traits(behavior)));
            }
            return Optional.of(blocks);
        }
        if (role.override(options) != null) {
            return Optional.empty();
        }
        if (!blocksets.isEmpty() || resources.hasBlocksets()) {
            throw role.missing(
                    reference.isPresent() ? Resources.idOf(reference) : "",
                    "the id of a readable blockset beside the map or in a blocksets folder");
        }
        if (!saidThereAreNone) {
            saidThereAreNone = true;
            notes.info("the map comes with no blocksets, so blocks have no behaviours: there are no ledges, water or"
                    + " one-sided walls; put them beside it, or use --primary-tileset and --secondary-tileset");
        }
        return Optional.empty();
    }
}
