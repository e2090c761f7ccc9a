package citadel.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;

/** Says what is wrong with JSON text. Jackson's own messages name its classes and options, which users cannot set. */
public final class JsonErrors {
    private JsonErrors() {}

    /** The cause in a few words, without the line and column. */
    public static String cause(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return "it is nested too deeply, or a number or a key is too long";
        }
        if (e instanceof MismatchedInputException) {
            return "more text follows the value";
        }
        // Jackson has no exception types for these.
        String message = String.valueOf(e.getOriginalMessage());
        if (message.startsWith("Unexpected end-of-input")) {
            return "it is cut short, or a bracket or a quote is not closed";
        }
        if (message.startsWith("Invalid UTF-8")) {
            return "the text is not UTF-8, or has a curly quote in place of a straight one";
        }
        if (message.startsWith("Duplicate field ")) {
            return "the key " + Messages.quote(message.replaceAll("^Duplicate field '|'$", "")) + " is given twice";
        }
        if (message.startsWith("Non-standard token")) {
            return "NaN and Infinity are not JSON numbers";
        }
        return "unexpected text, such as a comment, a malformed value, or a missing or extra comma, quote or bracket";
    }
}
