package citadel.cook.godot.file;

import citadel.map.MapException;

/** A place in a file, which an error can name. */
public interface FileLocation {
    MapException error(String message);

    /** An error about a file that Godot could not read either. */
    default MapException damaged(String cause) {
        return error(cause + "; " + Document.REPAIR);
    }
}
