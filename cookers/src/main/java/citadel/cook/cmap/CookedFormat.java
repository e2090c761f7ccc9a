package citadel.cook.cmap;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.frame.FrameInference;
import citadel.cook.frame.FrameInference.Prior;
import citadel.cook.io.LevelFiles;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.cmap.CmapReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads a {@code .map} file. It accepts every option, since it may share its settings file with its source. */
public final class CookedFormat extends LevelFormat {
    private static final int HEAD_BYTES = 4096;
    private static final Pattern MOVING_AI = Pattern.compile("type\\s+\\w+\\s+(height|width)\\s+\\d");
    private static final Pattern QUAKE = Pattern.compile("\"classname\"|\\{\\s*\"[^\"\\n]*\"[ \\t]+\"");

    public CookedFormat() {
        super("Citadel", List.of("map"), Option.values());
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        GameMap map = readFile(file);
        if (map.frame() != null) {
            return map;
        }
        GameMap flat =
                options.up() == UpAxis.Z ? null : TiledExport.restore(map).orElse(null);
        if (flat == null) {
            return FrameInference.assume(map, Prior.ENGINE_EXPORT, options, notes);
        }
        Grid grid = Objects.requireNonNull(flat.grid());
        notes.info("read as a 2D map from the Rust Citadel's Tiled cooker, with tiles of "
                + Messages.number(grid.cellWidth()) + " by " + Messages.number(grid.cellDepth())
                + " units and a floor from the origin to past its walls; use the .tmx itself for the exact floor");
        FrameInference.note(flat.requireFrame(), false, options, notes);
        return flat;
    }

    /** Reads the file, or says which other format with this extension it has. */
    private static GameMap readFile(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, CmapReader.MAX_FILE_BYTES)) {
            byte[] head = in.readNBytes(HEAD_BYTES);
            if (!CmapReader.hasMagic(head)) {
                refuseOtherFormats(new String(head, StandardCharsets.ISO_8859_1));
                // The first bytes are enough for the reader to say what is wrong.
                return CmapReader.read(head);
            }
        }
        return CmapReader.read(Files.readAllBytes(file));
    }

    private static void refuseOtherFormats(String head) throws MapException {
        if (MOVING_AI.matcher(head).find()) {
            throw new MapException("this is a Moving AI grid benchmark, not a Citadel CMAP file;"
                    + " convert it to a Tiled .tmx with the blocked cells in a layer named collision");
        }
        if (QUAKE.matcher(head).find()) {
            throw new MapException("this is a Quake map (TrenchBroom, Radiant, Hammer), not a Citadel CMAP file;"
                    + " export it from the editor as OBJ");
        }
    }
}
