package citadel.cook.vixen;

import static citadel.cook.vixen.Scenes.box;
import static citadel.cook.vixen.Scenes.combined;
import static citadel.cook.vixen.Scenes.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.solid.Closed;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VixenBooleansTest {
    private static final int CASES = 25;
    private static final String WALL = box("0 0 0", "6 3 0.5");
    private static final String DOOR = box("1 0 0", "1 2 0.5");
    private static final String MARKER = "{name: point}";
    private static final List<String> OPERATIONS = List.of("Union", "Difference", "Intersection");
    private static final List<String> KINDS =
            List.of("Box Ramp Stairs Cylinder Cone Pipe Sphere Capsule Torus DoorFrame Arch".split(" ", -1));

    /** On a grid most faces are flush with others. A common turn makes them so only to within rounding. */
    enum Layout {
        GRID,
        TURNED_GRID,
        /** Out of line by about the distance at which faces count as flush. */
        SHAKEN_GRID,
        FREE
    }

    private record Model(String yaml, Predicate<Vec3> contains) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void randomTreesAgreeWithSamplingTheirOperands(Layout layout) throws Exception {
        int inside = 0;
        for (int seed = 0; seed < CASES; seed++) {
            inside += sampleTree(layout, seed);
        }
        assertThat(inside).isGreaterThan(3 * CASES);
    }

    /** With the usual margin alone, each of these leaks. */
    @ParameterizedTest
    @ValueSource(ints = {115, 142, 233, 995})
    void nearlyFlushLayersLeaveNoHole(int seed) throws Exception {
        sampleTree(Layout.SHAKEN_GRID, seed);
    }

    /** Returns how many samples were inside. */
    private int sampleTree(Layout layout, int seed) throws Exception {
        int inside = 0;
        Random random = new Random(seed * 7919L + layout.name().length());
        Model model = tree(random, layout, 2);
        TriangleMesh mesh = Scenes.cook(folder, model.yaml(), MARKER).map().collision();
        for (int sample = 0; sample < 60; sample++) {
            Vec3 point = new Vec3(random.nextDouble(-2, 2), random.nextDouble(-0.5, 3), random.nextDouble(-2, 2));
            boolean expected = model.contains().test(point);
            inside += expected ? 1 : 0;
            // A hole or a doubled face anywhere would show as a fraction.
            assertThat(Closed.winding(mesh, point))
                    .as("at %s in %s", point, model.yaml())
                    .isCloseTo(expected ? 1 : 0, within(0.01));
        }
        return inside;
    }

    private Model tree(Random random, Layout layout, int depth) throws Exception {
        while (true) {
            String operation = OPERATIONS.get(random.nextInt(3));
            List<Model> parts = new ArrayList<>();
            for (int i = random.nextInt(2, 4); i > 0; i--) {
                parts.add(depth > 1 && random.nextInt(3) == 0 ? tree(random, layout, depth - 1) : leaf(random, layout));
            }
            Predicate<Vec3> contains = parts.get(0).contains();
            for (Model part : parts.subList(1, parts.size())) {
                contains = switch (operation) {
                    case "Union" -> contains.or(part.contains());
                    case "Difference" -> contains.and(part.contains().negate());
                    default -> contains.and(part.contains());
                };
            }
            String yaml = combined(operation, parts.stream().map(Model::yaml).toArray(String[]::new));
            // An empty boolean is no operand at all, which the oracle cannot tell.
            if (depth > 1 || Scenes.cook(folder, yaml, MARKER).map().collision().triangleCount() > 0) {
                return new Model(yaml, contains);
            }
        }
    }

    private Model leaf(Random random, Layout layout) throws Exception {
        double shake = layout == Layout.SHAKEN_GRID ? 1e-4 : 0;
        double x = random.nextInt(-2, 3) * 0.35 + random.nextGaussian(0, shake);
        double y = random.nextInt(2) * 0.7 + random.nextGaussian(0, shake);
        double z = random.nextInt(-2, 3) * 0.35 + random.nextGaussian(0, shake);
        double turn = layout == Layout.TURNED_GRID ? 0.6 : 0;
        double half = turn / 2 + random.nextInt(4) * Math.PI / 4 + random.nextGaussian(0, shake / 4);
        String place = layout == Layout.FREE
                ? "position: " + random.nextGaussian() / 2 + " " + random.nextFloat() + " " + random.nextGaussian() / 2
                        + ", rotation: " + random.nextGaussian() / 3 + " " + random.nextGaussian() + " 0.1 1"
                : "position: " + (x * Math.cos(turn) + z * Math.sin(turn)) + " " + y + " "
                        + (z * Math.cos(turn) - x * Math.sin(turn)) + ", rotation: 0 " + Math.sin(half) + " 0 "
                        + Math.cos(half);
        String kind = random.nextInt(3) == 0 ? "Box" : KINDS.get(random.nextInt(KINDS.size()));
        String yaml = "{" + place + ", scale: " + (random.nextBoolean() ? 1 : -1) + " 1 1, parameters: {kind: " + kind
                + ", size: " + random.nextInt(2, 6) * 0.7 + " " + random.nextInt(2, 5) * 0.7 + " "
                + random.nextInt(2, 6) * 0.7 + ", sides: 8, steps: 4, inner: 0.4, thickness: 0.7}}";
        TriangleMesh alone = Scenes.cook(folder, yaml).map().collision();
        return new Model(yaml, point -> Closed.winding(alone, point) > 0.5);
    }

    @ParameterizedTest
    @CsvSource({
        "Difference, 1 0 0, 1 2 0.5, 8, 43",
        "Difference, 1 0.00002 0.00002, 1 2 0.49999, 8, 43",
        "Difference, 1 -1 0, 1 3 2, 8, 43",
        "Difference, 1 0.00002 0, 1 2.99996 0.5, 7.5, 41",
        "Difference, 0 0 0.5, 6 3 0.5, 9, 45",
        "Union, 0 0 0.5, 6 3 0.5, 18, 54",
        "Union, 0 0 0, 6 3 0.5, 9, 45",
        "Intersection, 0 0 0, 6 3 0.5, 9, 45",
        "Intersection, 3 0 0, 2 2 0.5, 1, 7"
    })
    void flushFacesLeaveNoSkinAndNoHole(String operation, String position, String size, double volume, double area)
            throws Exception {
        GameMap map = Scenes.cook(folder, combined(operation, WALL, box(position, size)))
                .map();
        assertThat(Closed.volume(map.collision())).isCloseTo(volume, within(1e-3));
        assertThat(Scenes.areas(map).get("")).isCloseTo(area, within(2e-3));
        if (!position.contains("0.00002")) {
            Closed.assertWatertight(map.collision());
        }
    }

    @Test
    void facesKeepTheirOperandsMaterialsUnlessTheBooleanNamesTheirGroup() throws Exception {
        String perGroup = Scenes.materialPerGroup(folder, 7);
        Scenes.sidecar(folder, "Lintel", 99);
        String lintel = "materials: [{group: 7, material: vx:" + Scenes.id(99) + "}]";
        GameMap map = Scenes.cook(
                        folder, with(lintel, combined("Difference", with(perGroup, WALL), with(perGroup, DOOR))))
                .map();
        assertThat(Scenes.areas(map))
                .isEqualTo(Map.of("g0", 3.0, "g1", 2.5, "g3", 16.0, "g4", 16.0, "g5", 2.5, "g6", 2.5, "Lintel", 0.5));
    }

    @Test
    void transformsOfNestedBooleansCombineAndWhatHangsFromAnOperandIsItsOwn() throws Exception {
        String cutters = with("position: 1 0 0", combined("Union", box("-2 0 0", "1 2 1"), box("0 0 0", "1 2 1")));
        String wall = with("children: [" + box("0 3 0", "1 1 1") + "]", WALL);
        GameMap map = Scenes.cook(
                        folder, with("position: 10 0 0, scale: -2 1 1", combined("Difference", MARKER, wall, cutters)))
                .map();
        assertThat(Closed.volume(map.collision())).isCloseTo(2 * (9 - 2 + 1), within(1e-4));
        assertThat(Scenes.contains(map, 10, 1, 0)).isTrue();
        assertThat(Scenes.contains(map, 8, 1, 0)).isFalse();
        assertThat(Scenes.contains(map, 12, 1, 0)).isFalse();
    }

    @Test
    void primitivesAndMeshesAreOperandsEvenInsideOut() throws Exception {
        String cube = "{position: 0 1 0, shape: Cube}";
        String insideOut = "{position: 2 0 -0.25, mesh: {positions: [0 0 0, 0.5 0 0, 0 3 0, 0 0 0.5],"
                + " corners: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2], faces: [3, 3, 3, 3]}}";
        GameMap map = Scenes.cook(folder, combined("Difference", WALL, cube, insideOut))
                .map();
        assertThat(Closed.volume(map.collision())).isCloseTo(9 - 0.5 - 0.125, within(1e-4));
    }

    @Test
    void aCutterDigsAPitInAPlane() throws Exception {
        String plane = "{parameters: {kind: Plane, size: 10 0 10, steps: 3}}";
        GameMap map = Scenes.cook(folder, combined("Difference", plane, box("0 -1 0", "2 3 2")))
                .map();
        assertThat(Scenes.areas(map)).isEqualTo(Map.of("", 100 + 8.0));
        assertThat(map.bounds().min().y()).isCloseTo(-1, within(1e-6));
        assertThatThrownBy(() -> Scenes.cook(folder, combined("Union", WALL, with("name: Sheet", plane))))
                .hasMessageContainingAll("line 2", "\"Sheet\"", "first operand of a Difference");
    }

    @Test
    void anOpenTubeIsRefused() {
        String tube = "{name: Tube, mesh: {positions: [0 0 0, 1 0 0, 0 0 1, 0 1 0, 1 1 0, 0 1 1],"
                + " corners: [0, 3, 4, 1, 1, 4, 5, 2, 2, 5, 3, 0], faces: [4, 4, 4]}}";
        assertThatThrownBy(() -> Scenes.cook(folder, combined("Difference", WALL, tube)))
                .hasMessageContainingAll("\"Tube\"", "no inside");
    }

    @Test
    void aBooleanThatLeavesNothingGetsANote() throws Exception {
        Cooked cooked = Scenes.cook(folder, with("name: Gone", combined("Difference", WALL, WALL)), DOOR);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(12);
        assertThat(cooked.lines()).singleElement().asString().contains("leaves nothing", "\"Gone\"");
    }

    @Test
    void aFacadeOfManyWindowsStaysSmall() throws Exception {
        List<String> parts = new ArrayList<>(List.of(box("0 0 0", "42 22 0.5")));
        for (int window = 0; window < 200; window++) {
            int storey = window / 20;
            parts.add(box((window % 20 * 2 - 19) + " " + (1 + 2 * storey) + " 0", "1 1 0.5"));
        }
        TriangleMesh mesh = Scenes.cook(folder, combined("Difference", parts.toArray(String[]::new)))
                .map()
                .collision();
        assertThat(Closed.volume(mesh)).isCloseTo((42 * 22 - 200) * 0.5, within(1e-3));
        assertThat(mesh.triangleCount()).isLessThan(200 * 40);
    }
}
