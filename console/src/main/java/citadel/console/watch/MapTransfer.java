package citadel.console.watch;

import citadel.engine.maps.LoadedMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapReader;
import citadel.map.cmap.CmapWriter;
import citadel.server.catalog.MapHash;
import citadel.server.http.HttpError;
import citadel.spatial.Level;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sends a room's map to another node. The file is sent only if that node's own version differs. */
final class MapTransfer {
    /** In Base64 this fits one message between nodes. */
    private static final int MAX_FILE_BYTES = 7 << 20;

    private static final String NO_MAP = "no_map";
    private static final String FILE = "file";

    private MapTransfer() {}

    /** Empty for no map. */
    static String fingerprint(@Nullable LoadedMap map) {
        return map == null ? "" : MapHash.of(map.level());
    }

    /** Runs on the room's node. */
    static ObjectNode write(@Nullable LoadedMap map, String heldByAsker) {
        ObjectNode answer = JsonNodeFactory.instance.objectNode().put(NO_MAP, map == null);
        if (map == null || (fingerprint(map).equals(heldByAsker) && !heldByAsker.equals(MapHash.UNKNOWN))) {
            return answer;
        }
        try {
            byte[] file = CmapWriter.write(map.level().map());
            return answer.put(FILE, file.length <= MAX_FILE_BYTES ? file : null);
        } catch (MapException tooLarge) {
            return answer.putNull(FILE);
        }
    }

    /** Runs on the node that asked. Null if the room has no map. A map that was sent has no navmesh. */
    static @Nullable LoadedMap read(ObjectNode answer, String name, @Nullable LoadedMap held, String node) {
        if (!answer.has(NO_MAP)) {
            throw new HttpError(503, node + ", which has the room, runs a release that does not send its maps");
        }
        if (!answer.has(FILE)) {
            return answer.path(NO_MAP).asBoolean() ? null : held;
        }
        if (answer.get(FILE).isNull()) {
            throw new HttpError(
                    404,
                    "the room's version of the map is on " + node + ", and is over the " + (MAX_FILE_BYTES >> 20)
                            + " MiB that nodes send each other; ask that node");
        }
        try {
            return new LoadedMap(
                    name,
                    Level.withoutNavigation(CmapReader.read(answer.get(FILE).binaryValue())));
        } catch (IOException | MapException e) {
            throw new IllegalStateException("the map from " + node + " cannot be read", e);
        }
    }
}
