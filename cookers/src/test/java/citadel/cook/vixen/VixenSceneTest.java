package citadel.cook.vixen;

import static citadel.cook.vixen.Scenes.box;
import static citadel.cook.vixen.Scenes.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Links;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.cook.io.LevelFiles;
import citadel.cook.solid.Closed;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.fixtures.Pages;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VixenSceneTest {
    private static final String CUBE = box("0 0 0", "1 1 1");
    private static final String PAINTED = with("materials: [{group: 0, material: vx:" + Scenes.id(7) + "#ab}]", CUBE);
    private static final String FLIGHT = """
            Version: 1
            roots:
              - name: Flight  # four steps
                POSITION: 0, 0, 4
                rotation: 0 0 0 0
                scale: 0 0 0
                mesh: null
                boolean: ''
                unheardOf: [1, {a: b}]
                parameters:
                  kind: stairs
                  size: 2 1 3E+00
                  steps: 4
                children:
                  - position: 0 1 1.5
                    parameters: null
                    children: []
                    mesh: {positions: [-1, -1 0 2, 1 0 2, 1], corners: [0, 1, 2, 3], faces: [4], smoothing: []}
              - components:
                  - !Light
                    kind: Point
            """;

    @TempDir
    Path folder;

    @Test
    void whereAMissingMaterialMayTurnUpIsReported(@TempDir Path project) throws Exception {
        Pages.write(project.resolve("Scenes/Other.vxmat.meta"), "guid: " + Scenes.id(1));
        Path scene = Pages.write(
                project.resolve("Scenes/Yard.vxscene"),
                "roots: [{components: [!PrimitiveShape {material: vx:" + Scenes.id(2) + "}]}]");
        assertThat(Links.of(project, () -> Cooker.cook(scene, CookOptions.NONE)))
                .contains("Scenes", "Scenes/Other.vxmat.meta", "Materials");
    }

    @Test
    void stairsClimbToTheLandingThatHangsFromThem() throws Exception {
        Cooked cooked = cook("a.vxscene", FLIGHT);
        GameMap map = cooked.map();
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(-1, 0, 2.5), new Vec3(1, 1, 7.5)));
        for (int step = 0; step < 4; step++) {
            assertThat(Scenes.contains(map, 0, 0.25 * step + 0.2, 2.8 + 0.75 * step))
                    .isTrue();
            assertThat(Scenes.contains(map, 0, 0.25 * step + 0.3, 2.8 + 0.75 * step))
                    .isFalse();
        }
        assertThat(Closed.triangles(map.collision()).stream().filter(t -> t[0].z() + t[1].z() + t[2].z() > 16.5))
                .hasSize(2)
                .allSatisfy(t -> assertThat(t).allMatch(corner -> corner.y() == 1 && corner.z() >= 5.5));
        assertThat(map.markers()).isEmpty();
        assertThat(cooked.lines()).isEmpty();
    }

    @Test
    void aPrefabAndAFileSavedOnWindowsGiveTheSame() throws Exception {
        GameMap clean = cook("a.vxscene", FLIGHT).map();
        assertThat(cook("a.VXPREFAB", "\uFEFF" + FLIGHT.replace("\n", "\r\n")).map())
                .isEqualTo(clean);
        Path wide = Files.writeString(folder.resolve("a.vxscene"), FLIGHT, StandardCharsets.UTF_16);
        assertThat(Cooker.cook(wide, CookOptions.NONE).map()).isEqualTo(clean);
    }

    @Test
    void aParentsScaleShearsATurnedChild() throws Exception {
        GameMap map = Scenes.cook(
                        folder, "{scale: 3 1 1, children: [" + with("rotation: 0 0.382683 0 0.92388", CUBE) + "]}")
                .map();
        assertThat(map.bounds().max().distanceTo(new Vec3(2.1213, 1, 0.7071))).isLessThan(1e-3);
    }

    @Test
    void aBoxCollisionTurnsButIsNotScaledAndReplacesAPrimitive() throws Exception {
        Scenes.sidecar(folder, "Crate", 1);
        GameMap map = Scenes.cook(
                        folder,
                        "{scale: 2 2 2, rotation: 0 1 0 1, children: [{position: 1, scale: 9 9 9, components: ["
                                + "!PrimitiveShape {kind: Sphere, material: vx:" + Scenes.id(1) + "},"
                                + " !BoxCollision {halfExtents: 3 1 0.5, centre: 1 1 0}]}]}")
                .map();
        assertThat(map.bounds().min().distanceTo(new Vec3(-0.5, 0, -6))).isLessThan(1e-5);
        assertThat(Closed.volume(map.collision())).isCloseTo(12, within(1e-4));
        assertThat(Scenes.areas(map)).containsOnlyKeys("Crate");
    }

    @Test
    void spawnPointsAndBareEntitiesAreMarkersAndWhatIsLeftOutIsNamed() throws Exception {
        Cooked cooked = Scenes.cook(
                folder,
                "{name: Team, position: 5, children: [{name: Red, shape: Capsule, position: 0 0 2, rotation: 0 1 0 0,"
                        + " components: [!SpawnPoint {index: 3}]}, {name: Camp}]}",
                "{name: Tree, components: [!MeshRenderable {}]}",
                "{name: Odd, parameters: {kind: Teapot}}",
                CUBE);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(12);
        assertThat(cooked.map().markers())
                .containsExactly(
                        new Marker(
                                "Red",
                                "spawn",
                                new Vec3(5, 0, 2),
                                new Marker.Rotation(0, 1, 0, 0),
                                Vec3.ZERO,
                                Map.of("index", 3.0)),
                        Marker.point("Camp", "", new Vec3(5, 0, 0)));
        assertThat(cooked.lines())
                .satisfiesExactly(
                        note -> assertThat(note).contains("spawn point", "\"Red\""),
                        note -> assertThat(note).contains("no !BoxCollision", "\"Tree\""),
                        note -> assertThat(note).contains("not known", "\"Odd\""));
    }

    @Test
    void excludeLeavesOutAnEntityWithItsChildrenOrAnOperand() throws Exception {
        Path scene = Scenes.write(
                folder,
                "{name: Door, components: [!Collider {shape: 4}], children: [" + box("9 0 0", "1 1 1") + "]}",
                Scenes.combined("Difference", CUBE, with("name: Doorway", CUBE)));
        Selection selection = new Selection(List.of(), List.of("door*"));
        Cooked cooked = Cooker.cook(scene, new CookOptions(null, null, List.of(), selection, HeightmapOptions.NONE));
        assertThat(Closed.volume(cooked.map().collision())).isCloseTo(1, within(1e-6));
        assertThat(cooked.lines()).singleElement().asString().startsWith("left out 3");
    }

    @ParameterizedTest
    @CsvSource({
        "Assets/Scenes, Assets/Materials",
        "Assets/Scenes/World/One, Assets/Art/Stone/Old",
        "maps, maps",
        "maps, maps/materials/floors",
        "Scenes, Materials"
    })
    void aSidecarIsFoundAndReportedAsALink(String scenes, String materials) throws Exception {
        Path sidecar = Scenes.sidecar(folder.resolve(materials), "Wet stone.v2", 7);
        Files.writeString(sidecar.resolveSibling("Broken.vxmat.meta"), "guid: [");
        Path scene = Scenes.write(folder.resolve(scenes), PAINTED);
        List<Path> links = new ArrayList<>();
        Cooked cooked = LevelFiles.reportingLinks(links::add, () -> Cooker.cook(scene, CookOptions.NONE));
        assertThat(Scenes.areas(cooked.map())).isEqualTo(Map.of("Wet stone.v2", 1.0, "", 5.0));
        assertThat(links).containsExactly(sidecar);
    }

    @Test
    void aMissingSidecarLeavesTheIdAsTheNameAndALoopOfLinksEnds() throws Exception {
        Path assets = Files.createDirectories(folder.resolve("Assets"));
        Files.createSymbolicLink(assets.resolve("again"), assets);
        Cooked cooked = Scenes.cook(assets.resolve("Scenes"), PAINTED);
        assertThat(cooked.map().surfaces().names()).containsExactly(Scenes.id(7));
        assertThat(cooked.lines()).singleElement().asString().contains(".vxmat.meta", Scenes.id(7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {position: 1 2 3 4}                      | line 3: roots[1].position has "1 2 3 4", but takes 3 numbers
            {position: [1, 2, 3]}                    | line 3: roots[1].position is a list of 3, but must be text
            {scale: 1 NaN 1}                         | line 3: roots[1].scale has "NaN", which is not a finite number
            {parameters: {kind: Cone, sides: 2.5}}   | line 3: roots[1].parameters.sides has "2.5", which is not a whole number
            {boolean: Xor}                           | line 3: roots[1].boolean is "Xor"; use Union
            {name: a, Name: b}                       | line 3: the key "Name" is given twice
            {children: 3}                            | line 3: roots[1].children is "3", but must be a list; check its
            {components: [{halfExtents: 1}]}         | line 3: roots[1].components[0] has no tag
            {name: Rock, components: [!Collider {}]} | line 3: entity "Rock": the shape of a !Collider
            {shape: Cube, materials: [{material: a}]}| line 3: roots[1].materials[0].material is "a"; write vx:
            {name: *other}                           | line 3: a YAML alias is not read
            {name: a]                                | line 3, column 11:
            {shape: Cube, scale: 3e38, children: [{shape: Cube, scale: 9 1 1}]} | line 3: entity "Entity": a corner
            """)
    void anErrorGivesItsLineAndCause(String entity, String message) {
        assertThatThrownBy(() -> Scenes.cook(folder, CUBE, entity))
                .isInstanceOf(MapException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"# nothing\n", "roots: []", "words", "roots: []\n---\nroots: []", "a: \u0001", "a: \"\\U9\""})
    void whatIsNoSceneIsRefused(String text) {
        assertThatThrownBy(() -> cook("a.vxscene", text)).isInstanceOf(MapException.class);
    }

    @Test
    void aLaterVersionAndEndlessNestingAreRefused() {
        assertThatThrownBy(() -> cook("a.vxscene", FLIGHT.replace("Version: 1", "version: 2")))
                .hasMessageContaining("only version 1");
        assertThatThrownBy(() -> cook("a.vxscene", "roots: " + "[".repeat(100_000)))
                .hasMessageContaining("nested 256 deep");
    }

    @Test
    void aFewLinesCannotAskForEndlessTriangles() {
        String[] planes = new String[31];
        Arrays.fill(planes, "{parameters: {kind: Plane, size: 9 0 9, steps: 256}}");
        assertThatThrownBy(() -> Scenes.cook(folder, planes)).hasMessageContainingAll("line 32", "4 million triangles");
    }

    @Integration
    @Test
    void vixensOwnSamplesCook() throws Exception {
        Cooked arena = Cooker.cook(Corpus.require("editors/vixen/Arena.vxscene"), CookOptions.NONE);
        assertThat(arena.map().collision().triangleCount()).isEqualTo(40 * 12);
        assertThat(arena.map().surfaces().names()).containsExactly("floor", "wall", "crate", "ramp", "pillar");
        Cooked points = Cooker.cook(Corpus.require("editors/vixen/greenmarch.vxscene"), CookOptions.NONE);
        assertThat(points.map().markers()).hasSize(23);
        assertThat(points.lines()).singleElement().asString().startsWith("nothing in the scene is solid");
    }

    private Cooked cook(String name, String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve(name), text), CookOptions.NONE);
    }
}
