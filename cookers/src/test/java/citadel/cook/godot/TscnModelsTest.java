package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.gltf.GltfText;
import citadel.map.TriangleMesh;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Instanced glTF files. Their one mesh is two triangles, whose hull is a tetrahedron. */
class TscnModelsTest extends GodotProject {
    private static final String LINK = "[ext_resource type='PackedScene' path='res://platform.glb' id='1']\n";
    private static final String INSTANCE = "[node name='Model' parent='.' instance=ExtResource('1')]\n";
    private static final String ALONE = LINK + "[node name='Level' type='Node3D']\n" + INSTANCE;

    @ParameterizedTest
    @CsvSource({
        "Rock,             Mesh,         0",
        "Rock-col,         Mesh,         2",
        "Rock_COLONLY.001, Mesh,         2",
        "Rock$colonly big, Mesh,         2",
        "Rock-convcol,     Mesh,         4",
        "Rock-convcolonly, Mesh,         4",
        "Rock,             Mesh-col,     2",
        "Rock-rigid,       Mesh-col,     0",
        "Rock-noimp,       Mesh-col,     0",
        "UCX_Rock,         Mesh,         0",
        "Protocol,         Mesh,         0"
    })
    void hintsChooseTheCollision(String node, String mesh, int triangles) throws Exception {
        model(mesh, "'nodes':[{'name':'" + node + "','mesh':0}]");
        assertThat(mesh(LINK + CUBE + INSTANCE).triangleCount()).isEqualTo(12 + triangles);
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
        settings("nodes/root_scale=2.0\nnodes/apply_root_scale=false");
        assertBounds(mesh(ALONE), 0, 2, 0, 2, 4, 2);
        assertBounds(mesh(ALONE + moved(10, 0, 0)), 10, 1, 0, 11, 2, 1);
        settings("nodes/use_node_type_suffixes=false");
        assertThat(error(ALONE)).contains("nothing to export");
    }

    @Test
    void aBodyMayBeAddedUnderAPartOfAModel() throws Exception {
        model("Mesh", "'nodes':[{'name':'platform','mesh':0,'translation':[0,3,0]}]");
        assertBounds(mesh(inherited("platform")), -0.5, 2.5, -0.5, 0.5, 3.5, 0.5);
        assertBounds(mesh(inherited("platform2")), -0.5, 2.5, -0.5, 0.5, 3.5, 0.5);
        model("Mesh", "'nodes':[{'name':'Twin','mesh':0},{'name':'Twin','mesh':0}]");
        assertThat(error(inherited("Twin"))).contains("its place is unknown");
    }

    @Test
    void theImportFileGivesTheUid() throws Exception {
        model("Mesh-col", "'nodes':[{'mesh':0}]");
        write("platform.glb.import", """
                [remap]

                importer='scene'
                uid='uid://b4platform'

                [deps]

                dest_files=['res://.godot/imported/platform.scn']

                [params]

                _subresources={}
                """);
        assertThat(mesh(ALONE.replace("res://platform.glb", "uid://b4platform")).triangleCount())
                .isEqualTo(2);
    }

    @Test
    void collisionThatOnlyTheImporterKnowsIsRefused() throws Exception {
        model("Mesh", "'nodes':[{'name':'A-col','mesh':0}]");
        assertThat(error(ALONE + "[node name='B' parent='Model']\n" + moved(1, 0, 0)))
                .contains("which part");
        settings("_subresources={\n'nodes': {\n'PATH:A': {\n'generate/physics': true\n}\n}\n}");
        assertThat(error(ALONE)).contains("node \"Model\"", "res://platform.glb", "generate physics", "docs/godot.md");
        settings("import_script/path='res://post.gd'");
        assertThat(error(ALONE)).contains("import script");
        settings("");
        model("Mesh", "'extensionsUsed':['OMI_physics_shape']");
        assertThat(error(ALONE)).contains("OMI_physics_shape");
    }

    private static String inherited(String part) {
        return LINK + """
                [sub_resource type='BoxShape3D' id='cube']
                [node name='Level' instance=ExtResource('1')]
                [node name='Body' type='StaticBody3D' parent='%s' index='0']
                [node name='Shape' type='CollisionShape3D' parent='%<s/Body' index='0']
                shape = SubResource('cube')
                """.formatted(part);
    }

    private void model(String meshName, String keys) throws IOException {
        write(
                "platform.glb",
                GltfText.file(
                        GltfText.floats(0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0),
                        "'accessors':[{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3'}],'meshes':[{'name':'"
                                + meshName + "','primitives':[{'attributes':{'POSITION':0}}]}]," + keys));
    }

    private void settings(String options) throws IOException {
        write("platform.glb.import", "[remap]\nimporter='scene'\n[params]\n" + options + "\n");
    }
}
