package citadel.cook.vixen;

import static java.lang.Math.PI;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import citadel.cook.Cooked;
import citadel.cook.solid.Closed;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Vec3;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class VixenShapesTest {
    private static final String NUMBERS = "size: 4 5 2, sides: 12, steps: 6, thickness: 1, inner: 0.5";

    @TempDir
    Path folder;

    /** The area of a regular polygon in a unit circle. */
    private static double polygon(int sides) {
        return sides * sin(2 * PI / sides) / 2;
    }

    /** The volume of a unit ball of equal bands, by Pappus's theorem on its half polygon. */
    private static double ball(int sides, int bands) {
        return polygon(sides) * 2 * (1 + Math.cos(PI / bands)) / 3;
    }

    static Stream<Arguments> closedShapes() {
        double ring = polygon(12) * 2 * 1;
        double tube = polygon(6) * 0.5 * 0.5;
        return Stream.of(
                arguments("Box", 40, "013456"),
                arguments("Ramp", 20, "0124"),
                arguments("Stairs", 40 * 7 / 12.0, "01234"),
                arguments("Cylinder", ring * 5, "012"),
                arguments("Cone", ring * 5 / 3, "12"),
                arguments("Pipe", ring * 5 * 0.75, "0127"),
                arguments("Sphere", ball(12, 6) * 2 * 2.5 * 1, "2"),
                arguments("Capsule", ball(12, 12) * 2 * 1 * 1 + ring * 3, "2"),
                arguments("Torus", polygon(12) * (1.5 + 0.5) * tube, "2"),
                arguments("DoorFrame", 40 - 2 * 4 * 2, "0134567"),
                arguments("Arch", 40 - (2 * 3 + polygon(24) / 2) * 2, "0134567"));
    }

    @ParameterizedTest
    @MethodSource("closedShapes")
    void isWatertightWithItsVolumeAndGroups(String kind, double volume, String groups) throws Exception {
        for (String scale : new String[] {"1 1 1", "-1 1 1"}) {
            GameMap map = shape("scale: " + scale, "kind: " + kind + ", " + NUMBERS);
            Closed.assertWatertight(map.collision());
            assertThat(Closed.volume(map.collision())).isCloseTo(volume, withinPercentage(1e-3));
            assertThat(String.join("", Scenes.areas(map).keySet()).replace("g", ""))
                    .isEqualTo(groups);
            assertThat(map.bounds().min().distanceTo(new Vec3(-2, kind.equals("Torus") ? 0.067 : 0, -1)))
                    .isLessThan(1e-3);
        }
    }

    @Test
    void eachGroupIsOnItsOwnSide() throws Exception {
        assertThat(Scenes.areas(shape("name: a", "kind: Stairs, " + NUMBERS)))
                .isEqualTo(Map.of("g0", 8.0, "g1", 8.0, "g2", 11.667, "g3", 20.0, "g4", 20.0));
        Map<String, Vec3> outwards = Map.of(
                "g0", new Vec3(0, 1, 0),
                "g1", new Vec3(0, -1, 0),
                "g3", new Vec3(0, 0, -1),
                "g4", new Vec3(0, 0, 1),
                "g5", new Vec3(-1, 0, 0),
                "g6", new Vec3(1, 0, 0));
        for (String kind : new String[] {"Box", "Stairs", "Pipe", "Cylinder", "Plane", "DoorFrame", "Arch"}) {
            GameMap map = shape("name: a", "kind: " + kind + ", " + NUMBERS);
            for (int i = 0; i < map.collision().triangleCount(); i++) {
                Vec3 first = map.collision().corner(i, 0);
                Vec3 normal = map.collision()
                        .corner(i, 1)
                        .minus(first)
                        .cross(map.collision().corner(i, 2).minus(first));
                Vec3 expected = outwards.get(map.surfaces().nameOf(i));
                if (expected != null) {
                    assertThat(normal.dot(expected) / normal.length()).as(kind).isGreaterThan(0.999);
                }
            }
        }
    }

    @Test
    void aPlaneIsAGridOnTheGround() throws Exception {
        GameMap map = shape("name: a", "kind: plane, " + NUMBERS);
        assertThat(map.collision().triangleCount()).isEqualTo(72);
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(-2, 0, -1), new Vec3(2, 0, 1)));
    }

    @Test
    void numbersAreClampedAndARingStartsOnPlusX() throws Exception {
        GameMap map = shape("name: a", "kind: CYLINDER, size: 2 1 2");
        assertThat(map.bounds().max().x()).isEqualTo(1);
        assertThat(map.bounds().min().x()).isCloseTo(-0.5, withinPercentage(1e-3));
    }

    @ParameterizedTest
    @CsvSource({
        "'kind: Arch, size: 8 2 1, sides: 256, inner: 0.75, thickness: 1', 11.2876",
        "'kind: DoorFrame, size: 2 2 1, inner: 5', 0.08196",
        "'kind: DoorFrame, size: 2 2 1, inner: 0.5, thickness: 9', 3.999",
        "'kind: Capsule, size: 2 1 2, sides: 64, steps: 32', 4.18"
    })
    void extremeNumbersStillGiveAClosedShape(String parameters, double volume) throws Exception {
        GameMap map = shape("name: a", parameters);
        Closed.assertWatertight(map.collision());
        assertThat(Closed.volume(map.collision())).isCloseTo(volume, withinPercentage(0.05));
    }

    @ParameterizedTest
    @CsvSource({
        "Cube, 1, 0.5, 0.5",
        "Sphere, 0.5236, 0.5, 0.5",
        "Cylinder, 0.7854, 0.5, 0.5",
        "Cone, 0.2618, 0.5, 0.5",
        "Capsule, 0.1636, 0.5, 0.25",
        "Torus, 0.1554, 0.15, 0.5",
        "Plane, 0, 0, 0.5",
        "Quad, 0, 0.5, 0"
    })
    void aPrimitiveIsCentredInAUnitCube(String kind, double volume, double y, double z) throws Exception {
        GameMap map = Scenes.cook(folder, "{components: [!PrimitiveShape {kind: " + kind + "}]}")
                .map();
        assertThat(map.bounds().max().y() + map.bounds().min().y()).isBetween(-1e-6, 1e-6);
        assertThat(map.bounds().max().y()).isBetween(y - 1e-6, y + 1e-6);
        assertThat(map.bounds().max().z()).isBetween(z - 1e-6, z + 1e-6);
        if (volume > 0) {
            Closed.assertWatertight(map.collision());
            assertThat(Closed.volume(map.collision())).isCloseTo(volume, withinPercentage(3.5));
        }
        assertThat(Scenes.cook(folder, "{shape: " + kind + "}").map()).isEqualTo(map);
    }

    @Test
    void aConcaveFaceIsNotFannedAndDamagedFacesAreDroppedWithANote() throws Exception {
        Cooked cooked = Scenes.cook(
                folder,
                "{name: L, " + Scenes.materialPerGroup(folder, 2)
                        + ", mesh: {positions: [2 0 1, 2 0 0, 0, 0 0 2, 1 0 2, 1 0 1], groups: [1],"
                        + " corners: [0, 1, 2, 3, 4, 5, 0, 1, 9, 0, 1, 2, 0, 1, 2, 3, 4], faces: [6, 3, 3, 2, 3]}}");
        assertThat(Scenes.areas(cooked.map())).isEqualTo(Map.of("g1", 3.0, "g0", 1.0));
        assertThat(cooked.lines()).singleElement().asString().contains("damaged faces", "\"L\"");
    }

    private GameMap shape(String keys, String parameters) throws Exception {
        String materials = Scenes.materialPerGroup(folder, 8);
        return Scenes.cook(folder, "{" + keys + ", " + materials + ", parameters: {" + parameters + "}}")
                .map();
    }
}
