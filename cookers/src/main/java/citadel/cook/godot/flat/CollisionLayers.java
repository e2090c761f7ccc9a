package citadel.cook.godot.flat;

import citadel.cook.godot.file.Project;
import citadel.cook.io.Messages;
import citadel.cook.io.Notes;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;

/** Chooses which of Godot's 32 collision layers are solid. */
public final class CollisionLayers {
    private static final int COUNT = 32;
    private static final long ALL = (1L << COUNT) - 1;

    private final Project project;
    private final boolean isChosen;
    private long solid;

    // The layers that any wall is on, and those that every wall is on.
    private long any;
    private long every = ALL;

    /** @param chosen numbers from 1, or names from the project's settings; none stands for all */
    CollisionLayers(Project project, List<String> chosen) throws MapException {
        this.project = project;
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
                throw new MapException("no 2D collision layer is named " + Messages.quote(choice)
                        + "; give a number from 1 to 32, or a name from Project Settings > Layer Names > 2D Physics");
            }
            solid |= bits;
        }
    }

    /** The value of a {@code collision_layer} property. */
    public static long bits(Value value) throws MapException {
        return value.isPresent() ? value.whole(Integer.MIN_VALUE, ALL) & ALL : 1;
    }

    /** Whether a wall on these layers is solid. Nothing collides with one that is on no layer. */
    public boolean admit(long bits) {
        if ((bits & solid) == 0) {
            return false;
        }
        any |= bits;
        every &= bits;
        return true;
    }

    /** Warns if the game's own walkers may pass through some of the walls. */
    void tell(Notes notes) throws MapException {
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

    private String name(int layer) throws MapException {
        return project.setting("layer_names/2d_physics/layer_" + layer).asText();
    }

    private static long bit(int layer) {
        return 1L << (layer - 1);
    }
}
