package citadel.map;

/** A one-line message for the user from the reader of a level file. */
public record Note(Level level, String text) {
    public enum Level {
        /** What was assumed, or what the level or its settings choose to leave out. */
        INFO,
        /** Something that may be meant to be solid is missing or misshapen. */
        WARNING
    }

    public static Note info(String text) {
        return new Note(Level.INFO, text);
    }

    public static Note warning(String text) {
        return new Note(Level.WARNING, text);
    }

    public boolean isWarning() {
        return level == Level.WARNING;
    }
}
