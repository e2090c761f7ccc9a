package citadel.cook.godot.file;

import citadel.map.MapException;

/** Something that only Godot can make sense of. The message is the cause; whoever knows the node adds the rest. */
public final class Unresolved extends MapException {
    private static final long serialVersionUID = 1;

    public Unresolved(String cause) {
        super(cause);
    }
}
