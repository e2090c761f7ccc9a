package citadel.lua;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Something that a script did wrong.
 *
 * @param roomId 0 in the lobby
 * @param calls the Lua calls under way, innermost first
 * @param cause set if the fault is the server's own
 */
record Fault(
        Level level,
        String hook,
        long roomId,
        String message,
        List<String> calls,
        @Nullable Throwable cause) {

    /** This bounds what errors that quote a client can write to the disk, and hold in memory. */
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private static final Pattern PLACE = Pattern.compile("^[^\\n]{1,1024}?:\\d+:|^[^\\d'\"]{0,80}");

    /**
     * The same for each repeat. The text after the file and line may hold a client's input, and so differ every time. A
     * fault with no line is known by its words up to the first number or quotation.
     */
    String key() {
        Matcher place = PLACE.matcher(message);
        return level + hook + (place.find() ? place.group() : "");
    }

    String shortMessage() {
        return shortened(message, MAX_MESSAGE_LENGTH);
    }

    static String shortened(String text, int maxLength) {
        return text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
    }
}
