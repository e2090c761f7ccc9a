package citadel.cook.godot;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.io.FileNames;
import citadel.map.MapException;
import citadel.map.Note;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a node inherits from the nearest node that has them, in 2D and 3D alike.
 *
 * @param export null where no node has {@code citadel_export_collision}
 * @param surface null where no node has {@code citadel_surface}
 * @param isDisabled whether the process mode is Disabled
 * @param moves whether it is a moving body, or is carried by one
 */
record InheritedSettings(@Nullable Boolean export, @Nullable String surface, boolean isDisabled, boolean moves) {
    static final String EXPORT = "metadata/citadel_export_collision";
    static final String SURFACE = "metadata/citadel_surface";
    static final InheritedSettings ROOT = new InheritedSettings(null, null, false, false);

    private static final int PROCESS_INHERIT = 0;
    private static final int PROCESS_DISABLED = 4;
    private static final int DISABLE_BY_REMOVING = 0;

    /** The settings of a child. */
    InheritedSettings enter(SceneNode node, boolean isMovingBody, boolean followsParent) throws MapException {
        double mode = node.value("process_mode").number(PROCESS_INHERIT);
        return new InheritedSettings(
                node.value(EXPORT).isPresent() ? Boolean.valueOf(node.flag(EXPORT)) : export,
                node.value(SURFACE).isPresent() ? node.value(SURFACE).text() : surface,
                mode == PROCESS_INHERIT ? isDisabled : mode == PROCESS_DISABLED,
                isMovingBody || (moves && (followsParent || node.isMissing())));
    }

    boolean isExcluded() {
        return export != null && !export;
    }

    /**
     * Why a static node with these settings is not solid. Null if it is solid, or if its metadata forces it to be.
     *
     * @param isBody false for a node that makes bodies of its own, such as a GridMap, which no process mode removes
     */
    @Nullable
    Note whyNotSolid(SceneNode node, boolean isBody, CollisionLayers layers) throws MapException {
        if (node.flag(EXPORT)) {
            return null;
        }
        if (moves) {
            return GodotReasons.MOVING;
        }
        if (isBody && isDisabled && node.value("disable_mode").number(DISABLE_BY_REMOVING) == DISABLE_BY_REMOVING) {
            return GodotReasons.NOT_PROCESSED;
        }
        long bits = CollisionLayers.bits(node);
        return layers.isSolid(bits) ? null : bits == 0 ? GodotReasons.NO_LAYER : CollisionLayers.OTHER_LAYER;
    }

    /** The name of a material: its {@code resource_name}, else that of its own file. Empty if it has neither. */
    static String nameOf(ProjectLoader project, Value reference) throws MapException {
        if (!reference.isPresent()) {
            return "";
        }
        FileSection material = project.resource(reference);
        String name = material.value("resource_name").text("");
        return name.isEmpty() && material.tag().equals("resource")
                ? FileNames.stem(material.file().path())
                : name;
    }
}
