package citadel.cook.floptle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Links;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.fixtures.Pages;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloptleTest {
    private static final String SHEET = """
            4: (verts: [(-2.0, 0.0, -1.0), (-2.0, 0.0, 1.0), (2.0, 0.0, 1.0), (2.0, 0.0, -1.0)],
                faces: [(verts: [0, 1, 2, 3], slot: 1)], slots: ["Default", "Ice"], spec: Some((kind: Arch))),
            """;
    private static final String FLOOR = "(name: \"Floor\", matter: MapMesh(id: 4), collidable: true),";
    private static final String QUARTER_TURN = "rotation: (0.0, 2.0, 0.0, 2.0)";

    @TempDir
    Path root;

    @BeforeEach
    void aSheetAndALeftover() throws IOException {
        geometry(SHEET
                + "9: (verts: [(0, 50, 0), (0, 50, 1), (1, 50, 0)], faces: [(verts: [0, 1, 2])], slots: [\"Old\"])");
    }

    @Test
    void filesThatAreFoundByASearchAreReported(@TempDir Path project) throws Exception {
        Path geometry = Pages.write(
                project.resolve("Maps/RINK.map.ron"),
                Pages.examples("floptle", "ron").get(0));
        Path scene = Pages.write(
                project.resolve("scenes/ice/rink.ron"),
                Pages.examples("floptle", "ron").get(1));
        assertThat(Links.of(project, () -> Cooker.cook(scene, CookOptions.NONE)))
                .contains("maps/rink.map.ron")
                .anyMatch(link -> Files.isRegularFile(project.resolve(link)));
        assertThat(Links.of(project, () -> Cooker.cook(geometry, CookOptions.NONE)))
                .contains("scenes", "scenes/ice", "scenes/ice/rink.ron");
    }

    @Test
    void theManualsExampleCooksFromEitherFile() throws Exception {
        Path geometry =
                write("maps/rink.map.ron", Pages.examples("floptle", "ron").get(0));
        Cooked cooked = Cooker.cook(
                write("scenes/rink.ron", Pages.examples("floptle", "ron").get(1)), CookOptions.NONE);
        assertThat(Cooker.cook(geometry, CookOptions.NONE)).isEqualTo(cooked);
        assertThat(cooked.map().name()).isEqualTo("rink");
        assertThat(cooked.map().surfaces().names()).containsExactly("Rubber", "Ice");
        assertBounds(cooked, 0, 2, 0, 10, 2, 6);
        assertThat(cooked.map().markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::size)
                .containsExactly(
                        tuple("Bench", "spawn", new Vec3(1, 2, 3), Vec3.ZERO),
                        tuple("Goal", "trigger", new Vec3(9, 2.7f, 3), new Vec3(1.4f, 1.4f, 1.4f)));
    }

    @ParameterizedTest
    @CsvSource({"scenes/act 1/Pier.ron, maps/pier.MAP.ron", "Scenes/x.ron, Maps/x.map.ron", "y.ron, y.map.ron"})
    void partnersAreFoundAsPeopleKeepThem(String scene, String geometry) throws Exception {
        Path meshes = write("other/" + geometry, "{" + SHEET + "}");
        Path nodes = write(
                "other/" + scene,
                "(nodes: [(matter: MapMesh(id: 4), mesh_collider: true, transform: (translation: (0, 1, 0)))])");
        assertBounds(Cooker.cook(nodes, CookOptions.NONE), -2, 1, -1, 2, 1, 1);
        assertBounds(Cooker.cook(meshes, CookOptions.NONE), -2, 1, -1, 2, 1, 1);
    }

    @Test
    void aParentLiftsItsChildAndItsIdWinsOverItsPosition() throws Exception {
        Cooked cooked = cook("""
                (parent_id: Some(1), parent: Some(1), transform: (translation: (5.0, 0.0, 0.0)),
                 matter: MapMesh(id: 4), collidable: true, visible: false),
                (disabled: true),
                (name: "Upper", id: Some(1), matter: Empty, transform: (translation: (0.0, 3.0, 0.0))),
                """);
        assertBounds(cooked, 3, 3, -1, 7, 3, 1);
        assertThat(cooked.map().surfaces().names()).containsExactly("Ice");
    }

    @Test
    void transformsCombinePartByPartAndNotAsMatrices() throws Exception {
        // The parent's stretch along X goes to the child's own X, which the turn lays along Z.
        assertBounds(
                cook("(parent: Some(1), matter: MapMesh(id: 4), collidable: true, transform: (translation: (1, 0, 0), "
                        + QUARTER_TURN + ")), (transform: (scale: (3, 1, 1)))"),
                2,
                0,
                -6,
                4,
                0,
                6);
        assertBounds(
                cook("(transform: (" + QUARTER_TURN + ")), (parent: Some(0), transform: (translation: (10, 0, 0))),"
                        + "(parent: Some(1), matter: MapMesh(id: 4), collidable: true)"),
                -1,
                0,
                -12,
                1,
                0,
                -8);
    }

    @Test
    void aMirroredFloorStillFacesUp() throws Exception {
        TriangleMesh mesh = cook("(matter: MapMesh(id: 4), collidable: true, transform: (scale: (-1, 1, 1)))")
                .map()
                .collision();
        assertThat(normal(mesh, 0).plus(normal(mesh, 1)).y()).isEqualTo(16);
    }

    @Test
    void onlySolidNodesAreCooked() throws Exception {
        Cooked cooked = cook(FLOOR + """
                (name: "Off", id: Some(5), disabled: true, matter: Terrain(id: 1)),
                (parent_id: Some(5), matter: MapMesh(id: 9), collidable: true),
                (name: "Drawn", matter: MapMesh(id: 9)),
                (name: "Crate", matter: MapMesh(id: 9), collidable: true, rigidbody: Some((radius: 1.0))),
                (matter: Tilemap(cols: 2)), (matter: Hologram(hue: 3), novel: {1: Two}), (matter: Empty, ui: Some(())),
                """);
        assertBounds(cooked, -2, 0, -1, 2, 0, 1);
        assertThat(cooked.map().markers()).isEmpty();
        assertThat(cooked.lines())
                .containsExactly(
                        "left out 1 (not collidable): \"Drawn\"", "left out 1 (a moving rigid body): \"Crate\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "matter: Primitive(shape: Cube) | 0.7 | 2.8 | 1.4",
                "matter: Primitive(shape: Plane) | 0.7 | 2.8 | 0.04",
                "matter: Primitive(shape: Sphere) | 3.4 | 3.4 | 3.4",
                "matter: Primitive(shape: Capsule) | 1 | 3 | 1",
                "rigidbody: Some((mode: Static, boxed: true, half_extents: (1, 2, 3))) | 1 | 8 | 6",
                "rigidbody: Some((mode: Static, capsule: true, height: 3.0)) | 0.5 | 1.5 | 0.5",
                "rigidbody: Some((mode: Static, radius: 2.0)) | 2 | 2 | 2"
            })
    void shapesHaveTheEnginesSizes(String shape, double x, double y, double z) throws Exception {
        Cooked cooked = cook("(" + shape + ", collidable: true, transform: (scale: (1, 4, 2)),"
                + " material: Some((source: Some(\"materials/Mud.ron\"))))");
        assertBounds(cooked, -x, -y, -z, x, y, z);
        assertThat(cooked.map().surfaces().names()).containsExactly("Mud");
    }

    @Test
    void aWarpedQuadIsCutAlongItsShorterDiagonalBeforeItIsScaled() throws Exception {
        geometry("4: (verts: [(-3, 0, 0), (0, 1, 1), (3, 0, 0), (0, 1, -1)], faces: [(verts: [0, 1, 2, 3])])");
        TriangleMesh mesh = cook("(matter: MapMesh(id: 4), collidable: true, transform: (scale: (1, 1, 9)))")
                .map()
                .collision();
        assertThat(IntStream.range(0, 6).filter(i -> mesh.corner(i / 3, i % 3).y() == 1))
                .hasSize(4);
    }

    @Test
    void aConcaveFaceKeepsItsAreaAndBadFacesAreSkipped() throws Exception {
        geometry("""
                4: (verts: [(2, 0, 0), (0, 0, 0), (0, 0, 2), (1, 0, 2), (1, 0, 1), (2, 0, 1)], slots: ["Stone"],
                    faces: [(verts: [0, 1, 2, 3, 4, 5], slot: 7), (verts: [0, 1]), (verts: [0, 1, 6])])
                """);
        Cooked cooked = cook(FLOOR);
        TriangleMesh mesh = cooked.map().collision();
        assertThat(IntStream.range(0, mesh.triangleCount())
                        .mapToDouble(i -> normal(mesh, i).length() / 2)
                        .sum())
                .isEqualTo(3);
        assertThat(cooked.map().surfaces().names()).containsExactly("Stone");
        assertThat(cooked.lines()).singleElement().asString().contains("left out 2 (faces skipped", "mesh 4");
    }

    @Test
    void aTriggerIsTheBoxRoundItsShape() throws Exception {
        Marker zone = cook(FLOOR + "(matter: MapMesh(id: 9), collidable: true, trigger: true, layer: Some(\"Zones\"),"
                        + " tags: [\"a\", \"b\"], transform: (scale: (2, 1, 4), " + QUARTER_TURN + "))")
                .map()
                .markers()
                .get(0);
        assertThat(zone.position().distanceTo(new Vec3(2, 50, -1))).isLessThan(1e-5);
        assertThat(zone.size()).isEqualTo(new Vec3(2, 0, 4));
        assertThat(zone.rotation().y()).isCloseTo(0.7071f, within(1e-4f));
        assertThat(zone.properties()).isEqualTo(Map.of("tags", "a,b", "layer", "Zones"));
    }

    @ParameterizedTest
    @CsvSource({"models/a.gltf", "assets/models/a.gltf"})
    void aModelIsCentredOnItsNodeWithAllItsMeshes(String path) throws Exception {
        ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        corners.asFloatBuffer().put(new float[] {0, 0, 0, 0, 0, 2, 2, 0, 0});
        Files.write(write("models/a.bin", ""), corners.array());
        write("models/a.gltf", """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "materials": [{"name": "Moss"}],
                 "nodes": [{"mesh": 0, "name": "a-col"}, {"mesh": 0, "translation": [4, 2, 0]}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}
                """);
        Cooked cooked = cook("(matter: Mesh(asset_path: \"" + path
                + "\"), mesh_collider: true, transform: (translation: (10, 0, 0)))");
        assertBounds(cooked, 7, -1, -1, 13, 1, 1);
        assertThat(cooked.map().surfaces().names()).containsExactly("Moss");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "matter: MapMesh(id: 5), collidable: true | needs mesh 5, which is not in",
                "matter: Mesh(asset_path: \"a.glb\"), collidable: true | \"a.glb\", which is missing",
                "matter: Mapmesh(id: 4), collidable: true | its matter \"Mapmesh\" cannot be cooked",
                "matter: Terrain(id: 1) | is a Terrain that collides",
                "matter: Tilemap(cols: 1), collidable: true | is a Tilemap that collides",
                "matter: Primitive(shape: Torus), collidable: true | has the shape \"Torus\""
            })
    void whatCollidesButCannotBeCookedIsAnErrorUntilItIsExcluded(String fields, String message) throws Exception {
        String nodes = FLOOR + "\n  (name: \"Hill\", " + fields + ")";
        assertThatThrownBy(() -> cook(nodes))
                .hasMessageContainingAll("line 2, column 3: node \"Hill\"", message, "--exclude");
        Selection without = new Selection(List.of(), List.of("hill"));
        Cooked cooked = Cooker.cook(
                root.resolve("assets/scenes/rink.ron"),
                new CookOptions(null, null, List.of(), without, HeightmapOptions.NONE));
        assertThat(cooked.lines()).containsExactly("left out 1 (as include and exclude choose): \"Hill\"");
    }

    @Test
    void otherFaultsAreNamed() throws Exception {
        assertThatThrownBy(() -> cook("(parent: Some(1)), (parent: Some(0))")).hasMessageContaining("its own ancestor");
        assertThatThrownBy(() -> cook("(name: \"Wall\", matter: MapMesh(id: 4))"))
                .hasMessageContainingAll("nothing in the level is solid", "Wall");
        geometry("\n4 (");
        assertThatThrownBy(() -> cook(FLOOR)).hasMessageContaining("rink.map.ron\": line 2, column 3");
        Files.delete(root.resolve("assets/maps/rink.map.ron"));
        assertThatThrownBy(() -> cook(FLOOR)).hasMessageContaining("there is no \"maps/rink.map.ron\"");
    }

    @Test
    void withNoSceneEachShapeStaysAtItsOrigin() throws Exception {
        Cooked cooked = Cooker.cook(root.resolve("assets/maps/rink.map.ron"), CookOptions.NONE);
        assertBounds(cooked, -2, 0, -1, 2, 50, 1);
        assertThat(cooked.lines()).singleElement().asString().contains("no scene", "its own origin");
    }

    @Test
    void aPrefabHoldsItsOwnMesh() throws Exception {
        String prefab = "[(collidable: true, matter: MapMesh(id: 1, geo: Some(" + SHEET.substring(2) + ")))]";
        Cooked cooked = Cooker.cook(write("prefabs/pad.prefab.ron", prefab), CookOptions.NONE);
        assertThat(cooked.map().name()).isEqualTo("pad");
        assertBounds(cooked, -2, 0, -1, 2, 0, 1);
    }

    @Integration
    @Test
    void theEditorsSampleCooksWithoutItsLeftoverMesh() throws Exception {
        Path project = Corpus.require("editors/floptle/excerpt");
        Cooked cooked = Cooker.cook(project.resolve("maps/first.map.ron"), CookOptions.NONE);
        assertThat(cooked).isEqualTo(Cooker.cook(project.resolve("scenes/first.ron"), CookOptions.NONE));
        // The five nodes are all near z = 38, and mesh 0 lies about the origin.
        assertThat(cooked.map().bounds().min().z()).isGreaterThan(30);
    }

    @Test
    void emptyNodesThatCollideOrTriggerAreNamed() throws Exception {
        Cooked cooked =
                cook(FLOOR + "(name: \"Gate\", matter: Empty, trigger: true), (name: \"Wall\", collidable: true)");
        assertThat(cooked.map().markers().get(0)).isEqualTo(Marker.point("Gate", "trigger", Vec3.ZERO));
        assertThat(cooked.lines()).first().asString().contains("no shape", "Gate");
        assertThat(cooked.warnings()).singleElement().asString().contains("block nothing", "Wall");
    }

    private static Vec3 normal(TriangleMesh mesh, int triangle) {
        Vec3 first = mesh.corner(triangle, 0);
        return mesh.corner(triangle, 1)
                .minus(first)
                .cross(mesh.corner(triangle, 2).minus(first));
    }

    private static void assertBounds(Cooked cooked, double... expected) {
        Vec3 min = cooked.map().bounds().min();
        Vec3 max = cooked.map().bounds().max();
        assertThat(new double[] {min.x(), min.y(), min.z(), max.x(), max.y(), max.z()})
                .containsExactly(expected, within(1e-5));
    }

    private Cooked cook(String nodes) throws IOException, MapException {
        return Cooker.cook(write("scenes/rink.ron", "(nodes: [" + nodes + "])"), CookOptions.NONE);
    }

    private void geometry(String meshes) throws IOException {
        write("maps/rink.map.ron", "{" + meshes + "}");
    }

    private Path write(String path, String content) throws IOException {
        return Pages.write(root.resolve("assets").resolve(path), content);
    }
}
