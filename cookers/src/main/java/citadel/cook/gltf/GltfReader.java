package citadel.cook.gltf;

import static citadel.cook.gltf.Fields.at;
import static citadel.cook.gltf.Fields.damaged;
import static citadel.cook.gltf.Fields.integer;

import citadel.cook.gltf.Meshes.Mesh;
import citadel.cook.gltf.Meshes.Primitive;
import citadel.cook.gltf.Scene.Node;
import citadel.cook.io.Notes;
import citadel.cook.io.Value;
import citadel.cook.mesh.Selection;
import citadel.cook.mesh.SurfaceBuilder;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Reads the solid meshes of a glTF scene in world space, with materials as surfaces and empty nodes as markers.
 *
 * <p>jgltf-model is not used: its resolver opens whatever URL a file names, and reads it whole, with no limit.
 */
public final class GltfReader {
    private static final int MAX_MORPH_TARGETS = 256;

    private record Morph(Accessor offsets, double weight) {}

    private final Meshes meshes;
    private final MeshBuilder collision = new MeshBuilder();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();

    /** For each vertex of the primitive in hand, 1 + its index in the collision, or 0 until a triangle uses it. */
    private int[] placed = new int[0];

    private final IntList placedVertices = new IntList();

    private GltfReader(Meshes meshes) {
        this.meshes = meshes;
    }

    /** The map is Y up and in metres, as the format prescribes. */
    public static GameMap read(Path path, String name, Selection selection, Notes notes)
            throws IOException, MapException {
        GltfFile file = GltfFile.read(path);
        Extensions.check(file.root(), notes);
        NodeChoice choice = new NodeChoice(file.root(), Scene.flatten(file.root(), notes), selection);
        return collect(file, choice.solid(notes), name).withMarkers(Markers.of(file.root(), choice.meshless()));
    }

    /** Every mesh of the scene, whatever the file marks as collision, and no markers. */
    public static GameMap readAllMeshes(Path path, Notes notes) throws IOException, MapException {
        GltfFile file = GltfFile.read(path);
        Extensions.check(file.root(), notes);
        List<Node> nodes = Scene.flatten(file.root(), notes);
        return collect(
                file, nodes.stream().filter(node -> node.item().has("mesh")).toList(), "");
    }

    private static GameMap collect(GltfFile file, List<Node> solid, String name) throws MapException {
        GltfReader reader = new GltfReader(new Meshes(file));
        reader.checkTriangleCount(solid);
        for (Node node : solid) {
            reader.add(node);
        }
        return GameMap.of(name, reader.collision.build())
                .withFrame(Frame.Y_UP_METERS)
                .withSurfaces(reader.surfaces.build());
    }

    /** One node's mesh, without its morph targets. */
    static TriangleMesh atRest(Meshes meshes, Node node) throws MapException {
        GltfReader reader = new GltfReader(meshes);
        Mesh mesh = meshes.mesh(integer(node.item(), "mesh"));
        TriangleMesh.checkCounts(0, mesh.triangles());
        for (Primitive primitive : mesh.primitives()) {
            reader.add(node, primitive, List.of(), node.world());
        }
        return reader.collision.build();
    }

    /** Instancing lets a small file ask for any number of triangles, so they are counted before any is made. */
    private void checkTriangleCount(List<Node> solid) throws MapException {
        long total = 0;
        for (Node node : solid) {
            long each = meshes.mesh(integer(node.item(), "mesh")).triangles();
            TriangleMesh.checkCounts(0, each);
            total += each * new Instances(node, meshes).count();
            TriangleMesh.checkCounts(0, total);
        }
        if (total == 0) {
            throw new MapException("the scene has no triangles to make solid; export the level with its meshes");
        }
    }

    private void add(Node node) throws MapException {
        Mesh mesh = meshes.mesh(integer(node.item(), "mesh"));
        Instances instances = new Instances(node, meshes);
        if (instances.count() == 0) {
            return;
        }
        Value weighted = node.item().has("weights") ? node.item() : mesh.item();
        if (weighted.get("weights").size() > MAX_MORPH_TARGETS) {
            throw weighted.problem(
                    "more than the limit of " + MAX_MORPH_TARGETS + " morph targets; export without them");
        }
        double[] weights = weighted.get("weights").numbers();
        for (Primitive primitive : mesh.primitives()) {
            List<Morph> morphs = morphs(primitive, weights);
            for (int i = 0; i < instances.count(); i++) {
                add(node, primitive, morphs, instances.transform(i));
            }
        }
    }

    private List<Morph> morphs(Primitive primitive, double[] weights) throws MapException {
        List<Morph> morphs = new ArrayList<>();
        for (int i = 0;
                i < Math.min(weights.length, primitive.item().get("targets").size());
                i++) {
            Accessor offsets =
                    weights[i] == 0 ? null : meshes.accessor(at(primitive.item(), "targets", i), "POSITION", 3);
            if (offsets != null) {
                if (offsets.count() != primitive.positions().count()) {
                    throw damaged(primitive.item(), "morph target " + i + " has another number of vertices");
                }
                morphs.add(new Morph(offsets, weights[i]));
            }
        }
        return morphs;
    }

    /** Copies only the vertices that are used, since many primitives may share one large array of them. */
    private void add(Node node, Primitive primitive, List<Morph> morphs, Matrix4d world) throws MapException {
        if (placed.length < primitive.positions().count()) {
            placed = new int[Math.max(primitive.positions().count(), placed.length + placed.length / 2)];
        }
        int surface = surfaces.idOf(primitive.material());
        boolean mirrored = world.determinant3x3() < 0;
        int[] corners = new int[3];
        Vector3d point = new Vector3d();
        for (int triangle = 0; triangle < primitive.triangles(); triangle++) {
            for (int corner = 0; corner < 3; corner++) {
                int vertex = primitive.vertex(triangle, corner);
                if (placed[vertex] == 0) {
                    addWeighted(point.zero(), primitive.positions(), vertex, 1);
                    for (Morph morph : morphs) {
                        addWeighted(point, morph.offsets(), vertex, morph.weight());
                    }
                    world.transformPosition(point);
                    if (!Float.isFinite((float) point.length())) {
                        throw damaged(node.item(), "vertex " + vertex + " of its mesh is not at a finite position");
                    }
                    placed[vertex] = 1 + collision.vertex(point.x, point.y, point.z);
                    placedVertices.add(vertex);
                }
                corners[corner] = placed[vertex] - 1;
            }
            collision.triangle(corners[0], corners[mirrored ? 2 : 1], corners[mirrored ? 1 : 2]);
            surfaces.addTriangle(surface);
        }
        IntStream.range(0, placedVertices.size()).forEach(i -> placed[placedVertices.get(i)] = 0);
        placedVertices.clear();
    }

    private static void addWeighted(Vector3d sum, Accessor vectors, int index, double weight) {
        sum.add(weight * vectors.get(index, 0), weight * vectors.get(index, 1), weight * vectors.get(index, 2));
    }
}
