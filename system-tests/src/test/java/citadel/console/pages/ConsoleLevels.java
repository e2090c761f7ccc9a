package citadel.console.pages;

import citadel.fixtures.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Level files for the console's tests. */
final class ConsoleLevels {
    private ConsoleLevels() {}

    static void copySample(String file, Path maps) throws IOException {
        Files.copy(Corpus.projectRoot().resolve("maps").resolve(file), maps.resolve(file));
    }

    /** An OBJ of a square floor from the origin, Y up. An empty surface leaves it unnamed. */
    static String floor(int side, String surface) {
        return """
                v 0 0 0
                v 0 0 %1$d
                v %1$d 0 %1$d
                v %1$d 0 0
                %2$s
                f 1 2 3 4
                """.formatted(side, surface.isEmpty() ? "" : "usemtl " + surface);
    }

    /** A Tiled map of 10 by 10 tiles with one wall, and one marker at (160, 160). The name is given as XML. */
    static String tiled(String markerName) {
        return """
                <map orientation="orthogonal" width="10" height="10" tilewidth="32" tileheight="32">
                 <objectgroup name="collision"><object id="1" x="0" y="0" width="320" height="32"/></objectgroup>
                 <objectgroup name="things"><object id="2" name="%s" x="160" y="160"><point/></object></objectgroup>
                </map>
                """.formatted(markerName);
    }
}
