package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.map.Marker;
import citadel.map.Surfaces;
import citadel.map.Vec3;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of node adds to a map, and where. */
class TscnNodesTest extends GodotProject {
    /** The parent stands at (10, 0, 0), and its child holds a marker at (1, 2, 3). */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Node3D            | visible = false                                               | 11 | 2  | 3
            Node3D            | transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 5, 0)  | 13 | 7  | -1
            Node3D            | position = Vector3(0, 5, 0) top_level = true                  | 1  | 7  | 3
            Node3D            | scale = Vector3(-1, 2, 1) rotation_degrees = Vector3(0, 90, 0) | 13 | 4  | 1
            Node3D            | rotation = Vector3(1.5707964, 1.5707964, 0)                   | 12 | -3 | -1
            Node3D            | rotation_order = 0 rotation_degrees = Vector3(90, 90, 0)      | 13 | 1  | 2
            Node3D            | quaternion = Quaternion(0, 1, 0, 0)                           | 9  | 2  | -3
            Node              | process_mode = 1                                              | 1  | 2  | 3
            Node2D            | position = Vector2(4, 4)                                      | 1  | 2  | 3
            NavigationAgent3D | radius = 1.0                                                  | 1  | 2  | 3
            Decal             | visible = false                                               | 11 | 2  | 3
            AddOnNode         | transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)   | 12 | 2  | 3
            """)
    void transformsComposeAsInGodot(String type, String properties, double x, double y, double z) throws Exception {
        Cooked cooked = cook(CUBE + """
                [node name='A' type='Node3D' parent='.']
                %s[node name='B' type='%s' parent='A']
                %s
                [node name='M' type='Marker3D' parent='A/B']
                %s""".formatted(moved(10, 0, 0), type, properties, moved(1, 2, 3)));
        assertThat(cooked.map().markers().get(0).position().distanceTo(new Vec3(x, y, z)))
                .isLessThan(1e-5);
    }

    @Test
    void aMarkerHasItsRotationTypeAndPlainMetadata() throws Exception {
        Marker marker = cook(CUBE + """
                [node name='Tür \\'1\\' \\u00e9\\U01F600\\\\' type='Marker3D' parent='.' groups=['a]']]
                transform = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 0, 0, 0)
                gizmo_extents = 1.0
                metadata/citadel_type = &'door'
                metadata/_edit_lock_ = true
                metadata/citadel_surface = 'Mud'
                metadata/count = 3
                metadata/open = false
                metadata/tint = Color(1, 0, 0, 1)
                'metadata/größe' = 'one
                [node]\\t; two'
                """).map().markers().get(0);
        assertThat(marker.name()).isEqualTo("Tür \"1\" é\uD83D\uDE00\\");
        assertThat(marker.type()).isEqualTo("door");
        assertThat(marker.properties()).isEqualTo(Map.of("count", 3.0, "open", false, "größe", "one\n[node]\t; two"));
        assertThat(marker.rotation().y())
                .isCloseTo(0.7071f, within(1e-4f))
                .isEqualTo(marker.rotation().w());
    }

    @Test
    void textThatAMapCannotHoldNamesItsMarker() {
        assertThat(error(
                        CUBE + "[node name='M' type='Marker3D' parent='.']\nmetadata/a = '" + "é".repeat(40_000) + "'"))
                .contains("node \"M\": past the limit of 65,535 bytes");
    }

    @Test
    void aMissingScriptAndAMarkerWithNoPlaceAreListed() throws Exception {
        Cooked cooked = cook("[ext_resource type='Script' path='res://gone.gd' id='1']\n" + CUBE + """
                script = ExtResource('1')
                [node name='Player' type='CharacterBody3D' parent='.']
                [node name='Muzzle' type='Marker3D' parent='Player/Skeleton3D']
                [node name='Fist' type='CollisionShape3D' parent='Player/Skeleton3D']
                """);
        assertThat(cooked.lines())
                .containsExactly(
                        "left out 1 (whatever a missing script would make): \"Body/Shape\"",
                        "left out 1 (a marker under a node that was not found): \"Player/Skeleton3D/Muzzle\"",
                        "left out 1 (part of a moving body): \"Player/Skeleton3D/Fist\"");
    }

    @Test
    void whatIsLeftOutIsListedWithItsReason() throws Exception {
        Cooked cooked = cook(CUBE
                + body("Zone", "Area3D", ".", "")
                + body("Lift", "AnimatableBody3D", ".", "")
                + body("Crate", "RigidBody3D", ".", "")
                + body("Group", "Node3D", "Body", "")
                + body("Off", "StaticBody3D", ".", "") + "disabled = true\n"
                + body("Bare", "StaticBody3D", ".", "") + "shape = null\n"
                + body("Decor", "StaticBody3D", ".", "metadata/citadel_export_collision = false")
                + body("Kept", "StaticBody3D", "Decor", "metadata/citadel_export_collision = true")
                + "[node name='Grid' type='GridMap' parent='Decor']\nmesh_library = ExtResource('1')\n");
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(24);
        assertThat(cooked.lines())
                .containsExactly(
                        "left out 1 (not a direct child of a body): \"Body/Group/S\"",
                        "left out 1 (part of an area): \"Zone/S\"",
                        "left out 2 (part of a moving body): \"Lift/S\", \"Crate/S\"",
                        "left out 1 (disabled): \"Off/S\"",
                        "left out 1 (no shape, or one with no area): \"Bare/S\"",
                        "left out 2 (citadel_export_collision is false): \"Decor/S\", \"Decor/Grid\"");
    }

    @Test
    void exportTakesInNoMovingBodyAndLeavesOutNoMarker() throws Exception {
        String export = "metadata/citadel_export_collision = ";
        Cooked cooked = cook(CUBE
                + body("Group", "StaticBody3D", ".", export + "true")
                + body("Crate", "RigidBody3D", "Group", "")
                + body("Door", "AnimatableBody3D", "Group", export + "true")
                + "[node name='Debug' type='Marker3D' parent='.']\n" + export + "false");
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(2 * 12);
        assertThat(cooked.map().markers()).containsExactly(Marker.point("Debug", "", Vec3.ZERO));
        assertThat(cooked.lines())
                .containsExactly("left out 2 (part of a moving body): \"Group/Crate/S\", \"Group/Door/S\"");
    }

    @Test
    void aTerrainProviderIsKnownThroughItsBaseClasses() throws Exception {
        write("a/empty.gd", "");
        write("a/ground.gd", "@tool\nclass_name Ground extends Node3D\nfunc citadel_cmap_terrain():\n\treturn {}\n");
        write("b/dunes.gd", "# extends Node\nextends Ground\n");
        write("b/loop.gd", "extends 'loop.gd'\n");
        write("b/plain.gd", "extends Node\n");
        String scene = "[sub_resource type='GDScript' id='1']\nscript/source = 'extends \\'res://b/%s.gd\\''\n" + CUBE
                + "script = SubResource('1')";
        assertThat(error(scene.formatted("dunes"))).contains("it is a terrain");
        assertThat(error(scene.formatted("loop"))).contains("extends itself");
        assertThat(cook(scene.formatted("plain")).lines()).isEmpty();
    }

    @Test
    void theNearestSurfaceWinsOverThePhysicsMaterial() throws Exception {
        write("Ice.tres", "[gd_resource type='PhysicsMaterial' format=3]\n[resource]\nfriction = 0.0\n");
        String rubber = "physics_material_override = SubResource('named')\n";
        Surfaces surfaces = cook("""
                        [ext_resource type='PhysicsMaterial' path='res://Ice.tres' id='ice']
                        [sub_resource type='PhysicsMaterial' id='named']
                        resource_name = 'Rubber'
                        """ + CUBE
                        + body("A", "StaticBody3D", ".", rubber)
                        + body("B", "StaticBody3D", ".", "physics_material_override = ExtResource('ice')")
                        + body("C", "StaticBody3D", ".", "metadata/citadel_surface = 'Mud'")
                        + body("D", "StaticBody3D", "C", rubber)
                        + body("E", "StaticBody3D", "C", "") + "metadata/citadel_surface = 'Tar'")
                .map()
                .surfaces();
        assertThat(IntStream.range(0, 6).mapToObj(box -> surfaces.nameOf(12 * box)))
                .containsExactly(null, "Rubber", "Ice", "Mud", "Mud", "Tar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type='Node3D'         | metadata/citadel_cmap_terrain = {}      | terrain
            type='Node3D'         | script = ExtResource('provider')        | terrain
            type='Terrain3D'      | visible = true                          | terrain
            instance=ExtResource('binary')  | visible = true                | "res://rock.3ds": its format is not read
            instance=ExtResource('missing') | visible = true                | "res://gone.tscn", which is missing
            """)
    void whatIsSolidButUnreadPointsToThePlugInUnlessExcluded(String fields, String property, String cause)
            throws Exception {
        write("rock.3ds", "MM");
        write("hills.gd", "extends Node3D\nfunc citadel_cmap_terrain():\n\treturn {}\n");
        String scene = """
                [ext_resource type='PackedScene' path='res://rock.3ds' id='binary']
                [ext_resource type='PackedScene' path='res://gone.tscn' id='missing']
                [ext_resource type='Script' path='res://hills.gd' id='provider']
                """ + CUBE + "[node name='Thing' parent='.' " + fields + "]\n" + property + "\n";
        assertThat(error(scene)).contains("line 10: node \"Thing\"", cause, "docs/formats/godot-plugin.md");
        assertThat(cook(scene + "metadata/citadel_export_collision = false")
                        .map()
                        .collision()
                        .triangleCount())
                .isEqualTo(12);
    }

    @Test
    void aScriptThatNamesTheProviderOnlyInACommentIsNoTerrain() throws Exception {
        write("crate.gd", "extends Node3D\n\t# unlike hills.gd, this has no citadel_cmap_terrain()\n");
        String scene =
                "[ext_resource type='Script' path='res://crate.gd' id='s']\n" + CUBE + "script = ExtResource('s')";
        assertThat(mesh(scene).triangleCount()).isEqualTo(12);
    }

    @Test
    void metadataThatCannotBeAPropertyIsListed() throws Exception {
        assertThat(cook(CUBE + "[node name='Post' type='Marker3D' parent='.']\nmetadata/range = inf")
                        .lines())
                .singleElement()
                .asString()
                .contains("a finite number", "Post");
    }

    @Test
    void meshesAndCsgAreOnlyForShowUnlessMetadataAsksForThem() throws Exception {
        String scene = "[sub_resource type='BoxMesh' id='mesh']\n" + CUBE + """
                [node name='Look' type='MeshInstance3D' parent='Body']
                mesh = SubResource('mesh')
                [node name='Rock' type='StaticBody3D' parent='.']
                [node name='Look' type='MeshInstance3D' parent='Rock']
                mesh = SubResource('mesh')
                scale = Vector3(2, 1, 1)
                [node name='Arch' type='CSGBox3D' parent='.']
                size = Vector3(4, 1, 1)
                [node name='Grass' type='MultiMeshInstance3D' parent='.']
                """;
        assertThat(volume(mesh(scene))).isCloseTo(1, within(1e-6));
        assertThat(cook(scene).warnings()).singleElement().asString().contains("a static body with no shape", "Rock");

        Cooked asked =
                cook(scene.replace("type='Node3D']", "type='Node3D']\nmetadata/citadel_export_collision = true"));
        assertThat(volume(asked.map().collision())).isCloseTo(1 + 2 + 4, within(1e-6));
        assertThat(asked.lines()).containsExactly("left out 1 (a MultiMesh, which is not read): \"Grass\"");
    }

    private static String body(String name, String type, String parent, String properties) {
        return """
                [node name='%s' type='%s' parent='%s']
                %s
                [node name='S' type='CollisionShape3D' parent='%s']
                shape = SubResource('cube')
                """.formatted(name, type, parent, properties, parent.equals(".") ? name : parent + "/" + name);
    }
}
