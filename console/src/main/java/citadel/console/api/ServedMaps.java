package citadel.console.api;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.map.Agent;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.spatial.Level;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the map that {@code {map}} in a path stands for. Safe on any thread. */
public final class ServedMaps {
    public static final Endpoint.Field MAP = Endpoint.Field.required(
            "map", String.class, "A map's name, a preview's id, or `~room-ID` for the version that a room has.");

    private static final String ID_PREFIX = "~";
    private static final Pattern ROOM_ID = Pattern.compile(ID_PREFIX + "room-(\\d{1,18})");

    private final MapSource source;
    private final LongFunction<@Nullable LoadedMap> rooms;
    private final Function<String, @Nullable LoadedMap> previews;

    /** The functions give the map of a room and of a preview, by id, or null if there is none. */
    public ServedMaps(
            MapSource source, LongFunction<@Nullable LoadedMap> rooms, Function<String, @Nullable LoadedMap> previews) {
        this.source = source;
        this.rooms = rooms;
        this.previews = previews;
    }

    /** The name of an agent of the level, or of the default agent if none is given. An unknown name is a 400. */
    public static String agentOf(Level level, @Nullable String name) {
        if (name != null && level.agent(name) == null) {
            throw new HttpError(
                    400,
                    "the map has no agent " + HttpError.quote(name) + "; it has "
                            + String.join(", ", level.agentNames()));
        }
        return name == null ? Agent.DEFAULT_NAME : name;
    }

    MapCatalog catalog() {
        return source.current();
    }

    /** The map that the request's path names. */
    public LoadedMap of(Request request) {
        return named(request.parameter("map"));
    }

    /** A map of the catalog, a room's map or a preview. If there is none, it throws a 404. */
    public LoadedMap named(String name) {
        boolean isId = name.startsWith(ID_PREFIX);
        LoadedMap map = catalog().find(name);
        Matcher room = ROOM_ID.matcher(name);
        if (map == null && room.matches()) {
            return ofRoom(Long.parseLong(room.group(1)));
        }
        if (map == null && isId) {
            map = previews.apply(name);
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
