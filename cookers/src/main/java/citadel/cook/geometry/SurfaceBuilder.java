package citadel.cook.geometry;

import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.Surfaces;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the material of each triangle as its surface. Not thread-safe. */
public final class SurfaceBuilder {
    private static final int MAX_NAME_CHARS = 1000;

    private final Map<String, Integer> idsByName = new LinkedHashMap<>();

    /** Used as a growable array of 16-bit ids. */
    private final StringBuilder triangleIds = new StringBuilder();

    /** The id to give to {@link #addTriangle}: 0 for an empty name, which is no surface. */
    public int idOf(String material) throws MapException {
        if (material.isEmpty()) {
            return 0;
        }
        int id = idsByName.computeIfAbsent(material, unused -> idsByName.size() + 1);
        if (id > Surfaces.MAX_NAMES || material.length() > MAX_NAME_CHARS) {
            throw new MapException("material " + Messages.quote(material) + " is past the limit of "
                    + Surfaces.MAX_NAMES + " materials with names of " + MAX_NAME_CHARS
                    + " characters; export without materials");
        }
        return id;
    }

    public void addTriangle(int id) {
        triangleIds.append((char) id);
    }

    public Surfaces build() {
        if (idsByName.isEmpty()) {
            return Surfaces.NONE;
        }
        char[] ids = new char[triangleIds.length()];
        triangleIds.getChars(0, ids.length, ids, 0);
        return new Surfaces(List.copyOf(idsByName.keySet()), ids);
    }
}
