package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes, transforms and metadata of static 2D bodies. */
class Bodies2DTest extends Godot2D {
    private static final String LEVEL = SQUARE + ROOT + body("Wall", ".", "");

    private GameMap shape(String type, String properties, String body) throws Exception {
        return map("[sub_resource type='" + type + "' id='square']\n" + properties.replace(';', '\n') + "\n" + ROOT
                + body("Body", ".", body));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RectangleShape2D      | ''                                              | 10  | 10  | 400
            RectangleShape2D      | size = Vector2(40, 6)                           | 20  | 3   | 240
            RectangleShape2D      | extents = Vector2(40, 6)                        | 40  | 6   | 960
            CircleShape2D         | radius = 100.0                                  | 100 | 100 | 31416
            CapsuleShape2D        | radius = 50.0; height = 300.0                   | 50  | 150 | 27854
            CapsuleShape2D        | radius = 50.0                                   | 50  | 50  | 7854
            CapsuleShape2D        | radius = 90.0; height = 100.0                   | 50  | 50  | 7854
            ConvexPolygonShape2D  | points = PackedVector2Array(-4, 0, 4, 0, 0, 2, 0, -2) | 4 | 2 | 16
            SegmentShape2D        | a = Vector2(0, -10)                             | 0.5 | 10.5 | 21
            ConcavePolygonShape2D | segments = PackedVector2Array(-9, -5, 9, -5, -9, 5, 9, 5) | 9.5 | 5.5 | 38
            """)
    void aShapeHasItsSizeAndArea(String type, String properties, double halfWidth, double halfHeight, double area)
            throws Exception {
        GameMap map = shape(type, properties, "");
        assertBox(map, -halfWidth, -halfHeight, halfWidth, halfHeight);
        assertThat(Plan.capArea(map.collision())).isCloseTo(area, within(area / 100));
        assertThat(Plan.volume(map.collision())).isCloseTo(16 * area, within(16 * area / 100));
    }

    @Test
    void aStaticBodyThatAMovingBodyCarriesIsLeftOut() throws Exception {
        String lift = SQUARE + ROOT + body("Wall", ".", "") + "[node name='Lift' type='AnimatableBody2D' parent='.']\n";
        String aside = "position = Vector2(100, 0)\n";
        Cooked cooked = cook(lift + body("Rail", "Lift", aside));
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(cooked.lines()).containsExactly("left out 1 (part of a moving body): \"Lift/Rail/Shape\"");
        for (String stays : List.of("top_level = true", "metadata/citadel_export_collision = true")) {
            assertBox(map(lift + body("Rail", "Lift", aside + stays)), -10, -10, 110, 10);
        }
    }

    @Test
    void aScaledCircleIsAsSmoothAsALargeOne() throws Exception {
        GameMap map = shape("CircleShape2D", "radius = 1.0", "scale = Vector2(200, 100)");
        assertThat(Plan.capArea(map.collision())).isCloseTo(Math.PI * 200 * 100, within(150.0));
    }

    @Test
    void aPolygonIsFilledOrOnlyItsClosedOutline() throws Exception {
        String polygon = ROOT + """
                [node name='Body' type='StaticBody2D' parent='.']
                [node name='Shape' type='CollisionPolygon2D' parent='Body']
                polygon = PackedVector2Array(0, 0, 40, 0, 40, 10, 10, 10, 10, 40, 0, 40)
                """;
        assertThat(Plan.capArea(mesh(polygon))).isEqualTo(700);
        GameMap outline = map(polygon + "build_mode = 1\n");
        assertThat(isSolid(outline, 5, 20)).isFalse();
        assertThat(isSolid(outline, 0, 20)).isTrue();
        assertThat(cook(polygon.replace("40, 0, 40, 10", "40, 10, 40, 0")).warnings())
                .singleElement()
                .asString()
                .contains("crosses or touches itself", "Body/Shape");
    }

    @Test
    void aWorldBoundaryFillsTheGroundBehindIt() throws Exception {
        // Turned a quarter clockwise, its normal points right, and its line is at x = 100 + 2 * 30.
        GameMap map = shape(
                "WorldBoundaryShape2D",
                "distance = 30.0",
                "position = Vector2(100, 50)\nrotation = 1.5707964\nscale = Vector2(2, 2)");
        assertGround(map, 0, 0, 1152, 648);
        assertBox(map, -16, -16, 160, 664);
    }

    @Test
    void aSkewedWorldBoundaryFollowsItsLine() throws Exception {
        // The skew turns the Y axis by 45 degrees, so the line runs from (300, 300) down to the left.
        GameMap map = shape(
                "WorldBoundaryShape2D", "normal = Vector2(1, 0)", "position = Vector2(300, 300)\nskew = 0.7853982");
        assertThat(isSolid(map, 98, 500)).isTrue();
        assertThat(isSolid(map, 102, 500)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Node2D        | position = Vector2(5, 7)                               | 1095 | -3  | 1115 | 17
            Node2D        | rotation = 1.5707964                                   | 990  | 90  | 1010 | 110
            Node2D        | scale = Vector2(-2, 3)                                 | 780  | -30 | 820  | 30
            Node2D        | skew = 0.5235988; scale = Vector2(1, 2)                | 1080 | -17.3205 | 1120 | 17.3205
            Node2D        | transform = Transform2D(0, 1, -1, 0, 5, 0)             | 995  | 90  | 1015 | 110
            Node2D        | top_level = true                                       | 90   | -10 | 110  | 10
            Node          | ''                                                     | 90   | -10 | 110  | 10
            CanvasLayer   | offset = Vector2(50, 50)                               | 90   | -10 | 110  | 10
            Control       | ''                                                     | 1090 | -10 | 1110 | 10
            ColorRect     | offset_left = 5.0; offset_top = 7.0; anchor_left = 0.5 | 1095 | -3  | 1115 | 17
            Control       | scale = Vector2(2, 2); pivot_offset = Vector2(100, 0)  | 1080 | -20 | 1120 | 20
            Control       | top_level = true; anchor_left = 0.5; anchor_top = 1.0  | 666  | 638 | 686  | 658
            SubViewport   | ''                                                     | 90   | -10 | 110  | 10
            Parallax2D    | ''                                                     | 1090 | -10 | 1110 | 10
            """)
    void aParentPlacesABody(String type, String properties, double left, double top, double right, double bottom)
            throws Exception {
        GameMap map = map(SQUARE + ROOT + "position = Vector2(1000, 0)\n[node name='Parent' type='" + type
                + "' parent='.']\n" + properties.replace(';', '\n') + "\n"
                + body("Body", "Parent", "position = Vector2(100, 0)"));
        assertBox(map, left, top, right, bottom);
    }

    @Test
    void anchorsAreFractionsOfTheProjectsWindowAndOfTheParent() throws Exception {
        write("project.godot", "config_version=5\n[display]\nwindow/size/viewport_width=400\n");
        String scene = SQUARE + """
                [node name='Screen' type='Control']
                anchor_right = 0.5
                [node name='Middle' type='Control' parent='.']
                anchor_left = 0.5
                """ + body("Body", "Middle", "");
        assertBox(map(scene), 90, -10, 110, 10);
        assertThat(cook(scene).warnings()).isEmpty();
        assertThat(cook(scene.replace("'Screen' type='Control'", "'Screen' type='VBoxContainer'"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("container");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Area2D           | ''                                         | part of an area
            CharacterBody2D  | ''                                         | part of a moving body
            AnimatableBody2D | ''                                         | part of a moving body
            RigidBody2D      | ''                                         | part of a moving body
            Node2D           | ''                                         | not a direct child of a body
            StaticBody2D     | metadata/citadel_export_collision = false  | citadel_export_collision is false
            StaticBody2D     | process_mode = 4                           | process
            StaticBody2D     | collision_layer = 0                        | layer
            StaticBody2D     | scale = Vector2(1e-05, 1)                  | scaled to nothing
            """)
    void whatDoesNotBlockIsLeftOutWithANote(String type, String properties, String reason) throws Exception {
        Cooked cooked = cook(LEVEL
                + body("Other", ".", "position = Vector2(50, 0)\n" + properties).replace("StaticBody2D", type));
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(cooked.lines()).singleElement().asString().contains(reason, "Other/Shape");
    }

    @Test
    void disabledShapesAndParallaxLayersAreLeftOut() throws Exception {
        Cooked cooked = cook(LEVEL + body("Door", ".", "position = Vector2(50, 0)") + "disabled = true\n"
                + "[node name='Far' type='Parallax2D' parent='.']\nscroll_scale = Vector2(0.5, 1)\n"
                + body("Hill", "Far", "position = Vector2(90, 0)"));
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(String.join("\n", cooked.lines())).contains("(disabled): \"Door/Shape\"", "parallax", "Far/Hill");
    }

    @Test
    void aOneWayShapeIsSolidWithAWarning() throws Exception {
        Cooked cooked = cook(LEVEL + "one_way_collision = true\n");
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(cooked.warnings()).containsExactly("one-way collision blocks from both sides: \"Wall/Shape\"");
    }

    @Test
    void collisionLayersAreChosenByNumberOrName() throws Exception {
        write("project.godot", "config_version=5\n[layer_names]\n2d_physics/layer_3='Water'\n");
        String scene = LEVEL + body("Pond", ".", "position = Vector2(50, 0)\ncollision_layer = 4");
        assertBox(map(scene), -10, -10, 60, 10);
        assertThat(cook(scene).warnings()).singleElement().asString().contains("all are solid: 1, 3 \"Water\"");
        assertBox(cook(scene, new CookOptions(null, null, List.of("1"))).map(), -10, -10, 10, 10);
        Cooked water = cook(scene, new CookOptions(null, null, List.of("water")));
        assertBox(water.map(), 40, -10, 60, 10);
        assertThat(water.warnings()).isEmpty();
        assertThatThrownBy(() -> cook(scene, new CookOptions(null, null, List.of("lava"))))
                .hasMessageContaining("no 2D collision layer is named \"lava\"");
    }

    @Test
    void instancesTakeTheirOverridesAndAMissingOneIsRefused() throws Exception {
        write("rock.tscn", HEADER + LEVEL);
        String scene = "[ext_resource type='PackedScene' path='res://rock.tscn' id='1']\n" + ROOT + """
                [node name='Rock' parent='.' instance=ExtResource('1')]
                position = Vector2(-100, -50)
                [node name='Wall' parent='Rock']
                scale = Vector2(2, 1)
                """;
        assertBox(map(scene), -120, -60, -80, -40);
        assertThat(error(scene.replace("rock.tscn", "gone.tscn"))).contains("node \"Rock\"", "gone.tscn", "missing");
    }

    @Test
    void metadataGivesScaleHeightSurfaceAndMarkers() throws Exception {
        GameMap map = map(SQUARE + ROOT + "metadata/citadel_units_per_pixel = 0.125\nmetadata/citadel_height = 40\n"
                + body("Wall", ".", "metadata/citadel_surface = 'Stone'") + """
                [node name='Start' type='Marker2D' parent='Wall']
                position = Vector2(80, -16)
                rotation = 1.5707964
                metadata/citadel_type = 'spawn'
                metadata/team = 'red'
                """);
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.grid()).isEqualTo(new Grid(2, 2));
        assertBounds(map.collision(), -1.25, 0, -1.25, 1.25, 5, 1.25);
        assertThat(map.surfaces().nameOf(0)).isEqualTo("Stone");
        Marker start = map.markers().get(0);
        assertThat(start.type()).isEqualTo("spawn");
        assertThat(start.position()).isEqualTo(new Vec3(10, 0, -2));
        assertThat(start.properties()).isEqualTo(Map.of("team", "red"));
        // Down the screen is +Z, which is a quarter turn the negative way round Y from +X.
        assertThat(start.rotation().y() / start.rotation().w()).isCloseTo(-1, within(1e-5f));
    }

    @Test
    void anAreaWithASurfacePaintsTheGround() throws Exception {
        GameMap map = map(LEVEL
                + body("Swamp", ".", "position = Vector2(50, 0)\nmetadata/citadel_surface = 'Mud'")
                        .replace("StaticBody2D", "Area2D"));
        assertBox(map, -10, -10, 10, 10);
        assertBounds(map.patches().mesh(), 40, 0, -10, 60, 0, 10);
        assertThat(map.patches().surfaces().nameOf(0)).isEqualTo("Mud");
    }

    @Test
    void theGroundLeavesRoomRoundBodiesAndCoversTheWindowIfThereIsNoCamera() throws Exception {
        assertGround(map(LEVEL), -42, -42, 1152, 648);
        String camera = "[node name='Camera' type='Camera2D' parent='.']\n";
        assertGround(map(LEVEL + camera), -42, -42, 42, 42);
        String player = "[node name='Player' type='CharacterBody2D' parent='.']\nposition = Vector2(-200, 0)\n";
        assertGround(map(LEVEL + camera + player), -248, -42, 42, 42);
        String given = "metadata/citadel_ground = Rect2(-50, -60, 100, 200)\n";
        assertGround(map(SQUARE + ROOT + given + body("Wall", ".", "")), -50, -60, 50, 140);
    }

    @Test
    void badValuesAreRefusedWithTheirNode() {
        assertThat(error(SQUARE + "size = Vector2(-1, 5)\n" + ROOT + body("Wall", ".", "")))
                .contains("node \"Wall/Shape\"", "negative size");
        assertThat(error(SQUARE + ROOT + body("Wall", ".", "position = Vector2(1e+09, 0)")))
                .contains("node \"Wall/Shape\"", "pixels from the origin");
        assertThat(error(SQUARE + ROOT + body("Wall", ".", "metadata/citadel_height = -1")))
                .contains("node \"Wall\"", "citadel_height");
        assertThat(error(LEVEL.replace("RectangleShape2D", "BoxShape3D")))
                .contains("\"BoxShape3D\", which is not read");
    }
}
