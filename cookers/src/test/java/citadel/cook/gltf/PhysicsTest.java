package citadel.cook.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.io.Value;
import citadel.map.Bounds;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The measures and defaults are those of the extensions' specifications. */
class PhysicsTest {
    private static final String COLLIDER = "{'extensions':{'OMI_physics_body':{'collider':{'shape':0}}}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'type':'box'                                                            | 0.5 | -0.5 | 0.5
            'type':'box','box':{'size':[2,6,2]}                                     | 1   | -3   | 3
            'type':'box','size':[2,6,2]                                             | 1   | -3   | 3
            'type':'sphere','sphere':{'radius':3}                                   | 3   | -3   | 3
            'type':'capsule'                                                        | 0.5 | -1   | 1
            'type':'capsule','capsule':{'radius':1,'height':6}                      | 1   | -3   | 3
            'type':'capsule','capsule':{'radiusBottom':1,'radiusTop':1,'height':6}  | 1   | -4   | 4
            'type':'capsule','capsule':{'radiusBottom':2,'radiusTop':1,'height':6}  | 2   | -5   | 4
            'type':'cylinder'                                                       | 0.5 | -1   | 1
            'type':'cylinder','cylinder':{'radiusBottom':2,'radiusTop':0,'height':6} | 2  | -3   | 3
            """)
    void shapesHaveTheirMeasures(String shape, double reach, double bottom, double top) throws Exception {
        Bounds bounds = Objects.requireNonNull(read(shape, COLLIDER).get(0).collider())
                .triangles(mesh -> TriangleMesh.EMPTY)
                .bounds();
        assertThat(new double[] {
                    bounds.max().x(), bounds.min().y(), bounds.max().y()
                })
                .containsExactly(new double[] {reach, bottom, top}, within(1e-5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'motion':{'type':'static'}    | true
            'collider':{}                 | true
            'trigger':{}                  | true
            'motion':{'type':'kinematic'} | false
            'motion':{'type':'dynamic'}   | false
            'type':'rigid'                | false
            """)
    void aColliderIsSolidUnlessAnAncestorMoves(String body, boolean isSolid) throws Exception {
        String nodes = "{'extensions':{'OMI_physics_body':{" + body + "}},'children':[1]},{'children':[2]}," + COLLIDER;
        assertThat(read("'type':'box'", nodes).get(2).body() != Physics.Body.MOVING)
                .isEqualTo(isSolid);
    }

    @Test
    void theOlderExtensionMarksTriggersOnTheShapeOrOnItsBody() throws Exception {
        String old = "{'extensions':{'OMI_collider':{'type':'box'%s}}}";
        assertThat(read("", old.formatted("")).get(0).collider()).isEqualTo(PhysicsShape.box(1, 1, 1));
        assertThat(read("", old.formatted(",'isTrigger':true")).get(0).collider())
                .isNull();
        String area = "{'extensions':{'OMI_physics_body':{'type':'trigger'}},'children':[1]},";
        assertThat(read("", area + old.formatted("")).get(1).collider()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'type':'torus'                        | shapes[0].type
            'type':'sphere','sphere':{'radius':-1} | sphere.radius
            'type':'trimesh','trimesh':{'mesh':4} | trimesh.mesh
            """)
    void aBadShapeIsRefusedWithItsPlace(String shape, String place) {
        assertThatThrownBy(() -> read(shape, COLLIDER))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(place);
    }

    private List<Physics> read(String shape, String nodes) throws Exception {
        String text = "{'asset':{'version':'2.0'},'extensions':{'OMI_physics_shape':{'shapes':[{" + shape
                + "}]}},'nodes':[" + nodes + "]}";
        Value root = GltfFile.read(Files.writeString(folder.resolve("level.gltf"), text.replace('\'', '"')))
                .root();
        return Physics.ofScene(root, GltfScene.flatten(root, note -> {}));
    }
}
