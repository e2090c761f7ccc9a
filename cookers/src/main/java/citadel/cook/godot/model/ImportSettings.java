package citadel.cook.godot.model;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code .import} file beside a model says about its nodes, or else the project's defaults.
 *
 * @param label the model's name in messages, in quotes
 * @param minorVersion of the Godot 4 that last saved the project
 * @param isBaked whether the root scale goes into the meshes and the positions, and not into the root node
 * @param nodes the settings of single nodes, by path
 */
record ImportSettings(
        String label,
        int minorVersion,
        int namingVersion,
        boolean statesNaming,
        String rootType,
        double rootScale,
        boolean isBaked,
        boolean usesHints,
        boolean usesTypeHints,
        boolean importsAsBones,
        boolean runsScript,
        Value nodes) {
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[.:@/\"%]");
    private static final Pattern BUILT_IN = Pattern.compile("Node|GridMap|\\w+3D");
    private static final int NEWEST = Integer.MAX_VALUE;

    private interface Options {
        Value get(String key) throws MapException;
    }

    static ImportSettings of(ProjectLoader project, Path model) throws MapException {
        Document file = project.importFile(model);
        Options options =
                file == null ? project.setting("importer_defaults/scene")::get : file.section("params")::value;
        int minor = project.minorVersion() < 0 ? NEWEST : project.minorVersion();
        // An import file with no naming version is from before 4.2, and Godot keeps its names.
        int defaultNaming = file != null || minor < 2 ? 0 : minor < 5 ? 1 : 2;
        boolean usesHints = Variants.flag(options.get("nodes/use_name_suffixes"), true);
        return new ImportSettings(
                Messages.quote(project.label(model)),
                minor,
                options.get("gltf/naming_version").integer(0, Integer.MAX_VALUE, defaultNaming),
                options.get("gltf/naming_version").isPresent(),
                options.get("nodes/root_type").text(""),
                options.get("nodes/root_scale").number(1),
                Variants.flag(options.get("nodes/apply_root_scale"), true),
                usesHints,
                usesHints && Variants.flag(options.get("nodes/use_node_type_suffixes"), true),
                Variants.flag(options.get("nodes/import_as_skeleton_bones"), false),
                !options.get("import_script/path").text("").isEmpty() || isAddOn(file),
                options.get("_subresources").get("nodes"));
    }

    /** The class that a setting chooses. That of a script is taken for a Node3D. */
    static String type(String chosen, String current) {
        return chosen.isEmpty() ? current : BUILT_IN.matcher(chosen).matches() ? chosen : ModelNode.SPATIAL;
    }

    double bakedScale() {
        return isBaked ? rootScale : 1;
    }

    /** Before 4.3, physics with no shape type is a convex decomposition. */
    boolean decomposesByDefault() {
        return minorVersion < 3;
    }

    /** Godot 4.0 drops the characters that no name may have, and later versions replace them. */
    String nodeName(String name) {
        return NOT_IN_NAMES.matcher(name).replaceAll(minorVersion == 0 ? "" : "_");
    }

    private static boolean isAddOn(@Nullable Document file) throws MapException {
        return file != null
                && !file.section("remap").value("importer").text("scene").equals("scene");
    }
}
