package citadel.cook.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.Bounds;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shape 0 is a box of 2 by 4 by 6, and shape 1 is the file's one triangle. */
class GltfCollidersTest {
    private static final String BOX = body("'collider':{'shape':0}");
    private static final String FLOOR = "{'name':'Floor','mesh':0}";

    @TempDir
    Path folder;

    @Test
    void collidersTakeThePlaceOfTheMeshes() throws Exception {
        Cooked cooked = cook("{" + body("'motion':{'type':'static'}") + ",'translation':[10,0,0],'children':[1,2]},"
                + "{'name':'Shape'," + BOX + ",'scale':[1,2,1]},{'name':'Look','mesh':0}");
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(12);
        assertThat(cooked.map().bounds()).isEqualTo(new Bounds(new Vec3(9, -4, -3), new Vec3(11, 4, 3)));
        assertThat(cooked.map().markers()).isEmpty();
        assertThat(cooked.warnings()).isEmpty();
        assertThat(cooked.lines()).singleElement().asString().contains("used 1 of 2 meshes and colliders", "Look");
    }

    @Test
    void aColliderMayBeAMeshThatNoNodeShows() throws Exception {
        Cooked cooked = cook("{" + body("'collider':{'shape':1}") + ",'translation':[0,3,0]}");
        assertThat(cooked.map().collision().coordinates()).containsExactly(0, 3, 0, 0, 3, 1, 1, 3, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'OMI_physics_body':{'trigger':{'shape':0}}",
                "'OMI_physics_body':{'trigger':{}}",
                "'OMI_physics_body':{'motion':{'type':'dynamic'},'collider':{'shape':0}}",
                "'OMI_collider':{'type':'box','isTrigger':true}",
                "'KHR_physics_rigid_bodies':{'trigger':{}}",
                "'KHR_physics_rigid_bodies':{'motion':{}}"
            })
    void triggersAndMovingBodiesAreNotSolidAndMarkNothing(String extension) throws Exception {
        Cooked cooked = cook("{'name':'Zone','mesh':0,'translation':[0,9,0],'children':[1],'extensions':{" + extension
                + "}},{'name':'Glow','mesh':0}," + FLOOR);
        assertThat(cooked.map().collision().coordinates()).containsExactly(0, 0, 0, 0, 0, 1, 1, 0, 0);
        assertThat(cooked.lines()).singleElement().asString().contains("left out", "Zone", "Glow");
    }

    @Test
    void aTriggerIsAMarkerOfItsShapesSize() throws Exception {
        Cooked cooked = cook("{'name':'Goal','scale':[3,1,1]," + body("'trigger':{'shape':0}") + "}," + FLOOR);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(1);
        assertThat(cooked.map().markers()).extracting(Marker::size).containsExactly(new Vec3(6, 4, 6));
    }

    @Test
    void thePropertyWinsOverABody() throws Exception {
        String off = "{" + BOX + ",'extras':{'citadel_collision':false}}";
        assertThat(cook(off + "," + FLOOR).map().collision().triangleCount()).isEqualTo(1);
        String lift = "{'name':'Lift'," + body("'motion':{'type':'kinematic'},'collider':{'shape':0}");
        assertThatThrownBy(() -> cook(lift + "}")).hasMessageContaining("left out 1 in a body that moves (\"Lift\")");
        assertThat(cook(lift + ",'extras':{'citadel_collision':true}}")
                        .map()
                        .collision()
                        .triangleCount())
                .isEqualTo(12);
    }

    private static String body(String keys) {
        return "'extensions':{'OMI_physics_body':{" + keys + "}}";
    }

    private Cooked cook(String nodes) throws Exception {
        String text = GltfText.file("'extensionsRequired':['OMI_physics_body','OMI_physics_shape'],'nodes':[" + nodes
                + "],'extensions':{'OMI_physics_shape':{'shapes':[{'type':'box','box':{'size':[2,4,6]}},"
                + "{'type':'trimesh','trimesh':{'mesh':0}}]}}");
        return Cooker.cook(Files.writeString(folder.resolve("level.gltf"), text), CookOptions.NONE);
    }
}
