package citadel.cli.loadtest;

import citadel.engine.maps.MapCatalog;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what a load test asks of the server. They do not change once the test has begun. */
public final class LoadProfile {
    private static final int MAX_SECONDS = 7 * 24 * 3600;
    private static final int MAX_PLAYERS = 60_000;

    @Option(names = "--rooms", paramLabel = "N", description = "Rooms at one time.")
    int rooms = 500;

    @Option(names = "--clients", paramLabel = "N", description = "Moving players in each room.")
    int clients = 4;

    @Option(names = "--npcs", paramLabel = "N", description = "Walking NPCs in each room.")
    int npcs = 10;

    @Option(names = "--guests", paramLabel = "N", description = "Idle clients that have an avatar and join no room.")
    int guests;

    @Option(names = "--hz", paramLabel = "N", description = "Moves, ticks and snapshots a second.")
    int hz = 20;

    @Option(names = "--map", paramLabel = "NAME", description = "The rooms' map. Default: the first in maps_dir.")
    @Nullable
    String map;

    @Option(names = "--seconds", paramLabel = "S", description = "How long to measure.")
    int seconds = 60;

    @Option(names = "--warm-up", paramLabel = "S", description = "How long to play before that.")
    int warmUp = 20;

    @Option(names = "--room-life", paramLabel = "S", description = "Replace each room after about this long; 0: never.")
    int roomLife;

    /** Passes on whether each number is in its range, and the message for when it is not. */
    public void checkRanges(BiConsumer<Boolean, String> require) {
        checkRange(require, "--clients", clients, 1, 1000);
        checkRange(require, "--rooms", rooms, 1, MAX_PLAYERS / clients);
        checkRange(require, "--npcs", npcs, 0, 5000);
        checkRange(require, "--guests", guests, 0, MAX_PLAYERS - rooms * clients);
        checkRange(require, "--hz", hz, 1, 60);
        checkRange(require, "--seconds", seconds, 1, MAX_SECONDS);
        checkRange(require, "--warm-up", warmUp, 0, MAX_SECONDS);
        checkRange(require, "--room-life", roomLife, 0, MAX_SECONDS);
    }

    private static void checkRange(BiConsumer<Boolean, String> require, String flag, int value, int min, int max) {
        require.accept(value >= min && value <= max, flag + " must be from " + min + " to " + max + ", not " + value);
    }

    /** Checks the map that was named, or takes the first. */
    public void chooseMap(MapCatalog maps) throws IOException {
        if (maps.names().isEmpty()) {
            throw new IOException("the players need a map to walk on; name a folder of levels with --maps-dir");
        }
        if (map == null) {
            map = maps.names().get(0);
        } else if (maps.find(map) == null) {
            throw new IOException("there is no map \"" + map + "\"; choose from " + String.join(", ", maps.names()));
        }
    }

    public String describe(boolean builtInGame) {
        return "%d rooms on %s, each with %d players and%s %d NPCs, at %d Hz"
                .formatted(rooms, map, clients, builtInGame ? "" : ", in the test's own game,", npcs, hz);
    }
}
