package citadel.cook;

import citadel.map.GameMap;
import java.util.List;

/**
 * The result of cooking one file.
 *
 * @param map always has a frame
 * @param notes what was assumed and how to override it, one line each, for the log
 */
public record Cooked(GameMap map, List<String> notes) {
    public Cooked {
        notes = List.copyOf(notes);
    }
}
