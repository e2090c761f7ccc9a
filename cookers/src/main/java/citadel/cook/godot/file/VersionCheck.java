package citadel.cook.godot.file;

import citadel.map.MapException;

/** Decides whether a file that Godot 3 saved may be read. */
interface VersionCheck {
    /** Throws if it may not. {@code version} is how the file states its age. */
    void checkOld(FileLocation file, String version) throws MapException;
}
