package citadel.cook.gltf;

import static citadel.cook.gltf.GltfText.POSITIONS;
import static citadel.cook.gltf.GltfText.TRIANGLE;
import static citadel.cook.gltf.GltfText.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The triangle's corners are (0, 0, 0), (0, 0, 1) and (1, 0, 0). Expected positions are worked out by hand. */
class GltfSkinTest {
    /** The first corner follows joint 0, the second joint 1, and the third both, with weights that add up to 254. */
    private static final byte[] DATA = GltfText.bytes(200)
            .put(TRIANGLE)
            .put(new byte[] {0, 99, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0})
            .put(new byte[] {-1, 0, 0, 0, -1, 0, 0, 0, 127, 127, 0, 0})
            .put(floats(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1))
            .put(floats(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -6, 0, 1))
            .put(new byte[] {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1})
            .array();

    private static final String ONE_SET = "'JOINTS_0':1,'WEIGHTS_0':2";
    private static final String NODES = "'nodes':[{'mesh':0,'skin':0,'translation':[7,7,7]},"
            + "{'translation':[100,5,0],'children':[2]},{'translation':[0,8,0]}]";

    @TempDir
    Path folder;

    @Test
    void jointsPlaceTheMeshAndItsOwnNodeDoesNot() throws Exception {
        assertAt(cook(ONE_SET, ""), 100, 5, 0, 100, 13, 1, 101, 9, 0);
    }

    @Test
    void theSkeletonNeedNotBeInTheScene() throws Exception {
        assertThat(cook(ONE_SET, ",'scenes':[{'nodes':[0]}]")).isEqualTo(cook(ONE_SET, ""));
    }

    @Test
    void inverseBindMatricesApplyBeforeTheJoints() throws Exception {
        assertAt(cook(ONE_SET, ",'skins':[{'joints':[1,2],'inverseBindMatrices':3}]"), 100, 5, 0, 100, 7, 2, 102, 6, 0);
    }

    @Test
    void everySetOfWeightsCounts() throws Exception {
        // The second set gives joint 1 as much weight as the first set has in all.
        assertAt(cook(ONE_SET + ",'JOINTS_1':4,'WEIGHTS_1':2", ""), 100, 9, 0, 100, 13, 1, 101, 11, 0);
    }

    @Test
    void aVertexWithoutWeightFollowsItsFirstJoint() throws Exception {
        assertAt(cook("'JOINTS_0':1,'WEIGHTS_0':5", ""), 100, 5, 0, 100, 13, 1, 101, 5, 0);
    }

    @Test
    void aPrimitiveWithoutJointsStaysWithItsNode() throws Exception {
        assertAt(cook("'NORMAL':0", ""), 7, 7, 7, 7, 7, 8, 8, 7, 7);
    }

    @Test
    void morphTargetsApplyBeforeTheSkinAtTheNodesWeights() throws Exception {
        String keys = ",'meshes':[{'weights':[9],'primitives':[{'attributes':{'POSITION':0," + ONE_SET
                + "},'targets':[{'POSITION':0}]}]}],'nodes':[{'mesh':0,'skin':0,'weights':[1]},"
                + "{'scale':[3,3,3],'translation':[1,0,0],'children':[2]},{}]";
        assertAt(cook(ONE_SET, keys), 1, 0, 0, 1, 0, 6, 7, 0, 0);
    }

    @Test
    void aFloorThatItsJointsMirrorStillFacesUp() throws Exception {
        TriangleMesh mesh = cook(ONE_SET, ",'nodes':[{'mesh':0,'skin':0},{'scale':[-1,1,1],'children':[2]},{}]");
        assertThat(mesh.corner(0, 1).cross(mesh.corner(0, 2)).y()).isEqualTo(1);
        assertThat(mesh.bounds().min()).isEqualTo(new Vec3(-1, 0, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'skins':[{'joints':[1]}] | it uses joint 1, but its skin has 1
            'skins':[{'joints':[1,8]}] | skins[0]: its joint nodes[8] does not exist
            'skins':[{'joints':[0,1,2],'inverseBindMatrices':3}] | fewer inverse bind matrices than joints
            'skins':[] | skins[0] is referred to but does not exist
            'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1}}]}] | WEIGHTS_0 is missing
            """)
    void aBrokenSkinIsRefused(String keys, String message) {
        assertThatThrownBy(() -> cook(ONE_SET, "," + keys))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theWorkOfMorphingIsCountedFirst() {
        String keys = ",'accessors':[{'componentType':5126,'count':30000000,'type':'VEC3'}],'meshes':[{'weights':[1"
                + ",1".repeat(6) + "],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}"
                + ",{'POSITION':0}".repeat(6) + "]}]}]";
        assertThatThrownBy(() -> cook(ONE_SET, keys)).hasMessageContaining("limit of 200 million");
    }

    private static void assertAt(TriangleMesh mesh, float... coordinates) {
        assertThat(mesh.coordinates()).containsExactly(coordinates, within(1e-4f));
    }

    private TriangleMesh cook(String attributes, String keys) throws Exception {
        String bytes = "'componentType':5121,'count':3,'type':'VEC4'";
        String text = GltfText.file(
                DATA,
                "'accessors':[" + POSITIONS + ",{'bufferView':0,'byteOffset':36," + bytes + "},"
                        + "{'bufferView':0,'byteOffset':48,'normalized':true," + bytes + "},"
                        + "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':2,'type':'MAT4'},"
                        + "{'bufferView':0,'byteOffset':188," + bytes + "},{" + bytes + "}],"
                        + "'skins':[{'joints':[1,2]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,"
                        + attributes + "}}]}]," + NODES + keys);
        return Cooker.cook(Files.writeString(folder.resolve("level.gltf"), text), CookOptions.NONE)
                .map()
                .collision();
    }
}
