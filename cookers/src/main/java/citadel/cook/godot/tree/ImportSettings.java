package citadel.cook.godot.tree;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Section;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.nio.file.Path;

/**
 * What the {@code .import} file beside a model says about its nodes.
 *
 * @param rootScale the scale of the root node
 * @param bakedScale the scale that is applied to the meshes and the positions instead
 */
record ImportSettings(String rootType, double rootScale, double bakedScale, boolean usesHints, boolean usesTypeHints) {
    private static final ImportSettings DEFAULT = new ImportSettings("Node3D", 1, 1, true, true);

    static ImportSettings of(Project project, Path model) throws MapException {
        Document file = project.importFile(model);
        if (file == null) {
            return DEFAULT;
        }
        Section options = file.section("params");
        Value nodes = options.value("_subresources").get("nodes");
        for (String path : nodes.keys()) {
            Value node = nodes.get(path);
            if (node.get("generate/physics").flag(false)
                    || node.get("import/skip_import").flag(false)) {
                throw new MapException("its import settings generate physics or skip nodes");
            }
        }
        if (!text(options, "import_script/path").isEmpty()) {
            throw new MapException("it has an import script, which may add collision");
        }
        String rootType = text(options, "nodes/root_type");
        Value rootScale = options.get("nodes/root_scale");
        double scale = rootScale == null ? 1 : rootScale.number();
        boolean isBaked = isOn(options, "nodes/apply_root_scale");
        boolean usesHints = isOn(options, "nodes/use_name_suffixes");
        return new ImportSettings(
                rootType.isEmpty() ? DEFAULT.rootType : rootType,
                isBaked ? 1 : scale,
                isBaked ? scale : 1,
                usesHints,
                usesHints && isOn(options, "nodes/use_node_type_suffixes"));
    }

    private static String text(Section options, String key) throws MapException {
        Value value = options.get(key);
        return value == null ? "" : value.text();
    }

    private static boolean isOn(Section options, String key) throws MapException {
        Value value = options.get(key);
        return value == null || Variants.flag(value);
    }
}
