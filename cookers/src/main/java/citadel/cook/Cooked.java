package citadel.cook;

import citadel.map.GameMap;
import citadel.map.Note;
import java.util.List;

/**
 * The result of cooking one file.
 *
 * @param map always has a frame
 * @param notes what was assumed or left out, and how to change that
 */
public record Cooked(GameMap map, List<Note> notes) {

    /** Copies the notes. */
    public Cooked {
        notes = List.copyOf(notes);
    }

    /** The same notes with another map. */
    public Cooked withMap(GameMap changed) {
        return new Cooked(changed, notes);
    }

    /** The text of every note. */
    public List<String> lines() {
        return notes.stream().map(Note::text).toList();
    }

    /** The text of the notes that are warnings. */
    public List<String> warnings() {
        return notes.stream().filter(Note::isWarning).map(Note::text).toList();
    }
}
