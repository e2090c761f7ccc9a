package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.TriangleMesh;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hints, names and places of the nodes of a glTF model. Expected names follow Godot's GLTFDocument. */
class TscnModelsTest extends ModelProject {
    @ParameterizedTest
    @CsvSource({
        "Rock,             Mesh,         0",
        "Rock-col,         Mesh,         2",
        "Rock.col,         Mesh,         2",
        "Rock_COLONLY.001, Mesh,         2",
        "Rock$colonly big, Mesh,         2",
        "Rock-convcol,     Mesh,         4",
        "Rock-convcolonly, Mesh,         4",
        "-colonly,         Mesh,         0",
        "Rock,             Mesh-col,     2",
        "Rock,             Col,          2",
        "Rock,             Mesh-convcol, 4",
        "Rock,             Mesh-colonly, 0",
        "Rock-rigid,       Mesh-col,     0",
        "Rock-noimp,       Mesh-col,     0",
        "Rock-navmesh,     Mesh-col,     0",
        "Rock-occ,         Mesh-col,     0",
        "Rock-vehicle,     Mesh-col,     0",
        "Rock-wheel,       Mesh-col,     0",
        "UCX_Rock,         Mesh,         0",
        "Protocol,         Mesh,         0"
    })
    void hintsChooseTheCollision(String node, String mesh, int triangles) throws Exception {
        model(mesh, "'nodes':[{'name':'" + node + "','mesh':0}]");
        assertThat(mesh(LINK + CUBE + INSTANCE).triangleCount()).isEqualTo(12 + triangles);
    }

    @ParameterizedTest
    @CsvSource({
        "Top-noimp,   '',                                 0",
        "Top-occonly, '',                                 0",
        "Top-navmesh, '',                                 2",
        "Top-noimp,   nodes/use_node_type_suffixes=false, 0",
        "Top,         nodes/use_name_suffixes=false,      0"
    })
    void someHintsRemoveTheChildrenToo(String top, String options, int triangles) throws Exception {
        model("Mesh", "'nodes':[{'name':'" + top + "','mesh':0,'children':[1]},{'name':'A-col','mesh':0}]");
        settings(options);
        assertThat(mesh(LINK + CUBE + INSTANCE).triangleCount()).isEqualTo(12 + triangles);
    }

    @Test
    void aHintedMeshIsSolidInEveryLaterNode() throws Exception {
        model("Mesh", """
                'nodes':[{'name':'Before','mesh':0,'translation':[-9,0,0]},{'name':'A-col','mesh':0},
                {'name':'After','mesh':0,'translation':[9,0,0]}]""");
        assertBounds(mesh(ALONE), 0, 0, 0, 10, 1, 1);
    }

    @Test
    void aHintOnAnEmptyGivesAWarning() throws Exception {
        settings("");
        model("Mesh", "'nodes':[{'name':'Wall-colonly'}]");
        assertThat(cook(LINK + CUBE + INSTANCE).warnings())
                .singleElement()
                .asString()
                .contains("Wall-colonly", "no mesh");
    }

    @Test
    void theHierarchyTheInstanceAndTheImportScaleAllPlaceIt() throws Exception {
        model("Mesh", "'nodes':[{'name':'Up','translation':[0,1,0],'children':[1]},{'name':'A-convcolonly','mesh':0}]");
        assertBounds(mesh(ALONE + moved(10, 0, 0)), 10, 1, 0, 11, 2, 1);
        assertBounds(mesh(ALONE + "[node name='A' parent='Model/Up']\n" + moved(0, 0, 5)), 0, 1, 5, 1, 2, 6);
        settings("nodes/root_scale=2.0");
        TriangleMesh baked = mesh(ALONE + moved(10, 0, 0));
        assertBounds(baked, 10, 2, 0, 12, 4, 2);
        assertThat(volume(baked)).isCloseTo(8.0 / 6, within(1e-6));
        settings("nodes/root_scale=2.0\nnodes/apply_root_scale=false\nnodes/root_type='Spatial'");
        assertBounds(mesh(ALONE), 0, 2, 0, 2, 4, 2);
        assertBounds(mesh(ALONE + moved(10, 0, 0)), 10, 1, 0, 11, 2, 1);
    }

    @Test
    void aModelWithNoImportFileHasTheProjectsDefaults() throws Exception {
        model("Mesh", "'nodes':[{'name':'A-col','mesh':0}]");
        write("project.godot", "config_version=5\n[importer_defaults]\nscene={\n'nodes/root_scale': 3.0\n}\n");
        assertBounds(mesh(ALONE), 0, 0, 0, 3, 3, 3);
    }

    @Test
    void metadataMakesAModelsMeshesSolid() throws Exception {
        model("Mesh", "'nodes':[{'name':'A','mesh':0,'translation':[1,0,0]}]");
        settings("nodes/root_scale=2.0");
        String solid = "metadata/citadel_export_collision = true\n";
        assertBounds(mesh(ALONE + solid), 2, 0, 0, 4, 2, 2);
        assertThat(error(ALONE + "[node name='Gone' parent='Model']\n" + solid)).contains("not known");
    }

    @Test
    void theRootTypeMayBeABody() throws Exception {
        model("Mesh", "'nodes':[{'name':'A','mesh':0}]");
        settings("nodes/root_type='StaticBody3D'");
        assertThat(mesh(LINK + """
                        [sub_resource type='BoxShape3D' id='cube']
                        [node name='Level' instance=ExtResource('1')]
                        [node name='Shape' type='CollisionShape3D' parent='.']
                        shape = SubResource('cube')
                        """).triangleCount()).isEqualTo(12);
    }

    /** The nodes stand at x = 1, 2 and 3. */
    @ParameterizedTest
    @CsvSource({
        "4.6, 0, Scene, platform,   B,       platform2,   1",
        "4.6, 0, Slab,  Slab,       B,       Slab2,       1",
        "4.6, 0, Slab,  platform,   B,       platform,    1",
        "4.6, 1, Slab,  Slab,       B,       Slab,        1",
        "4.6, 0, Scene, '',         '',      Node2,       1",
        "4.6, 0, Scene, '',         '',      Node32,      2",
        "4.6, 2, Scene, '',         '',      Node2,       2",
        "4.6, 2, Scene, Twin,       Twin,    Twin,        1",
        "4.6, 2, Scene, Twin,       Twin,    Twin2,       2",
        "4.6, 2, Scene, Last2,      Last,    Last3,       3",
        "4.6, 2, Scene, Skeleton3D, B,       Skeleton3D2, 1",
        "4.6, 2, Scene, A.001,      A:001,   A_0012,      2",
        "4.0, 0, Scene, A.001,      B,       A001,        1",
        "4.6, 2, Scene, Car-wheel,  B,       Car/Car,     1"
    })
    void partsHaveGodotsNames(String godot, int naming, String scene, String first, String second, String path, int x)
            throws Exception {
        savedBy(godot);
        settings("gltf/naming_version=" + naming);
        model("Mesh", """
                'scenes':[{'name':'%s','nodes':[2,1,0]}],'nodes':[{'name':'%s','translation':[1,0,0]},
                {'name':'%s','translation':[2,0,0]},{'name':'Last','translation':[3,0,0]}]""".formatted(scene, first, second));
        assertPartAt(path, x, 0, 0);
    }

    @Test
    void aHintStaysInANameThatWouldBeTaken() throws Exception {
        model("Mesh", "'nodes':[{'name':'Wall'},{'name':'Wall-col','mesh':0}]");
        assertBounds(mesh(ALONE + "[node name='Wall-col' parent='Model']\n" + moved(5, 0, 0)), 5, 0, 0, 6, 1, 1);
        assertThat(error(ALONE + "[node name='Gone' parent='Model']\n" + moved(1, 0, 0)))
                .contains("which part");
    }

    @Test
    void withASingleRootTheFirstNodeIsTheInstance() throws Exception {
        model("Mesh", """
                'extensionsUsed':['GODOT_single_root'],
                'nodes':[{'name':'Room','children':[1]},{'name':'Floor-col','mesh':0}]""");
        assertBounds(mesh(ALONE + "[node name='Floor' parent='Model']\n" + moved(50, 0, 0)), 50, 0, 0, 51, 1, 1);
    }

    @Test
    void bonesAreNoNodes() throws Exception {
        model("Mesh", """
                'skins':[{'joints':[1,2]}],'nodes':[{'name':'Rig','translation':[1,0,0],'children':[1,4]},
                {'name':'Arm','translation':[0,2,0],'children':[2]},{'name':'Hand.L','translation':[0,0,3],'children':[3]},
                {'name':'Sword','mesh':0,'translation':[4,0,0]},{'name':'Skin','mesh':0,'skin':0,'translation':[9,9,9]}]""");
        settings("gltf/naming_version=1");
        assertPartAt("Rig/Skeleton3D/Skin", 1, 0, 0);
        assertPartAt("Rig/Skeleton3D/Sword", 5, 2, 3);
        assertPartAt("Rig/Skeleton3D/Sword/Sword", 5, 2, 3);
        settings("gltf/naming_version=2");
        assertPartAt("Rig/Skeleton3D/Hand_L", 1, 2, 3);
        assertPartAt("Rig/Skeleton3D/Hand_L/Sword", 5, 2, 3);
        assertThat(error(withCubeUnder("Rig/Arm"))).contains("its place is unknown");
    }

    @Test
    void theImportFileGivesTheUid() throws Exception {
        model("Mesh-col", "'nodes':[{'mesh':0}]");
        write("platform.glb.import", "[remap]\n\nimporter='scene'\nuid='uid://b4platform'\n\n[params]\n");
        assertThat(mesh(ALONE.replace("res://platform.glb", "uid://b4platform")).triangleCount())
                .isEqualTo(2);
    }

    @Test
    void aModelThatIsNestedTooDeeplyIsRefused() throws Exception {
        StringBuilder nodes = new StringBuilder("'nodes':[");
        for (int i = 1; i <= 5000; i++) {
            nodes.append("{'children':[").append(i).append("]},");
        }
        model("Mesh", nodes + "{}]");
        assertThat(error(ALONE)).contains("res://platform.glb", "256 levels");
    }
}
