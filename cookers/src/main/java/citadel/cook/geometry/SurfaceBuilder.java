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
        int id = number(material);
        if (id > Surfaces.MAX_NAMES || material.length() > MAX_NAME_CHARS) {
            throw new MapException("material " + Messages.quote(material) + " is past the limit of "
                    + Surfaces.MAX_NAMES + " materials with names of " + MAX_NAME_CHARS
                    + " characters; export without materials");
        }
        return id;
    }

    /** As {@link #idOf}, for a caller that checks the limits itself. */
    int number(String name) {
        return name.isEmpty() ? 0 : idsByName.computeIfAbsent(name, unused -> idsByName.size() + 1);
    }

    /** Gives the id to every triangle that has none yet, in a mesh that now has this many. */
    void fill(int id, int triangleCount) {
        while (triangleIds.length() < triangleCount) {
            addTriangle(id);
        }
    }

    public void addTriangle(int id) {
        triangleIds.append((char) id);
    }

    public Surfaces build() {
        return build(this);
    }

    /** For ids that another builder gave out. */
    Surfaces build(SurfaceBuilder names) {
        return names.idsByName.isEmpty()
                ? Surfaces.NONE
                : new Surfaces(
                        List.copyOf(names.idsByName.keySet()),
                        triangleIds.toString().toCharArray());
    }
}
