package citadel.cook.godot;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.io.FileNames;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the nodes whose ground only exists while Godot runs. Not thread-safe. */
final class Terrains {
    private static final String PROVIDER = "citadel_cmap_terrain";
    private static final Set<String> ADD_ON_TYPES = Set.of("Terrain3D", "VoxelTerrain", "VoxelLodTerrain", "MTerrain");
    private static final int MAX_BASES = 64;

    /** At the start of a line, or after annotations and a class_name. That leaves out comments and inner classes. */
    private static final Pattern EXTENDS =
            Pattern.compile("(?mU)^(?:@\\w+ +|class_name +\\w+ +){0,4}extends +(?:[\"']([^\"'\\n]+)|(\\w+))");

    private static final Pattern CLASS_NAME =
            Pattern.compile("(?mU)^(?:@\\w+ +|extends +\\S+ +){0,4}class_name +(\\w+)");

    private final ProjectLoader project;
    private final Cache<Value, Boolean> scripts = new Cache<>();
    private final Cache<Path, Boolean> files = new Cache<>();
    private @Nullable Map<String, Path> classes;

    Terrains(ProjectLoader project) {
        this.project = project;
    }

    /** Throws {@link UnresolvedException} if the node's script is missing, since it may then be a terrain. */
    boolean isTerrain(SceneNode node) throws MapException {
        if (ADD_ON_TYPES.contains(node.type())
                || node.get(PROVIDER) != null
                || node.get("metadata/" + PROVIDER) != null) {
            return true;
        }
        Value script = node.get("script");
        if (script == null) {
            return false;
        }
        return scripts.get(script, () -> provides(Variants.target(script), node));
    }

    private boolean provides(FileSection script, SceneNode node) throws MapException {
        if (script.tag().equals("sub_resource")) {
            Value source = script.get("script/source");
            return source != null && provides(source.text(), script.file().path(), node, 0);
        }
        return provides(project.locate(script), node, 0);
    }

    private boolean provides(Path file, SceneNode node, int depth) throws MapException {
        // The HTerrain add-on is a script and has no class of its own.
        return files.get(file, () -> file.endsWith("hterrain.gd") || provides(project.text(file), file, node, depth));
    }

    /** A line that is all comment, in GDScript or C#, does not count. */
    private static boolean namesProvider(String line) {
        String code = line.stripLeading();
        return code.contains(PROVIDER) && !code.startsWith("#") && !code.startsWith("//");
    }

    /** Follows a GDScript's base classes, which it names by path or by {@code class_name}. */
    private boolean provides(String source, Path file, SceneNode node, int depth) throws MapException {
        if (source.contains(PROVIDER) && source.lines().anyMatch(Terrains::namesProvider)) {
            return true;
        }
        Matcher base = EXTENDS.matcher(source);
        if (!base.find() || node.type().equals(base.group(2))) {
            return false;
        }
        if (depth == MAX_BASES) {
            throw node.error("its script has more than the limit of " + MAX_BASES + " base classes, or extends itself");
        }
        Path next = base.group(1) != null
                ? project.locate(file, base.group(1), "")
                : classes().get(base.group(2));
        return next != null && provides(next, node, depth + 1);
    }

    private Map<String, Path> classes() throws MapException {
        if (classes == null) {
            classes = new HashMap<>();
            for (Path file : project.files()) {
                Matcher name = CLASS_NAME.matcher(FileNames.extension(file).equals("gd") ? project.text(file) : "");
                if (name.find()) {
                    classes.put(name.group(1), file);
                }
            }
        }
        return classes;
    }
}
