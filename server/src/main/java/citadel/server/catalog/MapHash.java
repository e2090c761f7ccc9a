package citadel.server.catalog;

import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapWriter;
import citadel.spatial.Level;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Tells whether two nodes have the same version of a map. Safe on any thread. */
public final class MapHash {
    /** For a map that is too large to cook. Two such maps may differ. */
    public static final String UNKNOWN = "unknown";

    private static final int HASH_BYTES = 8;
    private static final Map<Level, String> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private MapHash() {}

    /** The first call for a level takes as long as writing its file. */
    public static String of(Level level) {
        // Not computeIfAbsent, which would hold the lock for that long.
        String hash = KNOWN.get(level);
        if (hash == null) {
            hash = of(level.map());
            KNOWN.put(level, hash);
        }
        return hash;
    }

    /** Of the map as it would be cooked, with its settings applied. Navmeshes follow from that, and are left out. */
    public static String of(GameMap map) {
        try {
            byte[] cooked = CmapWriter.write(map.withNavmeshes(List.of()));
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(cooked), 0, HASH_BYTES);
        } catch (MapException tooLargeToCook) {
            return UNKNOWN;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
