package citadel.cook.gltf;

import static citadel.cook.gltf.GltfText.POSITIONS;
import static citadel.cook.gltf.GltfText.TRIANGLE;
import static citadel.cook.gltf.GltfText.file;
import static citadel.cook.gltf.GltfText.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfGeometryTest {
    @TempDir
    Path folder;

    @Test
    void aChildIsScaledTurnedAndMovedByItsParent() throws Exception {
        // A quarter turn about Y takes +X to -Z, and +Z to +X.
        GameMap map =
                cook(file("'nodes':[{'children':[1],'translation':[10,0,0],'rotation':[0,0.70710678,0,0.70710678],"
                        + "'scale':[2,2,2]},{'mesh':0,'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}]"));
        assertThat(map.collision().coordinates())
                .containsExactly(new float[] {10, 6, 0, 12, 6, 0, 10, 6, -2}, within(1e-5f));
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
    }

    @ParameterizedTest
    @CsvSource({"-1, 1", "1, -1", "-1, -1", "1, 1"})
    void aMirroredFloorStillFacesUp(int parent, int child) throws Exception {
        TriangleMesh mesh = cook(file("'nodes':[{'children':[1],'scale':[" + parent + ",1,1]},{'mesh':0,'scale':["
                        + child + ",1,1]}]"))
                .collision();
        assertThat(rise(mesh, 0)).isEqualTo(1);
        assertThat(mesh.bounds().center().x()).isEqualTo(0.5 * parent * child);
    }

    @ParameterizedTest
    @CsvSource({"5123, true, 10", "5123, false, 655350", "5122, false, -10", "5121, true, 10", "5120, false, -10"})
    void quantisedPositionsAreScaledOnlyIfNormalised(int type, boolean normalized, double x) throws Exception {
        byte[] data = GltfText.bytes(24).putShort(16, (short) 0xFFFF).array();
        GameMap map = cook(file(
                data,
                "'extensionsRequired':['KHR_mesh_quantization'],'nodes':[{'mesh':0,'scale':[10,10,10]}],"
                        + "'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':8}],'accessors':[{'bufferView':0,"
                        + "'type':'VEC3','count':3,'componentType':" + type + ",'normalized':" + normalized + "}]"));
        assertThat(map.collision().corner(0, 2).x()).isEqualTo(x);
    }

    @Test
    void stripsAndFansKeepTheirWindingAndLinesAreNothing() throws Exception {
        String square = "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}],'meshes':[{"
                + "'primitives':[{'attributes':{'POSITION':0},'mode':1},{'attributes':{'POSITION':0},'mode':";
        TriangleMesh strip = cook(file(floats(0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1), square + "5}]}]"))
                .collision();
        TriangleMesh fan = cook(file(floats(0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0), square + "6}]}]"))
                .collision();
        for (TriangleMesh mesh : List.of(strip, fan)) {
            assertThat(IntStream.range(0, mesh.triangleCount()).mapToObj(i -> rise(mesh, i)))
                    .containsExactly(1.0, 1.0);
        }
    }

    @Test
    void aSparseMorphTargetMovesOneVertexByItsWeight() throws Exception {
        byte[] data =
                GltfText.bytes(52).put(TRIANGLE).putInt(2).put(floats(0, 8, 0)).array();
        GameMap map = cook(file(
                data,
                "'accessors':[" + POSITIONS + ",{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"
                        + "'indices':{'bufferView':0,'byteOffset':36,'componentType':5125},"
                        + "'values':{'bufferView':0,'byteOffset':40}}}],'meshes':[{'weights':[0.5],"
                        + "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}]"));
        assertThat(map.collision().coordinates()).containsExactly(0, 0, 0, 0, 0, 1, 1, 4, 0);
    }

    @Test
    void instancesArePlacedInsideTheirNodeAndCountedFirst() throws Exception {
        String node = "'nodes':[{'mesh':0,'scale':[5,5,5],'extensions':{'EXT_mesh_gpu_instancing':"
                + "{'attributes':{'TRANSLATION':1}}}}],'accessors':[" + POSITIONS + ",";
        GameMap map = cook(file(node + POSITIONS + "]"));
        assertThat(map.collision().triangleCount()).isEqualTo(3);
        assertThat(map.bounds().max()).isEqualTo(new Vec3(10, 0, 10));
        assertThatThrownBy(() -> cook(file(node + "{'componentType':5126,'count':2000000000,'type':'VEC3'}]")))
                .hasMessageContaining("limit of 10 million triangles");
    }

    @Test
    void onlyTheDefaultSceneIsUsedAndMaterialsAreSurfaces() throws Exception {
        GameMap map = cook(file("'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],'nodes':[{'mesh':0},{'mesh':0}],"
                + "'materials':[{'name':'Mud'},{}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':1},"
                + "{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'material':0}]}]"));
        assertThat(IntStream.range(0, map.collision().triangleCount()).mapToObj(map.surfaces()::nameOf))
                .containsExactly("material 1", null, "Mud");
    }

    @Test
    void aHierarchyMayBeVeryDeep() throws Exception {
        String chain = IntStream.rangeClosed(1, 50_000)
                .mapToObj(next -> "{'translation':[0,1,0],'children':[" + next + "]},")
                .collect(Collectors.joining());
        assertThat(cook(file("'nodes':[" + chain + "{'mesh':0}]"))
                        .bounds()
                        .max()
                        .y())
                .isEqualTo(50_000);
    }

    @Test
    void everyContainerGivesTheSameMapAndImagesNeedNotExist() throws Exception {
        GameMap embedded = cook(file(""));
        Files.write(folder.resolve("my 100%+.bin"), TRIANGLE);
        assertThat(cook("\uFEFF" + file("'images':[{'uri':'gone.png'}]"))).isEqualTo(embedded);
        assertThat(cook(file("'buffers':[{'uri':'my%20100%25+.bin'}]"))).isEqualTo(embedded);
        assertThat(cook(file("'buffers':[{'uri':'my 100%+.bin'}]"))).isEqualTo(embedded);

        byte[] glb = GltfText.glb(file("'buffers':[{}]"), TRIANGLE);
        Path binary = folder.resolve("level.GLB");
        assertThat(Cooker.cook(Files.write(binary, glb), CookOptions.NONE).map())
                .isEqualTo(embedded);
        for (int length = 0; length < glb.length; length++) {
            Files.write(binary, Arrays.copyOf(glb, length));
            assertThatThrownBy(() -> Cooker.cook(binary, CookOptions.NONE)).isInstanceOf(MapException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'extensionsRequired':'ACME_voxels' | extensionsRequired is the text
            'extensionsRequired':['KHR_physics_rigid_bodies'] | needs the extension "KHR_physics_rigid_bodies"
            'asset':{'version':'2.9','minVersion':'2.9'} | needs a reader of glTF "2.9"
            'asset':{'version':'2.10','minVersion':'2.10'} | needs a reader of glTF "2.10"
            'extensionsRequired':['ACME_voxels'] | needs the extension "ACME_voxels"
            'asset':{'version':'1.0'} | only glTF 2
            'asset':{ | the JSON cannot be read
            'buffers':[{'uri':'file://localhost/a.bin'}] | only files on the local disk
            'buffers':[{'uri':'gone.bin'}] | buffer "gone.bin": there is no such file
            'buffers':[{'uri':'data:;base64,@@'}] | not valid Base64
            'bufferViews':[{'buffer':0,'byteLength':40}] | bufferViews[0]: it ends at byte 40 of 36
            'bufferViews':[{'buffer':0,'byteLength':32}] | accessors[0]: its 3 elements do not fit
            'nodes':[{'mesh':0,'children':[0]}] | their own ancestors
            'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'children':[0]}] | nodes[0]: it is its own ancestor
            'nodes':[{'mesh':7}] | meshes[7] is referred to but does not exist
            'nodes':[{'name':'A','mesh':0,'scale':[1,1]}] | nodes[0] "A".scale is a list of 2, but must be a list of 3
            'nodes':[{'mesh':0,'scale':[1e60,1,1]}] | not at a finite position
            'nodes':[{}] | no triangles
            """)
    void refusesWithThePlaceAndTheCause(String keys, String message) {
        assertThatThrownBy(() -> cook(file(keys)))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNewerVersionThatNeedsOnlyOursLoadsWithAWarning() throws Exception {
        Path file = Files.writeString(folder.resolve("new.gltf"), file("'asset':{'version':'2.1','minVersion':'2.0'}"));
        Cooked cooked = Cooker.cook(file, CookOptions.NONE);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(1);
        assertThat(cooked.warnings()).singleElement().asString().contains("newer than 2.0 is not read");
    }

    @Test
    void optionalDracoIsReadFromItsPlainCopy() throws Exception {
        String mesh = "'meshes':[{'primitives':[{'attributes':{'POSITION':0},"
                + "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}}]}]";
        assertThat(cook(file(mesh))).isEqualTo(cook(file("")));
        assertThatThrownBy(() -> cook(file(mesh + ",'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}]")))
                .hasMessageContaining("meshes[0].primitives[0], which uses Draco: the compressed data is damaged");
    }

    @Integration
    @Test
    void everyCorpusMeshHasItsListedTriangleCount() throws Exception {
        Path meshes = Corpus.require("meshes");
        List<String[]> rows = Files.readAllLines(meshes.resolve("SOURCES.md")).stream()
                .filter(line -> line.matches("\\| \\S+\\.(obj|glb|gltf) .*"))
                .map(line -> line.split("\\s*\\|\\s*"))
                .toList();
        assertThat(rows).hasSizeGreaterThanOrEqualTo(12);
        for (String[] row : rows) {
            GameMap map = Cooker.cook(meshes.resolve(row[1]), CookOptions.NONE).map();
            assertThat(map.collision().triangleCount()).as(row[1]).isEqualTo(Integer.parseInt(row[row.length - 1]));
        }
        Cooked sparse = Cooker.cook(meshes.resolve("gltf/SimpleSparseAccessor.gltf"), CookOptions.NONE);
        assertThat(sparse.map().bounds().max().y()).isEqualTo(4);
    }

    private GameMap cook(String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve("level.gltf"), text), CookOptions.NONE)
                .map();
    }

    /** The Y of the triangle's normal, whose length is twice its area. */
    private static double rise(TriangleMesh mesh, int triangle) {
        Vec3 first = mesh.corner(triangle, 0);
        return mesh.corner(triangle, 1)
                .minus(first)
                .cross(mesh.corner(triangle, 2).minus(first))
                .y();
    }
}
