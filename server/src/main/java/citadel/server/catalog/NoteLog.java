package citadel.server.catalog;

import citadel.map.Note;
import org.slf4j.Logger;

/** Writes a reader's notes to the log, each at its own level. */
public final class NoteLog {
    private NoteLog() {}

    public static void log(Logger log, String map, Note note) {
        (note.isWarning() ? log.atWarn() : log.atInfo()).addKeyValue("map", map).log(note.text());
    }
}
