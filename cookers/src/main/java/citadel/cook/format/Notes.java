package citadel.cook.format;

import citadel.map.Note;

/** Takes what a reader has to tell the user, a line at a time. */
public interface Notes {
    void add(Note note);

    default void info(String text) {
        add(Note.info(text));
    }

    default void warn(String text) {
        add(Note.warning(text));
    }
}
