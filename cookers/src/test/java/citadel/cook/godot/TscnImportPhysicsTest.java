package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Physics that the import settings generate, and that a model carries in the OMI extensions. */
class TscnImportPhysicsTest extends ModelProject {
    @BeforeEach
    void writeTheModel() throws IOException {
        model("Mesh", "'nodes':[{'name':'Up','translation':[0,10,0],'children':[1]},{'name':'Floor','mesh':0}]");
    }

    @Test
    void theManualsExampleIsSolid() throws Exception {
        String page = Files.readString(Path.of("../docs/formats/godot.md"));
        int start = page.indexOf("```ini\n") + 7;
        model("Mesh", "'nodes':[{'name':'Floor','mesh':0}]");
        write("platform.glb.import", "[remap]\n" + page.substring(start, page.indexOf("```", start)));
        assertThat(mesh(ALONE).triangleCount()).isEqualTo(2);
    }

    /** The root scale is 2, so each measure is doubled. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            3 | 'primitive/radius': 9                                                        | 0 | 2 | 2 | 2
            3 | 'primitive/size': Vector3(1, 2, 3), 'primitive/position': Vector3(4, 0, 0)   | 8 | 1 | 2 | 3
            3 | 'primitive/size': Vector3(1, 2, 3), 'primitive/rotation': Vector3(90, 90, 0) | 0 | 2 | 3 | 1
            4 | 'primitive/radius': 3.0                                                      | 0 | 6 | 6 | 6
            5 | 'primitive/height': 5.0                                                      | 0 | 2 | 5 | 2
            6 | 'primitive/height': 5.0, 'primitive/radius': 0.5                             | 0 | 1 | 5 | 1
            6 | 'physics/mask': 1                                                            | 0 | 2 | 2 | 2
            """)
    void primitivesHaveTheirOwnMeasures(int type, String options, int at, int x, int y, int z) throws Exception {
        generate("nodes/root_scale=2.0\n", "'physics/shape_type': " + type + ", " + options);
        assertBounds(mesh(ALONE), at - x, 20 - y, -z, at + x, 20 + y, z);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            4.3 | 'physics/mask': 1                                       | 2 | 0
            4.2 | 'physics/mask': 1                                       | 2 | 1
            4.4 | 'physics/shape_type': 0                                 | 2 | 1
            4.4 | 'physics/shape_type': 0, 'decomposition/advanced': true | 4 | 1
            4.4 | 'physics/shape_type': 1                                 | 4 | 0
            4.2 | 'physics/shape_type': 2                                 | 2 | 0
            4.4 | 'physics/shape_type': 7                                 | 2 | 0
            4.2 | 'physics/body_type': 1                                  | 0 | 0
            4.4 | 'physics/body_type': 2                                  | 0 | 0
            4.4 | 'import/skip_import': true                              | 0 | 0
            4.4 | 'generate/occluder': 2                                  | 0 | 0
            4.4 | 'generate/navmesh': 2                                   | 2 | 0
            """)
    void theShapeAndBodyTypesChooseTheCollision(String godot, String options, int triangles, int warnings)
            throws Exception {
        savedBy(godot);
        generate("", options);
        Cooked cooked = cook(LINK + CUBE + INSTANCE);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(12 + triangles);
        assertThat(cooked.warnings()).hasSize(warnings).allMatch(warning -> warning.contains("decomposition"));
    }

    @Test
    void theEditorsOwnDecompositionIsUsedWhereItIsAtHand() throws Exception {
        generate("", "'physics/shape_type': 0");
        cache("platform.glb");
        assertThat(cook(ALONE).warnings()).isEmpty();
        assertThat(volume(mesh(ALONE))).isCloseTo(1, within(1e-6));
        generate("", "'physics/shape_type': 2");
        assertThat(mesh(ALONE).triangleCount()).isEqualTo(2);
    }

    @Test
    void aSceneMayChangeTheGeneratedNodes() throws Exception {
        generate("", "'physics/shape_type': 2");
        String body = "[node name='StaticBody3D' parent='Model/Up/Floor']\n";
        assertBounds(mesh(ALONE + body + moved(5, 0, 0)), 5, 10, 0, 6, 11, 1);
        assertThat(error(ALONE
                        + "[node name='CollisionShape3D' parent='Model/Up/Floor/StaticBody3D']\ndisabled = true\n"))
                .contains("disabled");
    }

    @Test
    void thePhysicsMaterialNamesTheSurface() throws Exception {
        write("ice.tres", "[gd_resource type='PhysicsMaterial' format=3]\n[resource]\nfriction = 0.1\n");
        generate("", "'physics/physics_material_override': Resource('res://ice.tres')");
        assertThat(cook(ALONE).map().surfaces().names()).contains("ice");
    }

    @Test
    void aSkippedNodeTakesItsChildrenWithIt() throws Exception {
        settings("_subresources={'nodes': {'PATH:Up': {'import/skip_import': true}, "
                + "'PATH:Up/Floor': {'generate/physics': true}}}");
        assertThat(mesh(LINK + CUBE + INSTANCE).triangleCount()).isEqualTo(12);
    }

    @Test
    void physicsForANodeThatIsGoneGivesAWarning() throws Exception {
        settings("_subresources={'nodes': {'PATH:Old': {'generate/physics': true}}}");
        assertThat(cook(LINK + CUBE + INSTANCE).warnings())
                .singleElement()
                .asString()
                .contains("\"Old\"", "res://platform.glb");
    }

    @Test
    void settingsWithNoNamingVersionMayUseTheNewerNames() throws Exception {
        model("Mesh", "'nodes':[{'name':'platform','mesh':0}]");
        String physics = "_subresources={'nodes': {'PATH:platform': {'generate/physics': true}}}";
        settings(physics);
        assertThat(mesh(ALONE).triangleCount()).isEqualTo(2);
        assertThat(cook(ALONE).warnings()).singleElement().asString().contains("gltf/naming_version=2");
        settings(physics + "\ngltf/naming_version=0");
        assertThat(error(ALONE)).contains("not in the model");
    }

    /** A box of 2 m at x = 5, as a child of a node with the given physics. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'motion':{'type':'static'}    | collider | Top/Box
            'collider':{}                 | collider | Top/Box
                                          | collider | Top/Box/BoxShape
            'trigger':{}                  | collider | Top/Box/BoxShape
            'motion':{'type':'kinematic'} | collider |
            'motion':{'type':'dynamic'}   | collider |
            'motion':{'type':'static'}    | trigger  |
            'trigger':{}                  | trigger  |
            """)
    void theStaticCollidersOfAModelAreSolid(String top, String role, String path) throws Exception {
        model("Mesh", """
                'extensionsUsed':['OMI_physics_body','OMI_physics_shape'],
                'extensions':{'OMI_physics_shape':{'shapes':[{'type':'box','box':{'size':[2,2,2]}}]}},
                'nodes':[{'name':'Top','children':[1],'extensions':{'OMI_physics_body':{%s}}},
                {'name':'Box','translation':[5,0,0],'extensions':{'OMI_physics_body':{'%s':{'shape':0}}}}]""".formatted(top == null ? "" : top, role));
        if (path == null) {
            assertThat(mesh(LINK + CUBE + INSTANCE).triangleCount()).isEqualTo(12);
            return;
        }
        assertBounds(mesh(ALONE), 4, -1, -1, 6, 1, 1);
        int last = path.lastIndexOf('/');
        String override =
                "[node name='" + path.substring(last + 1) + "' parent='Model/" + path.substring(0, last) + "']\n";
        assertThat(error(ALONE + override + "disabled = true\n")).contains("(disabled)");
    }

    @Test
    void godotCountsTheCapsInACapsulesHeight() throws Exception {
        model("Mesh", """
                'extensions':{'OMI_physics_shape':{'shapes':[{'type':'capsule','capsule':{'height':4}}]}},
                'nodes':[{'extensions':{'OMI_physics_body':{'collider':{'shape':0}}}}]""");
        assertBounds(mesh(ALONE), -0.5, -2, -0.5, 0.5, 2, 0.5);
    }

    @Test
    void theOlderExtensionIsRead() throws Exception {
        model("Mesh", """
                'extensions':{'OMI_collider':{'colliders':[{'type':'hull','mesh':0}]}},
                'nodes':[{'extensions':{'OMI_collider':{'collider':0}}}]""");
        assertThat(volume(mesh(ALONE))).isCloseTo(1.0 / 6, within(1e-6));
    }

    private void generate(String more, String options) throws IOException {
        settings(more + "_subresources={\n'nodes': {\n'PATH:Up/Floor': {\n'generate/physics': true,\n" + options
                + "\n}\n}\n}");
    }
}
