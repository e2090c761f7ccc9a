package citadel.cook.godot.tree;

import citadel.cook.format.Notes;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses which of Godot's 32 collision layers are solid. */
public final class CollisionLayers {
    public static final Note OTHER_LAYER = Note.info("on no collision layer that is solid");

    private static final int COUNT = 32;
    private static final long ALL = (1L << COUNT) - 1;

    private final ProjectLoader project;
    private final int dimensions;
    private final boolean isChosen;
    private long solid;
    private @Nullable String unknown;

    // The layers that any wall is on, and those that every wall is on.
    private long any;
    private long every = ALL;

    /** @param chosen numbers from 1, or names from the project's settings; none stands for all */
    public CollisionLayers(ProjectLoader project, int dimensions, List<String> chosen) throws MapException {
        this.project = project;
        this.dimensions = dimensions;
        isChosen = !chosen.isEmpty();
        solid = isChosen ? 0 : ALL;
        for (String choice : chosen) {
            long bits = 0;
            for (int layer = 1; layer <= COUNT; layer++) {
                if (choice.equals(String.valueOf(layer))
                        || (!choice.isEmpty() && choice.equalsIgnoreCase(name(layer)))) {
                    bits |= bit(layer);
                }
            }
            if (bits == 0) {
                unknown = choice;
            }
            solid |= bits;
        }
    }

    public static long bits(SceneNode body) throws MapException {
        return bits(body.value("collision_layer"));
    }

    /** The value of a {@code collision_layer} property. */
    public static long bits(Value value) throws MapException {
        return value.isPresent() ? value.whole(Integer.MIN_VALUE, ALL) & ALL : 1;
    }

    /** Whether a wall on these layers is solid. Nothing collides with one that is on no layer. */
    public boolean isSolid(long bits) throws MapException {
        checkChoices();
        return (bits & solid) != 0;
    }

    /** Takes note of a wall that is in the map. One that only its metadata made solid does not count. */
    public void addWall(long bits) throws MapException {
        if (isSolid(bits)) {
            any |= bits;
            every &= bits;
        }
    }

    /** Warns if the game's own walkers may pass through some of the walls. */
    public void report(Notes notes) throws MapException {
        checkChoices();
        if (every == 0 && !isChosen) {
            List<String> used = new ArrayList<>();
            for (int layer = 1; layer <= COUNT; layer++) {
                if ((any & bit(layer)) != 0) {
                    used.add(layer + (name(layer).isEmpty() ? "" : " " + Messages.quote(name(layer))));
                }
            }
            notes.warn("the walls are on different collision layers, and all are solid: " + String.join(", ", used)
                    + "; list those that stop a walker in layers under [cook], or with --layer");
        }
    }

    /**
     * Refuses an unknown layer name. This waits until the layers are used, since the name may be meant for the scene's
     * other kind of collision (2D or 3D).
     */
    private void checkChoices() throws MapException {
        if (unknown != null) {
            throw new MapException("no " + dimensions + "D collision layer is named " + Messages.quote(unknown)
                    + "; give a number from 1 to 32, or a name from Project Settings > Layer Names > " + dimensions
                    + "D Physics");
        }
    }

    private String name(int layer) throws MapException {
        return project.setting("layer_names/" + dimensions + "d_physics/layer_" + layer)
                .asText();
    }

    private static long bit(int layer) {
        return 1L << (layer - 1);
    }
}
