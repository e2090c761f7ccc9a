package citadel.cook.godot.tree;

import citadel.cook.geometry.Hull;
import citadel.cook.gltf.GltfNodes;
import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Unresolved;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** The nodes that Godot's ResourceImporterScene makes of glTF files, with the collision that names ask for. */
final class Models {
    private static final int MAX_DEPTH = 256;
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[.:@/\"%]");

    record Part(
            String name,
            String type,
            Matrix4dc transform,
            @Nullable TriangleMesh shape,
            List<Part> children) {}

    /** The name is the file's, without its extension. */
    record Model(String name, Part root, boolean isSolid) {}

    private final Project project;
    private final Map<Path, Model> models = new HashMap<>();
    private final Map<Path, String> failures = new HashMap<>();
    private long triangles;

    Models(Project project) {
        this.project = project;
    }

    Model get(Path file) throws Unresolved {
        Model model = models.get(file);
        if (model != null) {
            return model;
        }
        String failure = failures.get(file);
        if (failure == null) {
            try {
                model = new Import(ImportSettings.of(project, file), GltfNodes.read(file)).model(LevelFiles.stem(file));
                models.put(file, model);
                return model;
            } catch (IOException e) {
                failure = String.valueOf(LevelFiles.unreadable(e).getMessage());
            } catch (MapException e) {
                failure = String.valueOf(e.getMessage());
            }
            failures.put(file, failure);
        }
        throw new Unresolved("it instances " + Messages.quote(project.label(file)) + ": " + failure);
    }

    private final class Import {
        private final ImportSettings settings;
        private final GltfNodes file;

        /** Godot makes one shape of a mesh, and gives it to every later node that shows the mesh, hinted or not. */
        private final Map<Integer, TriangleMesh> shapes = new HashMap<>();

        private final Map<String, Integer> nameCounts = new HashMap<>();

        Import(ImportSettings settings, GltfNodes file) {
            this.settings = settings;
            this.file = file;
        }

        Model model(String name) throws MapException {
            file.all().forEach(node -> nameCounts.merge(sanitize(node.name()), 1, Integer::sum));
            List<Part> children = parts(file.tops(), 0);
            Matrix4d transform = new Matrix4d().scale(settings.rootScale());
            return new Model(
                    sanitize(name), new Part("", settings.rootType(), transform, null, children), !shapes.isEmpty());
        }

        private List<Part> parts(List<GltfNodes.Node> nodes, int depth) throws MapException {
            if (depth > MAX_DEPTH) {
                throw new MapException("its nodes are nested past the limit of " + MAX_DEPTH + " levels");
            }
            List<Part> parts = new ArrayList<>();
            for (GltfNodes.Node node : nodes) {
                List<Part> children = parts(node.children(), depth + 1);
                if (hint(sanitize(node.name()), "noimp").isEmpty()) {
                    parts.add(part(node, children));
                }
            }
            return parts;
        }

        private Part part(GltfNodes.Node node, List<Part> children) throws MapException {
            String name = sanitize(node.name());
            String type = node.hasMesh() ? "MeshInstance3D" : "Node3D";
            String hint = hint(name, "colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occonly", "occ");
            if (!hint(name, "vehicle").isEmpty()) {
                type = "VehicleBody3D";
            } else if (node.hasMesh()) {
                switch (hint) {
                    case "colonly", "convcolonly" -> {
                        type = "StaticBody3D";
                        children.add(collider(shape(node, hint)));
                    }
                    case "rigid" -> {
                        type = "RigidBody3D";
                        children.add(collider(TriangleMesh.EMPTY));
                    }
                    case "navmesh", "occonly" -> type = "Node3D";
                    case "occ" -> {}
                    default -> {
                        String kind = hint.isEmpty() ? hint(sanitize(node.meshName()), "col", "convcol") : hint;
                        if (!kind.isEmpty() || shapes.containsKey(node.mesh())) {
                            List<Part> shape = List.of(collider(shape(node, kind)));
                            children.add(new Part("StaticBody3D", "StaticBody3D", new Matrix4d(), null, shape));
                        }
                    }
                }
            }
            Matrix4d local = new Matrix4d(node.transform());
            double scale = settings.bakedScale();
            local.setTranslation(local.m30() * scale, local.m31() * scale, local.m32() * scale);
            // Godot numbers repeated names, by rules that differ between versions. No path matches one with an @.
            boolean isRepeated = nameCounts.getOrDefault(name, 0) > 1;
            String kept = node.hasMesh() ? withoutHint(name, hint) : name;
            return new Part(isRepeated ? kept + "@" + node.index() : kept, type, local, null, children);
        }

        private TriangleMesh shape(GltfNodes.Node node, String hint) throws MapException {
            TriangleMesh shape = shapes.get(node.mesh());
            if (shape == null) {
                shape = file.triangles(node, settings.bakedScale());
                triangles += shape.triangleCount();
                TriangleMesh.checkCounts(0, triangles);
                shape = hint.startsWith("conv") ? Hull.of(shape.coordinates()) : shape;
                shapes.put(node.mesh(), shape);
            }
            return shape;
        }

        /** The first of the hints that the name has; else empty. */
        private String hint(String name, String... hints) {
            String bare = name.substring(0, bareLength(name)).toLowerCase(Locale.ROOT);
            for (String hint : hints) {
                boolean isUsed = hint.equals("noimp") ? settings.usesHints() : settings.usesTypeHints();
                if (isUsed && (bare.contains("$" + hint) || bare.endsWith("-" + hint) || bare.endsWith("_" + hint))) {
                    return hint;
                }
            }
            return "";
        }
    }

    private static Part collider(TriangleMesh shape) {
        return new Part("CollisionShape3D", "CollisionShape3D", new Matrix4d(), shape, List.of());
    }

    private static String sanitize(String name) {
        return NOT_IN_NAMES.matcher(name).replaceAll("_");
    }

    /** The length without the trailing number that an editor gives to a copy. */
    private static int bareLength(String name) {
        int end = name.length();
        while (end > 0 && "0123456789_ ".indexOf(name.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private static String withoutHint(String name, String hint) {
        if (hint.isEmpty()) {
            return name;
        }
        int end = bareLength(name);
        return name.substring(0, end).replaceFirst("(?i)\\$" + hint + "|[-_]" + hint + "$", "") + name.substring(end);
    }
}
