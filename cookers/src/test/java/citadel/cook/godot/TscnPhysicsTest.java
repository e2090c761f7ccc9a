package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which bodies the game collides with, and where its physics engine puts their shapes. */
class TscnPhysicsTest extends GodotProject {
    private static final String PLANE = """
            [sub_resource type='WorldBoundaryShape3D' id='plane']
            %s
            [sub_resource type='PlaneMesh' id='lawn']
            size = Vector2(100, 60)
            [node name='Level' type='StaticBody3D']
            [node name='Ground' type='CollisionShape3D' parent='.']
            shape = SubResource('plane')
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Node3D      | process_mode = 4 | visible = true                           | its process_mode is Disabled
            Node        | process_mode = 4 | process_mode = 0                         | its process_mode is Disabled
            Node3D      | process_mode = 3 | process_mode = 4                         | its process_mode is Disabled
            Node3D      | process_mode = 4 | process_mode = 2                         |
            Node3D      | process_mode = 4 | disable_mode = 1                         |
            Node3D      | process_mode = 4 | disable_mode = 2                         |
            Node3D      | process_mode = 4 | metadata/citadel_export_collision = true |
            Node3D      | visible = false  | collision_layer = 0                      | in no collision layer
            Node3D      | visible = false  | collision_layer = 2147483649 collision_mask = 0 |
            RigidBody3D | visible = true   | visible = true                           | part of a moving body
            RigidBody3D | visible = true   | top_level = true                         |
            Area3D      | visible = true   | visible = true                           |
            """)
    void aStaticBodyIsSolidIfTheGameCollidesWithItWhereItStands(
            String parentType, String parentProperties, String properties, String reason) throws Exception {
        Cooked cooked = cook(CUBE + """
                [node name='Old' type='%s' parent='.']
                %s
                [node name='Group' type='Node3D' parent='Old']
                [node name='Wall' type='StaticBody3D' parent='Old/Group']
                %s
                [node name='Shape' type='CollisionShape3D' parent='Old/Group/Wall']
                shape = SubResource('cube')
                """.formatted(parentType, parentProperties, properties));
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(reason == null ? 24 : 12);
        assertThat(String.join("", cooked.lines()))
                .isEqualTo(reason == null ? "" : "left out 1 (" + reason + "): \"Old/Group/Wall/Shape\"");
    }

    @ParameterizedTest
    @CsvSource({"Node3D, 24", "Area3D, 24", "AnimatableBody3D, 12"})
    void csgHasABodyOfItsOwnWhichNoProcessModeRemoves(String parentType, int triangles) throws Exception {
        TriangleMesh mesh = mesh(CUBE + "[node name='Off' type='" + parentType + "' parent='.']\nprocess_mode = 4\n"
                + "[node name='Block' type='CSGBox3D' parent='Off']\nuse_collision = true");
        assertThat(mesh.triangleCount()).isEqualTo(triangles);
    }

    /** Each shape is 1 m wide, and 1 m or 2 m high. The sizes are worked out from Jolt's rules. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cylinder | 5, 1, 1  | visible = true                        | 1 | 3 | 2 | 3 | true
            Cylinder | 3, 7, 3  | visible = true                        | 1 | 3 | 14 | 3 | false
            Cylinder | 1, 1, 1  | scale = Vector3(1, 2, 3)              | 2 | 2 | 4 | 2 | true
            Cylinder | 5, 1, 1  | scale = Vector3(1, 1, 5)              | 1 | 9 | 2 | 9 | true
            Cylinder | 5, 1, 3  | rotation_degrees = Vector3(0, 0, 90)  | 1 | 10 | 2 | 2 | true
            Cylinder | 7, 1, 1  | visible = true                        | 2 | 3 | 6 | 3 | true
            Cylinder | -5, 1, 1 | visible = true                        | 1 | 3 | 2 | 3 | true
            Sphere   | 1, 7, 1  | visible = true                        | 1 | 3 | 3 | 3 | true
            Capsule  | 1, 1, 1  | scale = Vector3(1, 4, 1)              | 1 | 2 | 4 | 2 | true
            Box      | 1, 2, 6  | rotation_degrees = Vector3(0, 90, 0)  | 2 | 1 | 2 | 6 | false
            Box      | 1, 2, 6  | rotation_degrees = Vector3(0, 45, 0)  | 1 | 4.24264 | 3 | 4.24264 | true
            Box      | 1, 1, 1  | basis = Basis(2, 5, 0, 0, 3, 0, 0, 0, 4) | 1 | 2 | 3 | 4 | true
            """)
    void joltTakesTheMeanOfAScaleThatItCannotApply(
            String shape, String scale, String properties, int count, double x, double y, double z, boolean warns)
            throws Exception {
        write("project.godot", "config_version=5\n\n[physics]\n\n3d/physics_engine='Jolt Physics'\n");
        Cooked cooked = cook(scaled(shape, scale, properties, count));
        assertBounds(cooked.map().collision(), -x / 2, -y / 2, -z / 2, x / 2, y / 2, z / 2);
        assertThat(volume(cooked.map().collision())).isPositive();
        assertThat(cooked.warnings()).hasSize(warns ? 1 : 0).allMatch(line -> line.contains("the map follows Jolt"));
    }

    @Test
    void wallsOnDifferentCollisionLayersAreAllSolidUntilSomeAreChosen() throws Exception {
        write(
                "project.godot",
                "config_version=5\n[layer_names]\n3d_physics/layer_1='World'\n3d_physics/layer_3='Camera'");
        Path level = write("level.tscn", HEADER + CUBE + """
                [node name='Blocker' type='CSGBox3D' parent='.']
                use_collision = true
                collision_layer = 4
                """);
        assertThat(cook(level).map().collision().triangleCount()).isEqualTo(24);
        assertThat(cook(level).warnings()).singleElement().asString().contains("1 \"World\", 3 \"Camera\"");
        Cooked chosen = Cooker.cook(level, new CookOptions(null, null, List.of("world")));
        assertThat(chosen.map().collision().triangleCount()).isEqualTo(12);
        assertThat(chosen.lines()).containsExactly("left out 1 (on no collision layer that is solid): \"Blocker\"");
    }

    @Test
    void aProjectThatSelectsNoEngineHasGodotPhysics() throws Exception {
        Cooked cooked = cook(scaled("Cylinder", "5, 1, 1", "", 1));
        assertBounds(cooked.map().collision(), -2.5, -1, -0.5, 2.5, 1, 0.5);
        assertThat(cooked.warnings()).singleElement().asString().contains("does not select Jolt Physics");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            margin = 0.1              | Node3D         | visible = true                | -25, 0, -25, 25, 0, 25    | false
            plane = Plane(0, 2, 0, 6) | Node3D         | position = Vector3(40, 0, 0)  | -25, 3, -25, 65, 3, 25    | false
            plane = Plane(1, 0, 0, 4) | Node3D         | position = Vector3(0, 9, 0)   | 4, -25, -25, 4, 34, 25    | false
            margin = 0.1              | MeshInstance3D | mesh = SubResource('lawn')    | -75, 0, -55, 75, 0, 55    | false
            margin = 0.1              | CSGBox3D       | size = Vector3(20, 1, 2)      | -35, 0, -26, 35, 0, 26    | false
            margin = 0.1              | Marker3D       | position = Vector3(0, 0, 900) | -25, 0, -25, 25, 0, 925   | false
            margin = 0.1              | Camera3D       | position = Vector3(0, 0, 900) | -25, 0, -25, 25, 0, 225   | true
            """)
    void anEndlessPlaneSpansTheLevel(String plane, String type, String properties, String bounds, boolean warns)
            throws Exception {
        Cooked cooked =
                cook(PLANE.formatted(plane) + "[node name='Thing' type='" + type + "' parent='.']\n" + properties);
        assertBounds(cooked.map().collision(), numbers(bounds));
        assertThat(cooked.lines().get(0)).contains("WorldBoundaryShape3D is endless", "\"Ground\"");
        assertThat(cooked.warnings()).hasSize(warns ? 1 : 0);
    }

    @Test
    void aSlopingPlaneKeepsItsSlopeUnderAnUnevenScale() throws Exception {
        TriangleMesh mesh = mesh(PLANE.formatted("plane = Plane(0.6, 0.8, 0, 4)") + "scale = Vector3(2, 1, 1)");
        for (int i = 0; i < mesh.vertexCount(); i++) {
            assertThat(mesh.vertex(i).dot(new Vec3(0.3, 0.8, 0))).isCloseTo(4, within(1e-4));
        }
        assertThat(normal(mesh, 0).y()).isPositive();
    }

    private static String scaled(String shape, String scale, String properties, int count) {
        return "[sub_resource type='" + shape + "Shape3D' id='s']\n[node name='Pillar' type='StaticBody3D']\n"
                + "scale = Vector3(" + scale + ")\n"
                + ("[node name='Shape' type='CollisionShape3D' parent='.']\nshape = SubResource('s')\n" + properties
                                + "\n")
                        .repeat(count);
    }
}
