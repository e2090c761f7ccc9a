package citadel.cook.godot.file;

import citadel.map.MapException;

/** Something that only Godot can make sense of. The message is the cause; whoever knows the node adds the rest. */
public final class UnresolvedException extends MapException {
    static final String NO_PROJECT = ", but no folder above the scene has a project.godot; leave the scene in its"
            + " project and name it with source = \"PATH\" in a Name.toml in the maps folder, or in the console drop it"
            + " together with project.godot and the files that it uses";

    private static final long serialVersionUID = 1;

    public UnresolvedException(String cause) {
        super(cause);
    }

    /** The message and a remedy for its node, unless the scene is outside its project, which no node can mend. */
    public String with(String remedy) {
        String cause = String.valueOf(getMessage());
        return cause.endsWith(NO_PROJECT) ? cause : cause + "; " + remedy;
    }
}
