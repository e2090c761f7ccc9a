package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.damaged;
import static citadel.cook.gltf.GltfFile.extension;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.geometry.SurfaceBuilder;
import citadel.cook.gltf.GltfMeshes.Mesh;
import citadel.cook.gltf.GltfMeshes.Primitive;
import citadel.cook.gltf.GltfScene.Node;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Collects the triangles of meshes and shapes in world space. Not thread-safe. */
final class GltfCollision {
    private static final int MAX_MORPH_TARGETS = 256;
    private static final long MAX_INFLUENCES = 200_000_000;

    /** The places at which one node shows its mesh: one, or those that EXT_mesh_gpu_instancing lists. */
    static final class Instances {
        private final @Nullable Accessor translations;
        private final @Nullable Accessor rotations;
        private final @Nullable Accessor scales;
        private final int count;

        Instances(Node node, GltfMeshes meshes) throws MapException {
            Value attributes = extension(node.item(), Extensions.INSTANCING).get("attributes");
            translations = meshes.accessor(attributes, "TRANSLATION", 3);
            rotations = meshes.accessor(attributes, "ROTATION", 4);
            scales = meshes.accessor(attributes, "SCALE", 3);
            int found = -1;
            for (Accessor accessor : new @Nullable Accessor[] {translations, rotations, scales}) {
                if (accessor != null) {
                    if (found >= 0 && found != accessor.count()) {
                        throw damaged(attributes, "the attributes of its instances differ in length");
                    }
                    found = accessor.count();
                }
            }
            count = found < 0 ? 1 : found;
        }

        int count() {
            return count;
        }

        /** In the node's own space. */
        Matrix4d transform(int instance) {
            return GltfScene.compose(
                    read(translations, instance, 0, 0, 0),
                    read(rotations, instance, 0, 0, 0, 1),
                    read(scales, instance, 1, 1, 1));
        }

        private static double[] read(@Nullable Accessor accessor, int instance, double... values) {
            return accessor == null ? values : accessor.read(instance, values);
        }
    }

    private final GltfMeshes meshes;
    private final MeshBuilder triangles = new MeshBuilder();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();
    private final LimitedCount influences = new LimitedCount(
            MAX_INFLUENCES,
            "more than the limit of 200 million joints and morph targets over all vertices; apply them before exporting");

    /**
     * For each vertex of the current primitive: 0 until a triangle uses it, and then 1 + its index in the collision
     * mesh. The value is negated if the vertex is mirrored.
     */
    private int[] placed = new int[0];

    private final IntList placedVertices = new IntList();

    GltfCollision(GltfMeshes meshes) {
        this.meshes = meshes;
    }

    /** One mesh in its own space, with no morph targets and no skin. */
    static TriangleMesh of(GltfMeshes meshes, int index) throws MapException {
        GltfCollision collision = new GltfCollision(meshes);
        Mesh mesh = meshes.mesh(index);
        TriangleMesh.checkCounts(0, mesh.triangles());
        for (Primitive primitive : mesh.primitives()) {
            collision.add(
                    mesh.item(), primitive, new RestPose(meshes, primitive, new double[0], List.of()), new Matrix4d());
        }
        return collision.triangles.build();
    }

    void addMesh(Node node, List<Matrix4d> joints) throws MapException {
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
            RestPose pose = new RestPose(meshes, primitive, weights, joints);
            long vertices = Math.min(primitive.positions().count(), 3L * primitive.triangles());
            influences.spend(vertices * instances.count() * pose.influences(), weighted::problem);
            for (int i = 0; i < instances.count(); i++) {
                Matrix4d local = instances.transform(i);
                add(
                        node.item(),
                        primitive,
                        pose,
                        pose.isSkinned() ? local : node.world().mul(local, local));
            }
        }
    }

    /** A shape has no material, and so no surface. */
    void addShape(Node node, TriangleMesh shape) throws MapException {
        float[] coordinates = shape.coordinates();
        int[] indices = shape.indices();
        Primitive primitive = new Primitive(
                node.item(),
                GltfMeshes.TRIANGLES,
                shape.triangleCount(),
                new Accessor(coordinates.length / 3, (vertex, axis) -> coordinates[3 * vertex + axis]),
                new Accessor(indices.length, (corner, component) -> indices[corner]),
                "");
        add(node.item(), primitive, new RestPose(meshes, primitive, new double[0], List.of()), node.world());
    }

    GameMap toMap(String name) throws MapException {
        return GameMap.of(name, triangles.build()).withSurfaces(surfaces.build());
    }

    /** Copies only the vertices that are used, since many primitives may share one large array of them. */
    private void add(Value owner, Primitive primitive, RestPose pose, Matrix4d world) throws MapException {
        if (placed.length < primitive.positions().count()) {
            placed = new int[Math.max(primitive.positions().count(), placed.length + placed.length / 2)];
        }
        int surface = surfaces.idOf(primitive.material());
        boolean mirrors = world.determinant3x3() < 0;
        int[] corners = new int[3];
        Vector3d point = new Vector3d();
        for (int triangle = 0; triangle < primitive.triangles(); triangle++) {
            int mirroredCorners = 0;
            for (int corner = 0; corner < 3; corner++) {
                int vertex = primitive.vertex(triangle, corner);
                if (placed[vertex] == 0) {
                    int sign = pose.place(vertex, point) == mirrors ? 1 : -1;
                    world.transformPosition(point);
                    if (!Float.isFinite((float) point.length())) {
                        throw damaged(owner, "vertex " + vertex + " of its mesh is not at a finite position");
                    }
                    placed[vertex] = sign * (1 + triangles.vertex(point.x, point.y, point.z));
                    placedVertices.add(vertex);
                }
                corners[corner] = Math.abs(placed[vertex]) - 1;
                mirroredCorners += placed[vertex] < 0 ? 1 : 0;
            }
            boolean mirrored = mirroredCorners > 1;
            triangles.triangle(corners[0], corners[mirrored ? 2 : 1], corners[mirrored ? 1 : 2]);
            surfaces.addTriangle(surface);
        }
        IntStream.range(0, placedVertices.size()).forEach(i -> placed[placedVertices.get(i)] = 0);
        placedVertices.clear();
    }
}
