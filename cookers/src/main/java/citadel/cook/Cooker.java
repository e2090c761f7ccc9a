package citadel.cook;

import citadel.cook.blocks.text.BlockmapReader;
import citadel.cook.blocks.vox.VoxReader;
import citadel.cook.cmap.MapFileReader;
import citadel.cook.cmap.TiledExport;
import citadel.cook.floptle.FloptleFiles;
import citadel.cook.floptle.FloptleReader;
import citadel.cook.frame.FrameInference;
import citadel.cook.frame.FrameInference.Prior;
import citadel.cook.gltf.GltfReader;
import citadel.cook.godot.TscnReader;
import citadel.cook.heightmap.HeightmapReader;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.layered.JiggleMapReader;
import citadel.cook.layered.JsonFormat;
import citadel.cook.layered.PorymapReader;
import citadel.cook.obj.ObjReader;
import citadel.cook.tiled.TiledCooker;
import citadel.cook.tiled.model.TiledMap;
import citadel.cook.tiled.read.TmjReader;
import citadel.cook.tiled.read.TmxReader;
import citadel.cook.vixen.VixenReader;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Turns a level file into a map. The same file and options always give an equal map. Thread-safe. */
public final class Cooker {
    private final Path file;
    private final String stem;
    private final CookOptions options;
    private final NoteList notes = new NoteList();

    private Cooker(Path file, CookOptions options) {
        String name = String.valueOf(file.getFileName());
        this.file = file;
        this.stem = name.substring(0, name.lastIndexOf('.'));
        this.options = options;
    }

    /** Whether the file's extension, in any letter case, is that of a level. A heightmap's is too. */
    public static boolean canRead(Path file) {
        return Format.of(file).filter(format -> !format.isReadOnlyWhenNamed()).isPresent();
    }

    /** Whether the file's extension is that of any format but a cooked map, {@code .ron} and {@code .json} included. */
    public static boolean hasSourceExtension(Path file) {
        return Format.of(file).filter(format -> format != Format.COOKED).isPresent();
    }

    /** Whether the file has a heightmap's extension, as textures and tile images also do. */
    public static boolean mayBeHeightmap(Path file) {
        return Format.HEIGHTMAP.matches(file);
    }

    /** Whether the file is a Godot text scene, which may as well be a part of a level as a whole one. */
    public static boolean isGodotScene(Path file) {
        return Format.GODOT.matches(file);
    }

    /** Whether the file is a Floptle level or a layered grid, which need the rest of their project round them. */
    public static boolean isPartOfProject(Path file) {
        return Format.FLOPTLE.matches(file) || (Format.JSON.matches(file) && JsonFormat.isLayeredGrid(file));
    }

    /** A file of the level's other name or in its other folder, whose settings it has if it has none of its own. */
    public static Optional<Path> namesake(Path file) throws MapException {
        if (Format.FLOPTLE.matches(file)) {
            return FloptleFiles.partnerOf(file);
        }
        return folderName(file).map(name -> file.resolveSibling(name + ".json"));
    }

    /** The name of the folder of a {@code map.json}. */
    private static Optional<String> folderName(Path file) {
        return Optional.ofNullable(file.toAbsolutePath().normalize().getParent())
                .filter(folder -> String.valueOf(file.getFileName()).equalsIgnoreCase("map.json"))
                .map(Path::getFileName)
                .map(Path::toString);
    }

    /**
     * Reads a level, choosing the format by its extension. A {@code .map} keeps its stored name, and any other level is
     * named after its file.
     *
     * @throws MapException with the place in the file, the cause and the remedy; the caller names the file itself
     */
    public static Cooked cook(Path file, CookOptions options) throws MapException {
        if (Files.isRegularFile(file.resolve("map.json"))) {
            throw new MapException("this is a folder; name the map in it, "
                    + Messages.oneLine(file.resolve("map.json").toString()));
        }
        Format format = Format.of(file)
                .orElseThrow(() -> new MapException(
                        "not a level format that Citadel reads; use .map, .tmx, .tmj, .obj, .glb, .gltf, .tscn, .vxscene,"
                                + " .blockmap or .vox, a heightmap in .png, .raw or .r16,"
                                + " a Floptle .ron, or a Porymap or JiggleMap .json"));
        Double scale = options.unitsPerMeter();
        if (scale != null && !Frame.isValidScale(scale)) {
            throw new MapException("units_per_meter is " + scale + "; it must be from "
                    + Messages.number(Frame.MIN_UNITS_PER_METER) + " to " + Messages.number(Frame.MAX_UNITS_PER_METER));
        }
        format.refuseOthersOptions(options, file);
        Cooker cooker = new Cooker(file, options);
        try {
            return cooker.notes.on(cooker.read(format));
        } catch (IOException e) {
            throw LevelFiles.unreadable(e);
        }
    }

    private GameMap read(Format format) throws IOException, MapException {
        return switch (format) {
            case COOKED -> loadMap();
            case TILED_XML -> cookTiled(TmxReader.read(file));
            case TILED_JSON -> cookTiled(TmjReader.read(file));
            case JSON -> cookJson();
            case OBJ -> inferFrame(ObjReader.read(file, stem, options.selection(), notes), Prior.MODELLING_TOOL);
            case GLTF -> override(GltfReader.read(file, stem, options.selection(), notes));
            case GODOT -> override(TscnReader.read(file, stem, notes));
            case FLOPTLE -> override(FloptleReader.read(file, options.selection(), notes));
            case VIXEN -> override(VixenReader.read(file, stem, options.selection(), notes));
            case BLOCKMAP -> keepUp(BlockmapReader.read(file, stem, notes));
            case VOX -> cookVox();
            case HEIGHTMAP -> cookHeightmap();
        };
    }

    private GameMap cookTiled(TiledMap map) throws MapException {
        return override(TiledCooker.cook(map, stem, options.layers(), notes));
    }

    private GameMap cookJson() throws IOException, MapException {
        JsonFormat format = JsonFormat.of(file);
        if (format == JsonFormat.TILED) {
            Format.refuseLayeredOptions(options);
            return cookTiled(TmjReader.read(file));
        }
        if (!options.layers().isEmpty()) {
            throw new MapException("a layered grid has one collision layer; remove --layer or cook.layers");
        }
        String name = folderName(file).orElse(stem);
        return override(
                format == JsonFormat.PORYMAP
                        ? PorymapReader.read(file, name, options.layered(), notes)
                        : JiggleMapReader.read(file, name, options.layered(), notes));
    }

    private GameMap cookVox() throws IOException, MapException {
        GameMap map = keepUp(VoxReader.read(file, stem, notes));
        if (options.unitsPerMeter() == null) {
            notes.accept("assumed " + VoxReader.VOXELS_PER_METER + " voxels to the metre; for another size, put a line"
                    + " such as units_per_meter = 1 in the map's .toml file");
        }
        return map;
    }

    /** Blocks have tops and undersides, which another up axis would not turn with it. */
    private GameMap keepUp(GameMap map) throws MapException {
        UpAxis own = map.requireFrame().up();
        if (options.up() != null && options.up() != own) {
            throw new MapException(
                    "a ." + Format.extension(file) + " file is always " + own + " up; remove up or --up");
        }
        return override(map);
    }

    private GameMap cookHeightmap() throws IOException, MapException {
        UpAxis up = Objects.requireNonNullElse(options.up(), UpAxis.Y);
        return override(HeightmapReader.read(file, stem, options.heightmap(), up, notes));
    }

    private GameMap loadMap() throws IOException, MapException {
        GameMap map = MapFileReader.read(file);
        if (map.frame() != null) {
            return override(map);
        }
        GameMap flat =
                options.up() == UpAxis.Z ? null : TiledExport.restore(map).orElse(null);
        if (flat == null) {
            return inferFrame(map, Prior.ENGINE_EXPORT);
        }
        Grid grid = Objects.requireNonNull(flat.grid());
        notes.accept("read as a 2D map from the Rust Citadel's Tiled cooker, with tiles of "
                + Messages.number(grid.cellWidth()) + " by " + Messages.number(grid.cellDepth())
                + " units and a floor from the origin to past its walls; use the .tmx itself for the exact floor");
        noteAssumed(flat.requireFrame(), false);
        return override(flat);
    }

    private GameMap override(GameMap map) throws MapException {
        if (map.grid() != null && options.up() == UpAxis.Z) {
            throw new MapException("a 2D map is always Y up; remove up = \"z\" or --up");
        }
        Frame own = map.requireFrame();
        return map.withFrame(new Frame(
                Objects.requireNonNullElse(options.up(), own.up()),
                Objects.requireNonNullElse(options.unitsPerMeter(), own.unitsPerMeter())));
    }

    private GameMap inferFrame(GameMap map, Prior prior) {
        UpAxis up = options.up();
        Double scale = options.unitsPerMeter();
        if (up != null && scale != null) {
            return map.withFrame(new Frame(up, scale));
        }
        Frame frame = FrameInference.infer(map.collision(), prior, up, scale);
        noteAssumed(frame, up == null);
        return map.withFrame(frame);
    }

    private void noteAssumed(Frame frame, boolean upAssumed) {
        List<String> assumed = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        if (upAssumed) {
            assumed.add(frame.up() + " up");
            keys.add("up = \"" + (frame.up() == UpAxis.Y ? UpAxis.Z : UpAxis.Y).label() + "\"");
        }
        if (options.unitsPerMeter() == null) {
            boolean meters = frame.unitsPerMeter() == 1;
            assumed.add(meters ? "metres" : "centimetres");
            keys.add("units_per_meter = " + (meters ? 100 : 1));
        }
        if (!assumed.isEmpty()) {
            notes.accept("assumed " + String.join(" and ", assumed) + " from the geometry; if that is wrong, put "
                    + String.join(" or ", keys) + " in the map's .toml file");
        }
    }
}
