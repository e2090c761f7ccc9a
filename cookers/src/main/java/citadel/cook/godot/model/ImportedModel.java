package citadel.cook.godot.model;

import citadel.cook.gltf.PhysicsShape;
import citadel.cook.gltf.PhysicsShape.MeshSource;
import citadel.cook.io.Cache;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import org.jspecify.annotations.Nullable;

/** An imported model. The triangles of its parts are made when they are first asked for. Not thread-safe. */
public final class ImportedModel implements Models.Imported {
    private final ModelNode root;
    private final boolean hasCollision;
    private final boolean isRead;
    private final double bakedScale;
    private final MeshSource meshes;
    private final Cache<PhysicsShape, TriangleMesh> made = new Cache<>();

    ImportedModel(ModelNode root, boolean isRead, double bakedScale, MeshSource meshes) {
        this.root = root;
        this.hasCollision = root.hasCollision();
        this.isRead = isRead;
        this.bakedScale = bakedScale;
        this.meshes = meshes;
    }

    public ModelNode root() {
        return root;
    }

    public boolean hasCollision() {
        return hasCollision;
    }

    /** False if it is only known to have no collision, and has nodes that are not in the tree. */
    public boolean isRead() {
        return isRead;
    }

    /** Null if the part is not a collision shape. */
    public @Nullable TriangleMesh shape(ModelNode part) throws MapException {
        return part.shape == null ? null : triangles(part.shape);
    }

    /** Null if the part shows no mesh. */
    public @Nullable TriangleMesh mesh(ModelNode part) throws MapException {
        return part.hasMesh() ? triangles(PhysicsShape.ofMesh(part.mesh, false, bakedScale)) : null;
    }

    private TriangleMesh triangles(PhysicsShape shape) throws MapException {
        return made.get(shape, () -> shape.triangles(meshes));
    }
}
