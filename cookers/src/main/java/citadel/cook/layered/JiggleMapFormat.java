package citadel.cook.layered;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;

/** Maps of the JiggleMap editor. */
public final class JiggleMapFormat extends LayeredFormat {
    public JiggleMapFormat() {
        super("JiggleMap");
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return JiggleMapReader.read(file, name, options.layered(), notes);
    }

    @Override
    public boolean recognizes(Path file) {
        return JsonKeys.hasAny(file, "meta.format.type=" + JiggleMapFiles.MAP, "data.map", "data.linked");
    }
}
