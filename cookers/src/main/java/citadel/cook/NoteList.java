package citadel.cook;

import citadel.cook.io.Notes;
import citadel.map.GameMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The notes on one file. Not thread-safe. */
final class NoteList implements Notes {
    private final List<String> all = new ArrayList<>();
    private final Set<String> warnings = new HashSet<>();

    @Override
    public void accept(String note) {
        all.add(note);
    }

    @Override
    public void warn(String note) {
        all.add(note);
        warnings.add(note);
    }

    Cooked on(GameMap map) {
        return new Cooked(map, all, warnings);
    }
}
