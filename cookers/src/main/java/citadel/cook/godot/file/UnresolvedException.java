package citadel.cook.godot.file;

import citadel.map.MapException;

/**
 * A part of a scene that cannot be read without Godot. The message is only the cause, and the caller adds the node and
 * the remedy.
 */
public final class UnresolvedException extends MapException {
    static final String NO_PROJECT = ", but no folder above the scene has a project.godot; leave the scene in its"
            + " project and name it with source = \"PATH\" in a Name.toml in the maps folder, or in the console drop it"
            + " together with project.godot and the files that it uses";

    private static final long serialVersionUID = 1;

    public UnresolvedException(String cause) {
        super(cause);
    }

    /**
     * The message with a remedy for the node. If the scene is outside its project, the message already has the only
     * useful remedy.
     */
    public String with(String remedy) {
        String cause = String.valueOf(getMessage());
        return cause.endsWith(NO_PROJECT) ? cause : cause + "; " + remedy;
    }
}
