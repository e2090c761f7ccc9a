package citadel.cook.solid;

import citadel.cook.geometry.SurfaceBuilder;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.joml.Vector3d;

/** Gathers placed solids into a map's collision and surfaces, within a map's limits. Not thread-safe. */
public final class SolidCollector {
    private final MeshBuilder mesh = new MeshBuilder();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();

    /**
     * Adds a solid that is in world space, without its triangles of no area and the vertices that no face uses. Faces
     * that are not yet triangles are cut by {@link FaceCut#EARS}. The caller puts the place before an error.
     *
     * @param surfaceOfGroup gives an empty name for no surface
     */
    public void add(Solid placed, IntFunction<String> surfaceOfGroup) throws MapException {
        Solid solid = placed.triangulated(FaceCut.EARS);
        int[] numbers = new int[solid.vertexCount()];
        Arrays.fill(numbers, -1);
        for (int face = 0; face < solid.faceCount(); face++) {
            Vector3d[] points = solid.points(face);
            for (Vector3d point : points) {
                if (!point.set((float) point.x, (float) point.y, (float) point.z)
                        .isFinite()) {
                    throw new MapException("a corner is not at a finite place; correct its position, size or scale");
                }
            }
            if (FaceCut.normal(points).lengthSquared() == 0) {
                continue;
            }
            int[] corners = solid.face(face);
            for (int i = 0; i < 3; i++) {
                if (numbers[corners[i]] < 0) {
                    numbers[corners[i]] = mesh.vertex(points[i].x, points[i].y, points[i].z);
                }
            }
            mesh.triangle(numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]);
            surfaces.addTriangle(surfaces.idOf(surfaceOfGroup.apply(solid.group(face))));
        }
    }

    public int triangleCount() {
        return mesh.triangleCount();
    }

    /** The map has no frame yet. */
    public GameMap build(String name) throws MapException {
        return GameMap.of(name, mesh.build()).withSurfaces(surfaces.build());
    }
}
