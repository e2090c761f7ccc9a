package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooked;
import citadel.map.TriangleMesh;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TscnGridMapTest extends GodotProject {
    private static final String UNCENTRED = "cell_center_x = false cell_center_y = false cell_center_z = false";

    /** Item 0 is a unit cube, item 7 is one at (1, 2, 3), and item 2 has no shape. */
    @BeforeEach
    void writeTheLibrary() throws Exception {
        write("tiles.tres", """
                [gd_resource type='MeshLibrary' format=3]
                [ext_resource type='Shape3D' path='res://gone.tres' id='gone']
                [sub_resource type='BoxShape3D' id='cube']
                [resource]
                item/0/name = 'Block'
                item/0/mesh_transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 50, 0, 0)
                item/0/shapes = [SubResource('cube'), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
                item/2/name = 'Grass'
                item/2/shapes = []
                item/3/shapes = [ExtResource('gone'), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
                item/7/shapes = [null, Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                    SubResource('cube'), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3)]
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0, 0, 0          | visible = false                                  | 0.5, 0.5, 0.5, 1.5, 1.5, 1.5
            131073, 3, 0     | cell_size = Vector3(1, 4, 10)                    | 1, 9.5, 34.5, 2, 10.5, 35.5
            -65537, 65533, 0 | cell_center_y = false                            | -1.5, -4.5, -5.5, -0.5, -3.5, -4.5
            0, 0, 7          | cell_scale = 2.0                                 | 2, 4, 6, 4, 6, 8
            0, 0, 7, 0, 0, 0 | position = Vector3(10, 0, 0) process_mode = 4    | 10.5, 0.5, 0.5, 11.5, 1.5, 1.5
            """)
    void aCellPlacesItsItemsShapes(String cells, String properties, String bounds) throws Exception {
        assertBounds(mesh(grid(cells, properties)), numbers(bounds));
    }

    /** Where Godot 3.2's own GridMap puts the point (1, 2, 3) of an item, in each orientation. */
    @Test
    void theOrientationsAreGodots() throws Exception {
        double[] points = numbers("""
                1,2,3, -2,1,3, -1,-2,3, 2,-1,3, 1,-3,2, 3,1,2, -1,3,2, -3,-1,2,
                1,-2,-3, 2,1,-3, -1,2,-3, -2,-1,-3, 1,3,-2, -3,1,-2, -1,-3,-2, 3,-1,-2,
                3,2,-1, -2,3,-1, -3,-2,-1, 2,-3,-1, 3,-2,1, 2,3,1, -3,2,1, -2,-3,1""");
        for (int i = 0; i < 24; i++) {
            TriangleMesh mesh = mesh(grid("0, 0, " + (7 + (i << 16)), UNCENTRED));
            double x = points[3 * i];
            double y = points[3 * i + 1];
            double z = points[3 * i + 2];
            assertBounds(mesh, x - 0.5, y - 0.5, z - 0.5, x + 0.5, y + 0.5, z + 0.5);
        }
    }

    @Test
    void cellsWithoutCollisionAreCounted() throws Exception {
        Cooked cooked = cook(grid("0, 0, 0,  1, 0, 2,  2, 0, 2,  3, 0, 9", ""));
        assertThat(cooked.lines())
                .containsExactly(
                        "left out 1 (GridMap cells whose item has no collision shape): \"Grid: 2 of Grass\"",
                        "left out 1 (GridMap cells whose item is not in the library): \"Grid: 1 of item 9\"");
        assertThat(cooked.warnings()).hasSize(1);
        assertThat(error(grid("3, 0, 9", ""))).contains("nothing to export", "not in the library");
    }

    @Test
    void theOrderOfPaintingMakesNoDifferenceAndThePhysicsMaterialIsTheSurface() throws Exception {
        String material = "[sub_resource type='PhysicsMaterial' id='m']\nresource_name = 'Ice'\n";
        String icy = "physics_material = SubResource('m')";
        Cooked cooked = cook(material + grid("0, 0, 0,  20, 0, 7,  1, 0, 0", icy));
        assertThat(cook(material + grid("20, 0, 7,  1, 0, 0,  0, 0, 0", icy)).map())
                .isEqualTo(cooked.map());
        assertThat(cooked.map().surfaces().nameOf(35)).isEqualTo("Ice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0, 0          | visible = true       | not a multiple of 3
            0, 0, 1572864 | visible = true       | the orientation 24
            0, 0, 3       | visible = true       | node "Grid": it uses "res://gone.tres", which is missing
            0, 0, 0       | cell_scale = 0.0     | node "Grid": its transform is singular
            0, 0, 0       | collision_layer = 0  | in no collision layer
            """)
    void aBadGridIsRefused(String cells, String properties, String message) {
        assertThat(error(grid(cells, properties))).contains(message);
    }

    private static String grid(String cells, String properties) {
        return """
                [ext_resource type='MeshLibrary' path='res://tiles.tres' id='tiles']
                [node name='Grid' type='GridMap']
                mesh_library = ExtResource('tiles')
                data = {
                'cells': PackedInt32Array(%s)
                }
                %s
                """.formatted(cells, properties);
    }
}
