package citadel.server.testing;

import citadel.fixtures.LayeredLevel;
import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.MapException;
import citadel.map.Traits;
import citadel.map.cmap.CmapWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A layered grid: two cliffs at height 4, with a bridge over a road and a river, stairs, a ledge and an island. */
public final class Gorge {
    private Gorge() {}

    public static GameMap map() {
        return new LayeredLevel(
                        "################",
                        "#444#33~~~~#444#",
                        "#444#33~33~#455#",
                        "#444#33~~~~#455#",
                        "#444fffffff4444#",
                        "#444#33~~33#444#",
                        "##0##33~~33#vvv#",
                        "#333333~~33#333#",
                        "#333333~~33#333#",
                        "################")
                .traits(3, 8, Traits.wall(Heading.EAST))
                .traits(5, 8, Traits.forced(Heading.NORTH))
                .entity("gate", "warp", 1, 8, 3)
                .entity("hermit", "object", 9, 2, 3)
                .entity("cave", "warp", 13, 8, 0)
                .map("gorge");
    }

    public static Path write(Path folder) throws IOException, MapException {
        return Files.write(folder.resolve("gorge.map"), CmapWriter.write(map()));
    }
}
