package citadel.cook.io;

import java.util.function.Consumer;

/** Takes what a reader has to tell the user, a line at a time. */
public interface Notes extends Consumer<String> {
    /** For a note that something which may be meant to be solid is missing or misshapen. */
    default void warn(String note) {
        accept(note);
    }
}
