package citadel.cook.godot.file;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.map.MapException;

/** A place in one of Godot's files. */
public interface FileLocation extends ReadErrors.Location {

    /** An error about a file that Godot could not read either. */
    default MapException damaged(String cause) {
        return error(cause + "; " + Document.REPAIR);
    }

    /**
     * Runs a step and adds this location to its error. An {@link UnresolvedException} passes unchanged, so that the walk
     * over the scene can add its remedy.
     */
    default <T> T locate(LevelFiles.Reading<T> step) throws MapException {
        try {
            return step.run();
        } catch (MapException e) {
            throw e instanceof UnresolvedException ? e : error(String.valueOf(e.getMessage()));
        }
    }

    /** As {@link #locate}, for a step that gives no result. */
    default void run(ReadErrors.Step step) throws MapException {
        locate(() -> {
            step.run();
            return this;
        });
    }
}
