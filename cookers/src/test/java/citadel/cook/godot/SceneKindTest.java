package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whether a scene is read as 2D or 3D, and which of its worlds. */
class SceneKindTest extends Godot2D {
    private static final String HUD = "[node name='Hud' type='CanvasLayer' parent='.']\n";

    @Test
    void theNameOfA2dLayerIsNotLookedForAmongThe3dOnes() throws Exception {
        write("project.godot", "config_version=5\n[layer_names]\n2d_physics/layer_1='Walls'");
        String scene = SQUARE + "[node name='Level' type='Node']\n[node name='Sky' type='Camera3D' parent='.']\n";
        Cooked cooked = cook(scene + body("Wall", ".", ""), new CookOptions(null, null, List.of("walls")));
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(cooked.lines()).isEmpty();
    }

    @Test
    void a3dViewportIsPartOfTheLevelUnlessItHasAWorldOfItsOwn() throws Exception {
        String scene = CUBE + """
                [node name='Floor' type='CSGBox3D' parent='.']
                use_collision = true
                [node name='Preview' type='SubViewport' parent='.']
                own_world_3d = %s
                [node name='Item' type='CSGBox3D' parent='Preview']
                use_collision = true
                size = Vector3(8, 8, 8)
                """;
        assertBounds(mesh(scene.formatted(false)), -4, -4, -4, 4, 4, 4);
        Cooked cooked = cook(scene.formatted(true));
        assertBounds(cooked.map().collision(), -0.5, -0.5, -0.5, 0.5, 0.5, 0.5);
        assertThat(cooked.warnings()).singleElement().asString().contains("another viewport", "\"Preview\"");
    }

    @Test
    void a3dLevelWithA2dHudIs3d() throws Exception {
        Cooked cooked = cook(tileSet("0:0/0 = 0", "") + CUBE + HUD + layer("Minimap", 0, 0, 0, 0, 0, 0));
        assertThat(cooked.map().grid()).isNull();
        assertThat(cooked.lines()).isEmpty();
        assertThatThrownBy(() -> cook(CUBE, CookOptions.NONE.withSelectors(List.of("wall"), List.of())))
                .hasMessageContaining("for 2D scenes");
    }

    @Test
    void withBothKindsOfCollisionTheRootDecidesAndAWarningNamesTheOther() throws Exception {
        String both = SQUARE + CUBE + HUD + body("Wall", "Hud", "");
        assertThat(map(both).grid()).isNull();
        assertThat(cook(both).warnings())
                .singleElement()
                .asString()
                .contains("read as 3D", "2D collision in it is left out");
        String flat = both.replace("'Level' type='Node3D'", "'Level' type='Node2D'");
        assertBox(map(flat), -10, -10, 10, 10);
        assertThat(cook(flat).warnings())
                .singleElement()
                .asString()
                .contains("read as 2D", "3D collision in it is left out");
    }

    @Test
    void theOnlyKindThatHasCollisionIsReadWhateverTheRoot() throws Exception {
        Cooked flat =
                cook(SQUARE + CUBE + "metadata/citadel_export_collision = false\n" + HUD + body("Wall", "Hud", ""));
        assertBox(flat.map(), -10, -10, 10, 10);
        assertThat(flat.warnings()).isEmpty();
        assertThat(map(CUBE.replace("type='Node3D'", "type='Node2D'")).grid()).isNull();
    }

    @Test
    void aModelThatCannotBeReadDoesNotRefuseA2dLevel() throws Exception {
        Cooked cooked = cook("[ext_resource type='PackedScene' path='res://dice.blend' id='1']\n" + SQUARE + ROOT
                + body("Wall", ".", "") + """
                [node name='View' type='SubViewport' parent='.']
                [node name='Dice' parent='View' instance=ExtResource('1')]
                [node name='Camera' type='Camera3D' parent='View']
                """);
        assertBox(cooked.map(), -10, -10, 10, 10);
        assertThat(cooked.warnings()).singleElement().asString().contains("any 3D collision");
    }

    @Test
    void theAdviceForAnEmptySceneFitsItsKind() {
        assertThat(error(ROOT)).contains("StaticBody2D").doesNotContain("3D");
        assertThat(error("[node name='Menu' type='Control']\n")).contains("StaticBody2D");
        assertThat(error(
                        "[node name='Level' type='Node3D']\n" + HUD + "[node name='Life' type='Label' parent='Hud']\n"))
                .contains("StaticBody3D")
                .doesNotContain("2D");
    }

    @Test
    void theViewportWithTheMostCollisionIsRead() throws Exception {
        Cooked cooked = cook(SQUARE + ROOT + body("Frame", ".", "position = Vector2(500, 0)")
                + "[node name='Spot' type='Marker2D' parent='.']\n[node name='View' type='SubViewport' parent='.']\n"
                + body("A", "View", "") + body("B", "View", "position = Vector2(50, 0)"));
        assertBox(cooked.map(), -10, -10, 60, 10);
        assertThat(cooked.map().markers()).isEmpty();
        assertThat(cooked.warnings()).singleElement().asString().contains("another viewport", "\"Level\"");
    }

    @Test
    void theManualsExampleIsAWallAPillarAndASpawn() throws Exception {
        String page = Files.readString(Corpus.page("godot-2d.md"));
        int start = page.indexOf("```tscn\n") + "```tscn\n".length();
        Cooked cooked = cook(write("yard.tscn", page.substring(start, page.indexOf("```", start))));
        assertBox(cooked.map(), 0, 0, 60, 50);
        assertThat(isSolid(cooked.map(), 31, 15)).isTrue();
        assertThat(isSolid(cooked.map(), 33, 15)).isFalse();
        assertThat(cooked.map().markers().get(0).position()).isEqualTo(new Vec3(8, 0, 40));
        assertThat(cooked.lines()).isEmpty();
    }
}
