package citadel.cook.godot.file;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;

/** A place in a file, which an error can name. */
public interface FileLocation {
    MapException error(String message);

    /** An error about a file that Godot could not read either. */
    default MapException damaged(String cause) {
        return error(cause + "; " + Document.REPAIR);
    }

    /** Runs a step that knows nothing of files, and gives this location to its error. */
    default <T> T locate(LevelFiles.Reading<T> step) throws MapException {
        try {
            return step.run();
        } catch (MapException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }
}
