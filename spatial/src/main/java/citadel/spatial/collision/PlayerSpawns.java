package citadel.spatial.collision;

import citadel.map.Marker;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells by their names and types which of a map's markers players start at. */
final class PlayerSpawns {
    /** What a marker is for. Players use the first of these that the map has. */
    private enum Purpose {
        PLAYERS,
        PLAIN,
        UNKNOWN,
        OTHERS
    }

    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    // These are matched against lower-case words with one space between them.
    private static final Pattern START = Pattern.compile("(?<!\\bde)spawn|player ?start");
    private static final Pattern PLAIN = Pattern.compile("spawn( ?point)?");
    /** A node such as "PlayerSpawns" only groups the real markers. */
    private static final Pattern GROUP = Pattern.compile("(spawn|start|point)s\\b");

    private static final Pattern OTHERS =
            Pattern.compile("\\b(enemy|enemies|monster|mob|npc|boss|item|loot|pickup|weapon)s?(\\b|spawn)|spawner");

    private PlayerSpawns() {}

    /** In the map's order. */
    static List<Marker> among(List<Marker> markers) {
        TreeMap<Purpose, List<Marker>> byPurpose = markers.stream()
                .filter(marker -> START.matcher(words(marker)).find())
                .collect(Collectors.groupingBy(PlayerSpawns::purposeOf, TreeMap::new, Collectors.toUnmodifiableList()));
        return byPurpose.isEmpty() ? List.of() : byPurpose.firstEntry().getValue();
    }

    private static Purpose purposeOf(Marker marker) {
        String words = words(marker);
        if (words.contains("player") && !GROUP.matcher(words).find()) {
            return Purpose.PLAYERS;
        }
        if (OTHERS.matcher(words).find()) {
            return Purpose.OTHERS;
        }
        boolean plain = PLAIN.matcher(words(marker.name())).matches()
                || PLAIN.matcher(words(marker.type())).matches();
        return plain ? Purpose.PLAIN : Purpose.UNKNOWN;
    }

    private static String words(Marker marker) {
        return words(marker.name() + ' ' + marker.type());
    }

    /** "NPCSpawn_02" gives "npc spawn". */
    private static String words(String text) {
        return BETWEEN_WORDS.matcher(text).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }
}
