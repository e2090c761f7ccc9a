package citadel.cook.format;

import citadel.map.Note;

/** Receives the messages that a format has for the user, one line at a time. */
public interface Notes {

    /** Receives one note. */
    void add(Note note);

    /** Reports what was assumed, or what the level or its settings chose to leave out. */
    default void info(String text) {
        add(Note.info(text));
    }

    /** Reports that collision may be missing or wrong. */
    default void warn(String text) {
        add(Note.warning(text));
    }
}
