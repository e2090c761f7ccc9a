package citadel.cook.cmap;

import citadel.cook.io.LevelFiles;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads a {@code .map} file, and names the other formats that share the extension. */
public final class MapFileReader {
    private static final int HEAD_BYTES = 4096;
    private static final Pattern MOVING_AI = Pattern.compile("type\\s+\\w+\\s+(height|width)\\s+\\d");
    private static final Pattern QUAKE = Pattern.compile("\"classname\"|\\{\\s*\"[^\"\\n]*\"[ \\t]+\"");

    private MapFileReader() {}

    public static GameMap read(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, CmapReader.MAX_FILE_BYTES)) {
            byte[] head = in.readNBytes(HEAD_BYTES);
            if (!CmapReader.hasMagic(head)) {
                refuseNamesakes(new String(head, StandardCharsets.ISO_8859_1));
                // The first bytes are enough for the reader to say what is wrong.
                return CmapReader.read(head);
            }
        }
        return CmapReader.read(Files.readAllBytes(file));
    }

    private static void refuseNamesakes(String head) throws MapException {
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
