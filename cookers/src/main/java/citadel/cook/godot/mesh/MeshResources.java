package citadel.cook.godot.mesh;

import citadel.cook.geometry.Triangulator;
import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.obj.ObjReader;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.file.Path;
import java.util.Objects;

/** The triangles of a level's Mesh resources and polygons, each made once. Not thread-safe. */
public final class MeshResources {
    /**
     * A polygon.
     *
     * @param corners x, y pairs
     * @param cap triangles of corner numbers, in the polygon's winding; none if it has under three corners
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Outline(double[] corners, int[] cap) {}

    private final ProjectLoader project;
    private final Cache<Object, Outline> outlines = new Cache<>();
    private final Cache<FileSection, TriangleMesh> resources = new Cache<>();
    private final Cache<Path, TriangleMesh> objFiles = new Cache<>();
    private final LimitedCount triangles = LimitedCount.of(TriangleMesh.MAX_TRIANGLES, "triangles in meshes");
    private final LimitedCount vertices = LimitedCount.of(TriangleMesh.MAX_VERTICES, "vertices in meshes");

    public MeshResources(ProjectLoader project) {
        this.project = project;
    }

    /**
     * The mesh that a value refers to, in its own space and wound counter-clockwise. Points and lines give no
     * triangles.
     *
     * @throws UnresolvedException if its file is missing, or if only Godot can make it
     */
    public TriangleMesh of(Value reference) throws MapException {
        FileSection target = Variants.target(reference);
        Path file = target.tag().equals("ext_resource") ? project.locate(target) : null;
        if (file != null && FileNames.extension(file).equals("obj")) {
            return objFiles.get(file, () -> counted(imported(file), target));
        }
        FileSection resource = project.resource(reference);
        return resources.get(resource, () -> {
            boolean isArray = resource.type().equals("ArrayMesh");
            return counted(isArray ? ArrayMeshes.triangles(resource) : PrimitiveMeshes.triangles(resource), resource);
        });
    }

    private TriangleMesh counted(TriangleMesh mesh, FileSection place) throws MapException {
        triangles.spend(mesh.triangleCount(), place);
        vertices.spend(mesh.vertexCount(), place);
        return mesh;
    }

    /** Reads an OBJ file as Godot's importer "OBJ as Mesh" does. */
    private TriangleMesh imported(Path file) throws MapException {
        float[] scale = {1, 1, 1};
        float[] offset = new float[3];
        Document settings = project.importFile(file);
        if (settings != null) {
            FileSection options = settings.section("params");
            scale = Variants.vector(options.value("scale_mesh"), "Vector3", scale);
            offset = Variants.vector(options.value("offset_mesh"), "Vector3", offset);
        }
        String label = Messages.oneLine(project.label(file));
        TriangleMesh mesh = ReadErrors.within(label, () -> ObjReader.readAsFans(file));
        float[] coordinates = mesh.coordinates().clone();
        for (int i = 0; i < coordinates.length; i++) {
            coordinates[i] = coordinates[i] * scale[i % 3] + offset[i % 3];
        }
        return ReadErrors.within(label, () -> TriangleMesh.of(coordinates, mesh.indices()));
    }

    /** A polygon that a node extrudes, triangulated once. */
    public Outline outline(SceneNode node, Value polygon) throws MapException {
        return outlines.get(Objects.requireNonNull(polygon.content()), () -> {
            double[] corners = Variants.outline(polygon);
            if (corners.length > 2 * Triangulator.MAX_CORNERS) {
                throw polygon.error("has more than the limit of 10,000 corners; simplify it");
            }
            int[] cap = corners.length < 6
                    ? new int[0]
                    : Triangulator.triangulate(corners)
                            .orElseThrow(() -> node.error("its polygon crosses itself; correct it"));
            return new Outline(corners, cap);
        });
    }
}
