package citadel.console.api;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code {map}} in a path stands for. Safe on any thread. */
public final class ServedMaps {
    private static final Pattern ROOM_ID = Pattern.compile(Previews.PREFIX + "room-(\\d{1,18})");

    private volatile @Nullable MapSource source;
    private volatile Previews previews = id -> null;
    private volatile LongFunction<@Nullable LoadedMap> rooms = id -> null;

    /** Until this is called, a request for a map gets a 503. */
    public void open(MapSource source) {
        this.source = source;
    }

    public void include(Previews previews) {
        this.previews = previews;
    }

    /** Makes {@code ~room-ID} stand for the version of the map that a room has. The function gives null for none. */
    public void includeRooms(LongFunction<@Nullable LoadedMap> rooms) {
        this.rooms = rooms;
    }

    public MapCatalog catalog() {
        MapSource maps = source;
        if (maps == null) {
            throw new HttpError(503, "the maps are still loading; try again");
        }
        return maps.current();
    }

    /** The map that the request's path names. */
    public LoadedMap of(Request request) {
        return named(request.parameter("map"));
    }

    /** A map of the catalog, a room's map or a preview. If there is none, it throws a 404. */
    public LoadedMap named(String name) {
        boolean isId = name.startsWith(Previews.PREFIX);
        LoadedMap map = catalog().find(name);
        Matcher room = ROOM_ID.matcher(name);
        if (map == null && room.matches()) {
            return ofRoom(Long.parseLong(room.group(1)));
        }
        if (map == null && isId) {
            map = previews.find(name);
        }
        if (map == null) {
            throw new HttpError(
                    404,
                    "unknown map " + HttpError.quote(name)
                            + (isId ? "; if it was a preview, it has expired" : "; /v1/maps lists those there are"));
        }
        return map;
    }

    private LoadedMap ofRoom(long id) {
        LoadedMap map = rooms.apply(id);
        if (map == null) {
            throw new HttpError(404, "room " + id + " is not open, or has no map");
        }
        return map;
    }
}
