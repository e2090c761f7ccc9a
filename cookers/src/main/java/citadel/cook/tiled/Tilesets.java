package citadel.cook.tiled;

import citadel.map.MapException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The tilesets of a map or a template, by their first global id. Filled while the file is read. */
final class Tilesets {
    /** Gives a tileset when a tile first needs it, so that an unused one may be missing. */
    interface Source {
        Tileset load() throws MapException;
    }

    record Found(Tileset tileset, int localId) {}

    private final NavigableMap<Integer, Source> sources = new TreeMap<>();

    void add(int firstGid, Source source) {
        sources.put(firstGid, source);
    }

    Found find(int gid) throws MapException {
        int number = Gid.number(gid);
        Map.Entry<Integer, Source> entry = sources.floorEntry(number);
        if (entry == null) {
            throw new MapException("tile " + number + " is in no tileset; open the map in Tiled and save it again");
        }
        return new Found(entry.getValue().load(), number - entry.getKey());
    }
}
