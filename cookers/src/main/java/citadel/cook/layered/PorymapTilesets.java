package citadel.cook.layered;

import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Notes;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.Traits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and reads the {@code metatile_attributes.bin} of a layout's two tilesets. */
final class PorymapTilesets {
    private static final String FOLDER = "data/tilesets";
    private static final String ATTRIBUTES = "metatile_attributes.bin";
    private static final Set<String> NO_TILESET = Set.of("", "0", "NULL");
    private static final int TERRAIN_MASK = 0x3E00;
    private static final int WATER_TERRAIN = 2;

    /** The bytes of one block in metatiles.bin, with two layers of tiles and with three. */
    private static final List<Integer> PICTURE_BYTES = List.of(16, 24);

    private final PorymapProject project;
    private final Value layout;
    private final LayeredOptions options;
    private final Notes notes;
    private boolean warnedOfNoTilesets;

    PorymapTilesets(PorymapProject project, Value layout, LayeredOptions options, Notes notes) {
        this.project = project;
        this.layout = layout;
        this.options = options;
        this.notes = notes;
    }

    /** Decides the game family from the most reliable evidence that the project has. */
    GameFamily family(Value layouts, CellLayers cells) throws MapException {
        if (options.family() != null) {
            return options.family();
        }
        // A project that holds maps of both families says which each layout is.
        GameFamily stated = switch (layout.get("layout_version").asText()) {
            case "frlg" -> GameFamily.FRLG;
            case "emerald" -> GameFamily.RSE;
            default -> project.family();
        };
        if (stated != null) {
            return stated;
        }
        Path primary = find(TilesetRole.PRIMARY);
        if (primary != null && Files.isRegularFile(LevelFiles.watch(primary.resolveSibling("metatiles.bin")))) {
            long pictures = size(primary.resolveSibling("metatiles.bin"));
            for (GameFamily family : GameFamily.values()) {
                for (int each : PICTURE_BYTES) {
                    if (pictures * family.attributeBytes == size(primary) * each) {
                        return family;
                    }
                }
            }
        }
        return guess(layouts, cells);
    }

    private GameFamily guess(Value layouts, CellLayers cells) throws MapException {
        Map<TilesetRole, byte[]> files = new EnumMap<>(TilesetRole.class);
        for (TilesetRole role : TilesetRole.values()) {
            Path file = find(role);
            if (file != null) {
                files.put(role, PorymapProject.bytes(file, shownAs(file, role)));
            }
        }
        FamilyGuess.Borders borders = FamilyGuess.Borders.NONE;
        for (Value other : layouts.items()) {
            borders = other.get("border_width").isPresent() ? FamilyGuess.Borders.OTHER_LAYOUTS : borders;
        }
        borders = layout.get("border_width").isPresent() ? FamilyGuess.Borders.THIS_LAYOUT : borders;
        Map<GameFamily, Integer> splits =
                Map.of(GameFamily.RSE, project.split(GameFamily.RSE), GameFamily.FRLG, project.split(GameFamily.FRLG));
        return new FamilyGuess(files, cells.usedBlocks(), splits).choose(borders, notes);
    }

    private static String shownAs(Path file, TilesetRole role) {
        return "the " + role.label() + " tileset's " + Messages.quote(String.valueOf(file.getFileName()));
    }

    Optional<List<CellLayers.Block>> read(TilesetRole role, GameFamily family, int split) throws MapException {
        Path file = find(role);
        if (file != null) {
            return Optional.of(blocks(file, role, family, split));
        }
        if (role.override(options) != null) {
            return Optional.empty();
        }
        if (NO_TILESET.contains(symbol(role))) {
            return Optional.of(List.of());
        }
        if (Files.exists(project.file(FOLDER)) || Files.exists(folder(role)) || linkedInSource(symbol(role)) != null) {
            throw role.missing(symbol(role), "in " + FOLDER + " with a " + ATTRIBUTES);
        }
        if (!warnedOfNoTilesets) {
            warnedOfNoTilesets = true;
            notes.warn("the project has no " + FOLDER + ", so blocks have no behaviours: there are no ledges, water"
                    + " or one-sided walls; add that folder, or use --primary-tileset and --secondary-tileset");
        }
        return Optional.empty();
    }

    private List<CellLayers.Block> blocks(Path file, TilesetRole role, GameFamily family, int split)
            throws MapException {
        String shownAs = shownAs(file, role);
        byte[] data = PorymapProject.bytes(file, shownAs);
        int width = family.attributeBytes;
        int behaviorMask = family.behaviorMask;
        int terrainMask = TERRAIN_MASK;
        if (family == project.family()) {
            width = project.setting("metatile_attributes_size", width, Integer.BYTES);
            behaviorMask = project.mask("metatile_behavior_mask", behaviorMask, Character.SIZE);
            terrainMask = project.mask("metatile_terrain_type_mask", terrainMask, Character.SIZE);
            if (Integer.bitCount(width) != 1) {
                throw project.badSetting("metatile_attributes_size");
            }
        }
        // A project with both families has a second define for FRLG.
        String define = "METATILE_ATTR_BEHAVIOR_MASK" + (family == GameFamily.RSE ? "" : "_" + family);
        behaviorMask = project.definedMask(define, behaviorMask, Character.SIZE);
        if (data.length % width != 0 || (role == TilesetRole.PRIMARY && data.length > split * width)) {
            throw new MapException(shownAs + " has " + data.length + " bytes, but the " + family + " family has "
                    + width + " for each block, and at most " + split + " primary blocks; check --family");
        }
        List<CellLayers.Block> blocks = new ArrayList<>();
        int count = Math.min(data.length / width, Character.MAX_VALUE + 1);
        for (int entry : PorymapProject.entries(Arrays.copyOf(data, count * width), width)) {
            int behavior = PorymapProject.field(entry, behaviorMask);
            int traits = CellLayers.traits(family, behavior);
            if (family == GameFamily.FRLG) {
                boolean isOpen = PorymapProject.field(entry, terrainMask) == WATER_TERRAIN;
                traits = isOpen ? traits | Traits.OPEN_WATER : traits & ~Traits.OPEN_WATER;
            }
            blocks.add(new CellLayers.Block(behavior, traits));
        }
        return blocks;
    }

    private String symbol(TilesetRole role) throws MapException {
        return layout.get(role.label() + "_tileset").asText();
    }

    /**
     * Finds the attributes file: from the user's setting, then from the game's source, then by the usual folder names.
     */
    private @Nullable Path find(TilesetRole role) throws MapException {
        String override = role.override(options);
        if (override != null) {
            if (override.equals(LayeredOptions.NO_TILESET)) {
                return null;
            }
            Path given = project.besideMap(override);
            Path file = Files.isDirectory(given) ? LevelFiles.watch(given.resolve(ATTRIBUTES)) : given;
            if (!Files.exists(file)) {
                throw role.missing(override, "a " + ATTRIBUTES + " or a folder with one");
            }
            return file;
        }
        if (NO_TILESET.contains(symbol(role))) {
            return null;
        }
        Path linked = linkedInSource(symbol(role));
        return linked != null && Files.exists(linked) ? linked : byConvention(role);
    }

    /** Newer projects describe their tilesets in C, and older ones in assembly. */
    private @Nullable Path linkedInSource(String symbol) throws MapException {
        String header = project.source("tilesets_headers", "src/data/tilesets/headers.h")
                .definition(symbol);
        SourceFile data = project.source("tilesets_metatiles", "src/data/tilesets/metatiles.h");
        if (header.isEmpty()) {
            header = project.source("tilesets_headers_asm", FOLDER + "/headers.inc")
                    .definition(symbol);
            data = project.source("tilesets_metatiles_asm", FOLDER + "/metatiles.inc");
        }
        List<String> words = SourceFile.words(header);
        int field = words.indexOf("metatileAttributes") + 1;
        // With no names, the field's place depends on the game, but it always comes after that of the metatiles.
        String path = null;
        boolean hasMetatiles = false;
        for (String word : field > 0 ? words.stream().skip(field).limit(1).toList() : words) {
            String included = data.includedFile(word);
            if (included != null && (field > 0 || hasMetatiles || included.endsWith(ATTRIBUTES))) {
                path = included;
            }
            hasMetatiles |= included != null;
        }
        return path == null ? null : project.file(path);
    }

    private @Nullable Path byConvention(TilesetRole role) throws MapException {
        String name = symbol(role).replaceFirst("^gTileset_", "");
        for (TilesetRole kind :
                List.of(role, role == TilesetRole.PRIMARY ? TilesetRole.SECONDARY : TilesetRole.PRIMARY)) {
            Path file = PorymapProject.inFolderNamed(folder(kind), name, ATTRIBUTES);
            if (file != null) {
                return file;
            }
        }
        return null;
    }

    private Path folder(TilesetRole role) throws MapException {
        return project.file(project.path("data_" + role.label() + "_tilesets_folders", FOLDER + "/" + role.label()));
    }

    private static long size(Path file) throws MapException {
        return ReadErrors.within(Messages.quote(file.toString()), () -> Files.size(file));
    }
}
