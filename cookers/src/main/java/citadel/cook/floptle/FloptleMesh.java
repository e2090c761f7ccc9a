package citadel.cook.floptle;

import citadel.cook.geometry.Triangulator;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.solid.Box;
import citadel.cook.solid.FaceCut;
import citadel.cook.solid.Solid;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/**
 * Triangles in their own space.
 *
 * @param surfaces the name for each group of faces; empty for no surface
 */
record FloptleMesh(Solid solid, List<String> surfaces, Vector3d centre, Vector3d size) {
    /** A shape with one surface. */
    static FloptleMesh of(Solid solid, String surface) {
        return of(solid.regrouped(side -> 0).triangulated(FaceCut.EARS), List.of(surface));
    }

    private static FloptleMesh of(Solid triangles, List<String> surfaces) {
        Box box = Box.nothing();
        for (int face = 0; face < triangles.faceCount(); face++) {
            Arrays.stream(triangles.points(face)).forEach(box::add);
        }
        return triangles.faceCount() == 0
                ? new FloptleMesh(Solid.EMPTY, surfaces, new Vector3d(), new Vector3d())
                : new FloptleMesh(
                        triangles,
                        surfaces,
                        new Vector3d(box.min()).add(box.max()).div(2),
                        box.size());
    }

    /** Reads a mesh record. Its {@code spec} is an aid to editing that may be stale, and is not read. */
    static FloptleMesh ofMesh(Value mesh, String label, LeftOut leftOut) throws MapException {
        List<String> slots = mesh.get("slots").texts();
        List<Value> vertices = mesh.get("verts").required().items();
        // Only the vertices that faces use, so that placing a shape costs no more than its triangles.
        int[] numbers = new int[vertices.size()];
        Arrays.fill(numbers, -1);
        Solid.Builder solid = new Solid.Builder();
        for (Value face : mesh.get("faces").required().items()) {
            int[] loop = loop(face, vertices.size());
            if (loop.length < 3) {
                leftOut.add(() -> label, FloptleFormat.BAD_FACE);
                continue;
            }
            for (int i = 0; i < loop.length; i++) {
                if (numbers[loop[i]] < 0) {
                    double[] point = vertices.get(loop[i]).numbers(3);
                    numbers[loop[i]] = solid.vertex((float) point[0], (float) point[1], (float) point[2]);
                }
                loop[i] = numbers[loop[i]];
            }
            Value slot = face.get("slot");
            solid.face(slot.isPresent() && Ron.id(slot) < slots.size() ? (int) Ron.id(slot) : 0, loop);
        }
        return of(solid.build().triangulated(FaceCut.SHORTER_DIAGONAL), slots.isEmpty() ? List.of("") : slots);
    }

    /** Empty if an index is bad. */
    private static int[] loop(Value face, int vertexCount) throws MapException {
        List<Value> corners = face.get("verts").required().items();
        if (corners.size() > Triangulator.MAX_CORNERS) {
            throw face.error("has more than the limit of " + Triangulator.MAX_CORNERS + " corners; split it");
        }
        int[] loop = new int[corners.size()];
        for (int i = 0; i < loop.length; i++) {
            long index = Ron.id(corners.get(i));
            if (index >= vertexCount) {
                return new int[0];
            }
            loop[i] = (int) index;
        }
        return loop;
    }

    /** Floptle moves a model so that the centre of its bounding box is the origin. */
    static FloptleMesh ofModel(GameMap model) {
        TriangleMesh mesh = model.collision();
        return of(
                Solid.of(mesh, mesh.bounds().center(), model.surfaces()::idOf),
                Stream.concat(Stream.of(""), model.surfaces().names().stream()).toList());
    }
}
