package citadel.cook.layered;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;

/** Maps of a Porymap project. */
public final class PorymapFormat extends LayeredFormat {
    public PorymapFormat() {
        super("Porymap");
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return PorymapReader.read(file, name, options.layered(), notes);
    }

    @Override
    public boolean recognizes(Path file) {
        return JsonKeys.hasAny(file, "layout", "object_events", "warp_events", "shared_events_map");
    }
}
