package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.mesh.MeshResources;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mesh resources as triangles. */
class GodotMeshesTest extends GodotProject {
    /** The corners (0, 1, 0), (2, 1, 0), (0, 1, -0.5) and (2, 1, -0.5), with N where a normal may follow each. */
    private static final String FLOATS = "0,0,0,0, 0,0,128,63, 0,0,0,0, N 0,0,0,64, 0,0,128,63, 0,0,0,0, N"
            + " 0,0,0,0, 0,0,128,63, 0,0,0,191, N 0,0,0,64, 0,0,128,63, 0,0,0,191, N";

    private static final String NORMAL = "9,9,9,9,";
    private static final String INDICES = "PackedByteArray(0,0, 2,0, 1,0, 1,0, 2,0, 3,0), 'index_count': 6";

    /** The first four rows are the volumes and the bounds that Godot 3.2.3 gave. The others are worked out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SphereMesh   | radius = 2~height = 3~radial_segments = 5~rings = 4                      | 17.2048  | -1.80902 -1.5 -1.53884 1.80902 1.5 1.90211
            SphereMesh   | radius = 2~height = 3~radial_segments = 5~rings = 4~is_hemisphere = true | 17.2048  | -1.80902 0 -1.53884 1.80902 3 1.90211
            CylinderMesh | top_radius = 0~bottom_radius = 2~height = 3~radial_segments = 5          | 9.5104   | -1.90211 -1.5 -1.61803 1.90211 1.5 2
            PrismMesh    | size = Vector3(2, 3, 4)~left_to_right = 1.5                              | 12       | -1 -1.5 -2 2 1.5 2
            BoxMesh      | size = Vector3(2, 3, 4)~subdivide_width = 9                              | 24       | -1 -1.5 -2 1 1.5 2
            CubeMesh     | flip_faces = true                                                        | -1       | -0.5 -0.5 -0.5 0.5 0.5 0.5
            CylinderMesh | radial_segments = 3                                                      | 1        | -0.5 -1 -0.5 0.5 1 0.5
            CylinderMesh | radial_segments = 4~cap_top = false                                      | 0.8333   | -0.5 -1 -0.5 0.5 1 0.5
            CapsuleMesh  | radius = 1~height = 4~radial_segments = 5~rings = 0                      | 6.3404   | -0.95106 -2 -1 0.95106 2 0.80902
            CapsuleMesh  | radius = 2~radial_segments = 4~rings = 0                                 | 10.6667  | -2 -2 -2 2 2 2
            TorusMesh    | inner_radius = 3~outer_radius = 1~rings = 4~ring_segments = 4            | 16       | -3 -1 -3 3 1 3
            PlaneMesh    | center_offset = Vector3(0, 3, 0)                                         | 4        | -1 3 -1 1 3 1
            PlaneMesh    | size = Vector2(2, 4)~orientation = 0~center_offset = Vector3(3, 0, 0)    | 8        | 3 -2 -1 3 2 1
            QuadMesh     | center_offset = Vector3(0, 0, 3)                                         | 1        | -0.5 -0.5 3 0.5 0.5 3
            """)
    void aPrimitiveHasGodotsCorners(String type, String properties, double volume, String bounds) throws Exception {
        TriangleMesh mesh = resource(type, properties.replace('~', '\n'));
        assertThat(volume(mesh)).isCloseTo(volume, within(1e-3));
        assertBounds(
                mesh,
                Arrays.stream(bounds.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // Godot 4.0, with a normal after each position.
                "_surfaces = [{'format': 4099, 'primitive': 3, 'vertex_data': MIXED, 'index_data': INDICES, COUNT}]",
                // Godot 4.2, with the normals at the end and wide indices, after a surface of lines.
                "_surfaces = [{'primitive': 1}, {'format': 34359742467, 'primitive': 3, 'vertex_data': APART, COUNT,"
                        + " 'index_data': PackedByteArray(0,0,0,0, 2,0,0,0, 1,0,0,0, 1,0,0,0, 2,0,0,0, 3,0,0,0),"
                        + " 'index_count': 6}]",
                // Compressed, as a strip with no indices.
                "_surfaces = [{'format': 34896609281, 'primitive': 4, 'aabb': AABB(0, 1, -0.5, 2, 0, 0.5), COUNT,"
                        + " 'vertex_data': PackedByteArray(0,0, 0,0, 255,255, 9,9, 0,0, 0,0, 0,0, 9,9,"
                        + " 255,255, 0,0, 255,255, 9,9, 255,255, 0,0, 0,0, 9,9)}]",
                // Godot 3, with floats and with half floats.
                "surfaces/0 = {'format': 259, 'primitive': 4, 'array_data': MIXED, 'array_index_data': INDICES, COUNT}",
                "surfaces/0 = {'format': 769, 'primitive': 4, 'array_index_data': INDICES, COUNT, 'array_data':"
                        + " PoolByteArray(0,0, 0,60, 0,0, 0,60, 0,64, 0,60, 0,0, 0,60,"
                        + " 0,0, 0,60, 0,184, 0,60, 0,64, 0,60, 0,184, 0,60)}",
                // Godot 2, as Blender's exporter of .escn files still writes.
                "surfaces/0 = {'primitive': 4, 'arrays': [Vector3Array(0,1,0, 2,1,0, 0,1,-0.5, 2,1,-0.5),"
                        + " null, null, null, null, null, null, null, IntArray(0, 2, 1, 1, 2, 3)]}"
            })
    void everyLayoutOfAnArrayMeshGivesTheSameFloor(String surfaces) throws Exception {
        TriangleMesh mesh = arrayMesh(surfaces);
        assertBounds(mesh, 0, 1, -0.5, 2, 1, 0);
        assertThat(mesh.triangleCount()).isEqualTo(2);
        assertThat(normal(mesh, 0).distanceTo(new Vec3(0, 1, 0))).isZero();
        assertThat(normal(mesh, 1).distanceTo(new Vec3(0, 1, 0))).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'format': 1, 'vertex_count': 9                                                   | is too short for 9 vertices
            'format': 1, 'vertex_count': 2, 'index_data': INDICES                            | uses vertex 2, but has only 2
            'format': 1, COUNT, 'index_data': PackedByteArray(0), 'index_count': 3           | does not hold 3 indices
            'format': 68719476737, COUNT                                                     | a newer layout
            """)
    void aBadSurfaceIsRefused(String members, String message) {
        assertThatThrownBy(() -> arrayMesh("_surfaces = [{'primitive': 3, 'vertex_data': MIXED, " + members + "}]"))
                .hasMessageStartingWith("line 3: \"_surfaces\"[0]")
                .hasMessageContaining(message);
    }

    @Test
    void whatOnlyGodotCanMakeOrIsTooLargeIsRefused() {
        assertThatThrownBy(() -> resource("TextMesh", "")).hasMessageContaining("\"TextMesh\", which is not read");
        assertThatThrownBy(() -> resource("SphereMesh", "rings = 2000\nradial_segments = 2000"))
                .hasMessageContaining("limit of 1 million faces");
    }

    @Test
    void anObjIsCutIntoFansAndScaledByItsImportSettings() throws Exception {
        // The second corner of the face points inwards, so a fan covers 2.5 and the face itself 1.5.
        write("rock.obj", "v 0 0 0\nv 0.5 0 1\nv 0 0 2\nv 2 0 1\nf 1 2 3 4\n");
        write("rock.obj.import", "[params]\nscale_mesh=Vector3(2, 1, 1)\noffset_mesh=Vector3(0, 3, 0)");
        TriangleMesh mesh = read("[ext_resource path='res://rock.obj' id='1']\n[resource]\nmesh = ExtResource('1')");
        assertBounds(mesh, 0, 3, 0, 4, 3, 2);
        assertThat(Math.abs(normal(mesh, 0).y()) + Math.abs(normal(mesh, 1).y()))
                .isEqualTo(2 * 2 * 2.5);
    }

    private TriangleMesh arrayMesh(String surfaces) throws IOException, MapException {
        return resource(
                "ArrayMesh",
                surfaces.replace("MIXED", "PackedByteArray(" + FLOATS.replace("N", NORMAL) + ")")
                        .replace("APART", "PackedByteArray(" + FLOATS.replace("N", "") + NORMAL.repeat(4) + ")")
                        .replace("INDICES", INDICES)
                        .replace("COUNT", "'vertex_count': 4"));
    }

    private TriangleMesh resource(String type, String properties) throws IOException, MapException {
        return read(
                "[sub_resource type='%s' id='1']\n%s\n[resource]\nmesh = SubResource('1')".formatted(type, properties));
    }

    private TriangleMesh read(String sections) throws IOException, MapException {
        ProjectLoader project =
                new ProjectLoader(write("holder.tres", "[gd_resource type='Resource' format=3]\n" + sections));
        return new MeshResources(project).of(project.level().section("resource").value("mesh"));
    }
}
