package citadel.console.api;

import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder of small maps with something of everything that the API shows. */
final class ApiLevels {
    static final String YARD = "Cour d'été+1";
    static final String YARD_PATH = "/v1/maps/Cour%20d'%C3%A9t%C3%A9+1";

    private ApiLevels() {}

    /** Along X: bare floor to 8 with a wall at 4, mud to 12, a deck from 20 to 24 by a link, and a lone one from 30 to 33. */
    static Path write(Path root) throws IOException {
        Path maps = Files.createDirectories(root.resolve("maps"));
        Files.writeString(
                maps.resolve(YARD + ".obj"),
                floor(0, 8) + "v 4 0 0\nv 4 3 0\nv 4 3 7\nv 4 0 7\nf -4 -3 -2 -1\nusemtl Mud\n" + floor(8, 12)
                        + "usemtl Deck\n" + floor(20, 24) + floor(30, 33));
        Files.writeString(maps.resolve(YARD + ".toml"), """
                up = "y"
                units_per_meter = 1
                surfaces.Mud.cost = 4
                agents.wide.radius = 1
                links = [{from = [11, 0, 5], to = [22, 0, 5], two_way = false}]
                """);
        Files.writeString(maps.resolve("wall.obj"), "v 0 0 0\nv 0 3 0\nv 9 3 0\nf 1 2 3\n");
        Files.writeString(maps.resolve("wall.toml"), "up = 'y'\nunits_per_meter = 1");
        Files.writeString(maps.resolve("broken.glb"), "not a model");
        Files.writeString(maps.resolve("wall.tmx"), "<map/>");
        return maps;
    }

    static MapCatalog load(Path root) throws IOException {
        return CatalogLoader.load(write(root), root.resolve("cache"));
    }

    static String floor(int x0, int x1) {
        return "v %d 0 0\nv %d 0 10\nv %d 0 10\nv %d 0 0\nf -4 -3 -2 -1\n".formatted(x0, x0, x1, x1);
    }
}
