package citadel.cook.select;

import java.util.regex.Pattern;

/** Guesses from the English words in a name, such as {@code OuterWalls}, what it is for. A guess never changes a map. */
public final class NameHints {
    private static final Pattern CAMEL_CASE = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final String SOLID_WORDS = "solid|collide|collider|collidable|collision|obstacle|impassable";
    private static final Pattern SOLID = words(SOLID_WORDS);
    private static final Pattern WALL = words(SOLID_WORDS + "|wall|block|blocked|blocker|blocking|barrier");
    private static final Pattern PLATFORM = words("platform|one_?way");
    private static final Pattern OPEN = words("ladder|climb|climbable|vine|rope|stair|water|lava|spike|hazard|sky|air"
            + "|empty|floor|path|road|walkable|passable|no|non|not|door|exit|spawn|trigger|background|bg");

    private NameHints() {}

    /** Whether the name speaks of collision itself. A layer of tiles called "Walls" is usually just a picture. */
    public static boolean saysSolid(String name) {
        return has(SOLID, name) && !looksOpen(name);
    }

    public static boolean looksLikeWall(String name) {
        return has(WALL, name) && !looksOpen(name);
    }

    /** A platform blocks from one side in some games and from all sides in others. */
    public static boolean mayBlock(String name) {
        return looksLikeWall(name) || has(PLATFORM, name);
    }

    public static boolean looksOpen(String name) {
        return has(OPEN, name);
    }

    private static boolean has(Pattern words, String name) {
        return words.matcher(CAMEL_CASE.matcher(name).replaceAll("_")).find();
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?<!\\p{L})(" + alternatives + ")s?(?!\\p{L})", Pattern.CASE_INSENSITIVE);
    }
}
