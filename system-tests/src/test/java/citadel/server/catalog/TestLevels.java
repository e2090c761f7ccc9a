package citadel.server.catalog;

import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small level files whose counts tell them apart. */
public final class TestLevels {
    /** A floor 10 metres square: 4 vertices and 2 triangles. */
    public static final String FLOOR_OBJ = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3\nf 1 3 4\n";

    /** One solid tile in the layer "Walls" and two apart in "Water", neither of them marked as collision. */
    public static final String TWO_LAYERS_TMX = """
            <map version="1.10" orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
             <layer id="1" name="Walls" width="3" height="3"><data encoding="csv">0,0,0,0,1,0,0,0,0</data></layer>
             <layer id="2" name="Water" width="3" height="3"><data encoding="csv">1,0,0,0,0,0,0,0,1</data></layer>
            </map>
            """;

    private TestLevels() {}

    /** A floor with a box on it. */
    public static GameMap yard() {
        return new Blockout()
                .floor(0, 0, 10, 10, 0)
                .box(4, 4, 6, 6, 0, 3)
                .map("inner name")
                .withFrame(Frame.Y_UP_METERS);
    }

    public static Path write(Path file, GameMap map) throws IOException, MapException {
        return Files.write(file, CmapWriter.write(map));
    }
}
