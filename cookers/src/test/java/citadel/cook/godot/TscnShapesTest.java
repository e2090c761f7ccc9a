package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TscnShapesTest extends GodotProject {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BoxShape3D           | margin = 0.1                  | 0.5 | 0.5 | 0.5 | 1
            BoxShape3D           | size = Vector3(2, 4, 6)       | 1   | 2   | 3   | 48
            BoxShape3D           | extents = Vector3(1, 2, 3)    | 1   | 2   | 3   | 48
            SphereShape3D        | margin = 0.1                  | 0.5 | 0.5 | 0.5 | 0.5236
            SphereShape3D        | radius = 2.0                  | 2   | 2   | 2   | 33.51
            CylinderShape3D      | margin = 0.1                  | 0.5 | 1   | 0.5 | 1.5708
            CylinderShape3D      | height = 1.0 radius = 3.0     | 3   | 0.5 | 3   | 28.274
            CapsuleShape3D       | margin = 0.1                  | 0.5 | 1   | 0.5 | 1.309
            CapsuleShape3D       | radius = 2.0                  | 2   | 2   | 2   | 33.51
            CapsuleShape3D       | radius = 2.0 height = 2.0     | 1   | 1   | 1   | 4.1888
            CapsuleShape3D       | radius = 1.0 height = 6.0     | 1   | 3   | 1   | 16.755
            ConvexPolygonShape3D | points = PackedVector3Array(0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 2, 0, 0, -2, 0, 0, 0, 3, 0, 0, -3) | 1 | 2 | 3 | 8
            """)
    void solidsHaveGodotsSizesAndFaceOutwards(
            String type, String properties, double x, double y, double z, double volume) throws Exception {
        TriangleMesh mesh = mesh(shape(type, properties));
        assertBounds(mesh, -x, -y, -z, x, y, z);
        assertThat(volume(mesh)).isBetween(0.98 * volume, 1.0001 * volume);
    }

    @Test
    void noFaceOfASphereIsOnePercentInsideIt() throws Exception {
        TriangleMesh mesh = mesh(shape("SphereShape3D", "radius = 10"));
        for (int i = 0; i < mesh.triangleCount(); i++) {
            Vec3 normal = normal(mesh, i);
            assertThat(normal.dot(mesh.corner(i, 0)) / normal.length()).isBetween(9.9, 10.0);
        }
    }

    @Test
    void aMirroredShearedBoxStillFacesOutwards() throws Exception {
        TriangleMesh mesh = mesh(CUBE + "transform = Transform3D(-2, 1, 0, 0, 3, 0, 0, 0, 4, 10, 0, 0)");
        assertBounds(mesh, 8.5, -1.5, -2, 11.5, 1.5, 2);
        assertThat(volume(mesh)).isCloseTo(24, within(1e-4));
    }

    @Test
    void concaveFacesAreWeldedAndTurnedFromClockwise() throws Exception {
        TriangleMesh mesh = mesh(shape("ConcavePolygonShape3D", """
                data = PackedVector3Array(0, 0, 0, 1, 0, 0, 0, 0, 1,  1.0002, 0, 0, 1, 0, 1, 0, 0, 1,
                    5, 0, 0, 6, 0, 0, 7, 0, 0,  9, 0, 0, 9.0001, 0, 0, 9, 0, 9)"""));
        assertThat(mesh.vertexCount()).isEqualTo(4);
        assertThat(IntStream.range(0, mesh.triangleCount())
                        .mapToObj(i -> normal(mesh, i).y()))
                .containsExactly(1.0, 1.0);
    }

    @Test
    void aHeightMapIsCentredWithRowsAlongXAndHolesAtNan() throws Exception {
        TriangleMesh mesh =
                mesh(shape("HeightMapShape3D", "map_width = 3\nmap_data = PackedFloat32Array(nan, 1, 2, 3, 4, 5)"));
        assertBounds(mesh, -1, 1, -0.5, 1, 5, 0.5);
        assertThat(IntStream.range(0, mesh.triangleCount())
                        .mapToObj(i -> normal(mesh, i).y()))
                .containsExactly(1.0, 1.0, 1.0);
        assertThat(IntStream.range(0, 3).mapToObj(corner -> mesh.corner(0, corner)))
                .containsExactlyInAnyOrder(new Vec3(0, 1, -0.5), new Vec3(-1, 3, 0.5), new Vec3(0, 4, 0.5));
        assertBounds(mesh(shape("HeightMapShape3D", "")), -0.5, 0, -0.5, 0.5, 0, 0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2 | depth = 4.0  | 4
            0, 2, 1, 2, 1, 1, 2, 1, 2, 0, 0, 0 | margin = 0.1 | 1
            """)
    void aConcavePolygonOfEitherWindingIsDrawnOutAlongZ(String corners, String property, double depth)
            throws Exception {
        TriangleMesh mesh = mesh("""
                [node name='Body' type='StaticBody3D']
                [node name='L' type='CollisionPolygon3D' parent='.']
                polygon = PackedVector2Array(%s)
                """.formatted(corners) + property);
        assertBounds(mesh, 0, 0, -depth / 2, 2, 2, depth / 2);
        assertThat(volume(mesh)).isCloseTo(3 * depth, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BoxShape3D            | size = Vector3(1, -1, 1)                | line 3: "size" is negative
            BoxShape3D            | size = Vector3(1, inf, 1)               | line 3: "size"[1] is Infinity, but must be a finite number
            BoxShape3D            | size = Vector3(1, 5, 1, 1)              | line 3: "size" has 4 numbers, not 3
            BoxShape3D            | size = Vector3(1, 1f, 1)                | line 3: "size" holds "1f" where a number
            SphereShape3D         | radius = -1.0                           | line 3: "radius" is negative
            SphereShape3D         | radius = nan                            | line 3: "radius" is NaN, but must be a finite number
            ConcavePolygonShape3D | data = PackedVector3Array(0, 0, 0)      | not a multiple of 9
            HeightMapShape3D      | map_data = PackedFloat32Array(0, 0)     | has 2 heights, but map_width and map_depth ask for 4
            HeightMapShape3D      | map_width = 99999 map_depth = 1e30      | limit of 10 million triangles
            HeightMapShape3D      | map_data = PackedFloat32Array(0, 0, 0, -inf) | use nan for a hole
            WorldBoundaryShape3D  | plane = Plane(0, 0, 0, 1)               | line 3: "plane" has no normal
            SeparationRayShape3D  | margin = 0.1                            | left out 1 (no shape, or one with no area)
            FutureShape3D         | margin = 0.1                            | docs/formats/godot-plugin.md
            ConvexPolygonShape3D  | margin = 0.1                            | nothing to export
            """)
    void aBadShapeIsRefusedAtItsLine(String type, String properties, String message) {
        assertThat(error(shape(type, properties))).contains(message);
    }

    @Test
    void aSingularOrEndlessTransformNamesTheNode() {
        assertThat(error(CUBE + "scale = Vector3(1, 0, 1)")).contains("node \"Body/Shape\": its transform is singular");
        assertThat(error(CUBE + "transform = Transform3D(3e38, 0, 0, 0, 1, 0, 0, 0, 1, 3e38, 0, 0)"))
                .contains("node \"Body/Shape\": a vertex is not at a finite position");
    }

    private static String shape(String type, String properties) {
        return CUBE.replace("BoxShape3D' id='cube']", type + "' id='cube']\n" + properties);
    }
}
