package citadel.cook.ldtk;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads identifiers, and guesses from them what the author meant. A guess never changes the map. */
final class Names {
    private static final int MAX_CHARS = 1000;
    static final int MAX_TAGS = 100;

    private static final Pattern CAMEL_CASE = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final String SOLID_WORDS = "solid|collide|collider|collidable|collision|obstacle|impassable";
    private static final Pattern SOLID = words(SOLID_WORDS);
    private static final Pattern WALL = words(SOLID_WORDS + "|wall|block|blocked|blocker|blocking|barrier");
    private static final Pattern PLATFORM = words("platform|one_?way");
    private static final Pattern OPEN = words("ladder|climb|climbable|vine|rope|stair|water|lava|spike|hazard|sky|air"
            + "|empty|floor|path|road|walkable|passable|no|non|not|door|exit|spawn|trigger|background|bg");

    private Names() {}

    static String read(Value identifier) throws MapException {
        String name = identifier.text();
        if (name.length() > MAX_CHARS) {
            throw identifier.error("is longer than the limit of " + MAX_CHARS + " characters; shorten it");
        }
        return name;
    }

    static List<String> readTags(Value list) throws MapException {
        if (list.size() > MAX_TAGS) {
            throw list.error("has more than the limit of " + MAX_TAGS + " tags; use fewer");
        }
        List<String> tags = new ArrayList<>();
        for (Value tag : list.items()) {
            tags.add(read(tag));
        }
        return tags;
    }

    /** Whether the name speaks of collision itself. A layer of tiles called "Walls" is usually just a picture. */
    static boolean saysSolid(String name) {
        return has(SOLID, name) && !looksOpen(name);
    }

    static boolean looksLikeWall(String name) {
        return has(WALL, name) && !looksOpen(name);
    }

    /** A platform blocks from one side in some games and from all sides in others. */
    static boolean mayBlock(String name) {
        return looksLikeWall(name) || has(PLATFORM, name);
    }

    static boolean looksOpen(String name) {
        return has(OPEN, name);
    }

    private static boolean has(Pattern words, String name) {
        return words.matcher(CAMEL_CASE.matcher(name).replaceAll("_")).find();
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?<!\\p{L})(" + alternatives + ")s?(?!\\p{L})", Pattern.CASE_INSENSITIVE);
    }
}
