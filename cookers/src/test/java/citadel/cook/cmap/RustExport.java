package citadel.cook.cmap;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes a file as the Rust Citadel's exporters do: two sections and no frame. It shares no code with our codec. */
final class RustExport {
    private final List<float[]> vertices = new ArrayList<>();
    private final List<Integer> indices = new ArrayList<>();

    RustExport vertex(double x, double y, double z) {
        vertices.add(new float[] {(float) x, (float) y, (float) z});
        return this;
    }

    RustExport triangle(int first, int a, int b, int c) {
        indices.addAll(List.of(first + a, first + b, first + c));
        return this;
    }

    /** The Tiled cooker's box. */
    RustExport box(double x, double z, double width, double depth, double height) {
        int first = rings(height, x, z, x + width, z, x + width, z + depth, x, z + depth);
        for (int digits : new int[] {21, 32, 456, 467, 15, 54, 126, 165, 237, 276, 304, 347}) {
            triangle(first, digits / 100, digits / 10 % 10, digits % 10);
        }
        return this;
    }

    /** The Tiled cooker's polygon, from x, z pairs. */
    RustExport polygon(double height, double... points) {
        int first = rings(height, points);
        int n = points.length / 2;
        for (int i = 1; i <= n - 2; i++) {
            triangle(first, 0, i + 1, i).triangle(first, n, n + i, n + i + 1);
        }
        for (int i = 0; i < n; i++) {
            int j = (i + 1) % n;
            triangle(first, i, j, n + j).triangle(first, i, n + j, n + i);
        }
        return this;
    }

    private int rings(double height, double... points) {
        int first = vertices.size();
        for (double y : new double[] {0, height}) {
            for (int i = 0; i < points.length; i += 2) {
                vertex(points[i], y, points[i + 1]);
            }
        }
        return first;
    }

    byte[] bytes(String name) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(file);
        out.writeBytes("CMAP");
        out.writeInt(1);
        out.writeInt(1);
        out.writeInt(2 + name.length() + 24);
        out.writeUTF(name);
        for (int i = 0; i < 6; i++) {
            int axis = i % 3;
            var values = vertices.stream().mapToDouble(vertex -> vertex[axis]);
            out.writeFloat((float) (i < 3 ? values.min() : values.max()).orElse(0));
        }
        out.writeInt(2);
        out.writeInt(8 + 12 * vertices.size() + 4 * indices.size());
        out.writeInt(vertices.size());
        for (float[] vertex : vertices) {
            for (float coordinate : vertex) {
                out.writeFloat(coordinate);
            }
        }
        out.writeInt(indices.size() / 3);
        for (int index : indices) {
            out.writeInt(index);
        }
        return file.toByteArray();
    }
}
