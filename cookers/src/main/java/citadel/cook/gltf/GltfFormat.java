package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.gltf.GltfCollision.Instances;
import citadel.cook.gltf.GltfScene.Node;
import citadel.cook.gltf.NodeChoice.Part;
import citadel.cook.io.ReadErrors;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the solid meshes and colliders of a glTF 2 scene, with materials as surfaces and empty nodes as markers. The
 * map is Y up and in metres, as the format prescribes.
 *
 * <p>jgltf-model is not used: its resolver opens whatever URL a file names, and reads it whole, with no limit.
 */
public final class GltfFormat extends LevelFormat {
    public GltfFormat() {
        super("glTF", List.of("gltf", "glb"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path path, String name, CookOptions options, Notes notes) throws IOException, MapException {
        GltfFile file = GltfFile.read(path);
        Extensions.check(file.root(), notes);
        NodeChoice choice = new NodeChoice(file.root(), GltfScene.flatten(file.root(), notes), options.selection());
        return collect(file, choice.solid(notes), name).withMarkers(GltfMarkers.of(file.root(), choice.meshless()));
    }

    @Override
    public Kind kind() {
        return Kind.MODEL;
    }

    /** Every mesh of the scene, whatever the file marks as collision, and no markers. */
    public static GameMap readAllMeshes(Path path, Notes notes) throws IOException, MapException {
        GltfFile file = GltfFile.read(path);
        Extensions.check(file.root(), notes);
        List<Node> nodes = GltfScene.flatten(file.root(), notes);
        return collect(
                file,
                nodes.stream()
                        .filter(node -> node.item().has("mesh"))
                        .map(node -> new Part(node, null))
                        .toList(),
                "");
    }

    private static GameMap collect(GltfFile file, List<Part> solid, String name) throws MapException {
        GltfMeshes meshes = new GltfMeshes(file);
        Map<PhysicsShape, TriangleMesh> shapes = new HashMap<>();
        // Instancing lets a small file ask for any number of triangles, so they are counted before any is placed.
        long total = 0;
        for (Part part : solid) {
            PhysicsShape shape = part.shape();
            if (shape == null) {
                long each = meshes.mesh(integer(part.node().item(), "mesh")).triangles();
                TriangleMesh.checkCounts(0, each);
                total += each * new Instances(part.node(), meshes).count();
            } else {
                if (!shapes.containsKey(shape)) {
                    // A hull is small, but making it takes the time of its whole mesh.
                    total += shape.kind() == PhysicsShape.Kind.CONVEX
                            ? meshes.mesh(shape.mesh()).triangles()
                            : 0;
                    shapes.put(shape, triangles(part.node(), shape, meshes));
                }
                total += shapes.get(shape).triangleCount();
            }
            TriangleMesh.checkCounts(0, total);
        }
        if (total == 0) {
            throw new MapException("the scene has no triangles to make solid; export the level with its meshes");
        }
        GltfCollision collision = new GltfCollision(meshes);
        for (Part part : solid) {
            TriangleMesh shape = shapes.get(part.shape());
            if (shape == null) {
                collision.addMesh(part.node(), meshes.jointsOf(part.node().item()));
            } else {
                collision.addShape(part.node(), shape);
            }
        }
        return collision.toMap(name).withFrame(Frame.Y_UP_METERS);
    }

    private static TriangleMesh triangles(Node node, PhysicsShape shape, GltfMeshes meshes) throws MapException {
        return ReadErrors.within(
                "the collider of " + node.item().place(),
                () -> shape.triangles(mesh -> GltfCollision.of(meshes, mesh)));
    }
}
