package citadel.cook.godot;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;

/** Tessellates a HeightMapShape3D: rows along X, one unit apart, centred on the origin in X and Z. */
final class HeightMaps {
    private HeightMaps() {}

    static TriangleMesh tessellate(FileSection shape) throws MapException {
        int width = samples(shape, "map_width");
        int depth = samples(shape, "map_depth");
        if (2L * (width - 1) * (depth - 1) > TriangleMesh.MAX_TRIANGLES) {
            throw shape.error("a height map of " + width + " by " + depth
                    + " is more than the limit of 10 million triangles; use fewer heights");
        }
        if (width == 1 || depth == 1) {
            return TriangleMesh.EMPTY;
        }
        float[] heights = heights(shape, width * depth);
        MeshBuilder mesh = new MeshBuilder();
        for (int row = 0; row < depth; row++) {
            for (int column = 0; column < width; column++) {
                float height = heights[row * width + column];
                int corner = mesh.vertex(
                        column - (width - 1) / 2.0, Float.isNaN(height) ? 0 : height, row - (depth - 1) / 2.0);
                if (row > 0 && column > 0) {
                    // Godot's diagonal joins the corner at +X, -Z to that at -X, +Z.
                    addUnlessHole(mesh, heights, corner - width - 1, corner - 1, corner - width);
                    addUnlessHole(mesh, heights, corner - width, corner - 1, corner);
                }
            }
        }
        return mesh.build();
    }

    private static void addUnlessHole(MeshBuilder mesh, float[] heights, int a, int b, int c) throws MapException {
        if (!Float.isNaN(heights[a]) && !Float.isNaN(heights[b]) && !Float.isNaN(heights[c])) {
            mesh.triangle(a, b, c);
        }
    }

    private static float[] heights(FileSection shape, int count) throws MapException {
        Value data = shape.get("map_data");
        if (data == null) {
            return new float[count];
        }
        // A build of Godot with double precision writes the wider type.
        float[] heights = Variants.numbers(
                data, data.tag().equals("PackedFloat64Array") ? "PackedFloat64Array" : "PackedFloat32Array");
        if (heights.length != count) {
            throw data.error("has " + heights.length + " heights, but map_width and map_depth ask for " + count
                    + "; correct them");
        }
        for (float height : heights) {
            if (Float.isInfinite(height)) {
                throw data.error("holds an infinite height; use nan for a hole");
            }
        }
        return heights;
    }

    private static int samples(FileSection shape, String key) throws MapException {
        Value value = shape.get(key);
        if (value != null && value.number() < 1) {
            throw value.error("is below 1; correct it");
        }
        return value == null ? 2 : (int) value.number();
    }
}
