package citadel.console.tools;

import citadel.cook.Cooked;
import citadel.map.MapException;
import citadel.server.catalog.MapSettings;
import citadel.server.config.ConfigException;
import java.io.IOException;

/** Gives the map that a preview shows. Called once, on the preview's own thread. */
interface PreviewSource {
    Cooked cook() throws MapException, ConfigException, IOException;

    /** The name of the file that the settings of the map with this name are in, or would go in. Call it after cooking. */
    default String settingsFile(String name) {
        return MapSettings.NONE.fileNameFor(name);
    }
}
