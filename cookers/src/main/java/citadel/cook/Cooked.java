package citadel.cook;

import citadel.map.GameMap;
import java.util.List;
import java.util.Set;

/**
 * The result of cooking one file.
 *
 * @param map always has a frame
 * @param notes what was assumed and how to override it, one line each, for the log
 * @param warnings those of the notes which say that the collision may not be what was meant
 */
public record Cooked(GameMap map, List<String> notes, Set<String> warnings) {
    public Cooked {
        notes = List.copyOf(notes);
        warnings = Set.copyOf(warnings);
    }

    public Cooked(GameMap map, List<String> notes) {
        this(map, notes, Set.of());
    }

    public Cooked withMap(GameMap changed) {
        return new Cooked(changed, notes, warnings);
    }
}
