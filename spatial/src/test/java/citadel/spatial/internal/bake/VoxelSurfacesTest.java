package citadel.spatial.internal.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.fixtures.Town;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Surfaces;
import citadel.map.Vec3;
import citadel.spatial.Baker;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.nav.Navigator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Surfaces on 3D maps. The small levels have cells of 5 cm. */
class VoxelSurfacesTest {
    private static final double CELL = 0.05;

    private static Blockout tiledFloor(double side, double tile) {
        Blockout level = new Blockout();
        for (int i = 0; i < Math.round(side / tile); i++) {
            for (int j = 0; j < Math.round(side / tile); j++) {
                level.floor(i * tile, j * tile, (i + 1) * tile, (j + 1) * tile, 0);
            }
        }
        return level;
    }

    @Test
    void aRoundPatchHasItsBorderWithinTwoCells() throws MapException {
        GameMap map = Painted.paint(
                new Blockout()
                        .floor(0, 0, 20, 20, 0)
                        .pillar(9, 11, 6, 90, 0, 0.01, 0.02)
                        .map("pond"),
                2,
                point -> point.y() > 0 ? 2 : 1);
        BakedMesh baked = Painted.bakeAndCompareWithPlain(map);
        Painted.sample(baked, 200, (point, surface) -> {
            double outside = Math.hypot(point.x() - 9, point.z() - 11) - 6;
            assertThat(surface == 2 ? outside : -outside).as("%s", point).isLessThan(2 * CELL);
        });
        assertThat(Painted.areaOf(baked, 2)).isCloseTo(Math.PI * 36, within(2 * Math.PI * 6 * CELL));
        assertThat(baked.mesh().polygonCount()).isLessThan(200);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 3, 27, 45, 80})
    void aStripThinnerThanTheAgentIsKeptAtAnyAngle(double degrees) throws MapException {
        double sin = Math.sin(Math.toRadians(degrees));
        double cos = Math.cos(Math.toRadians(degrees));
        double[] strip = new double[8];
        for (int i = 0; i < 4; i++) {
            double along = i == 0 || i == 3 ? -8 : 8;
            double across = i < 2 ? -0.125 : 0.125;
            strip[2 * i] = 10 + along * cos - across * sin;
            strip[2 * i + 1] = 10 + along * sin + across * cos;
        }
        GameMap map = Painted.paint(
                new Blockout().floor(0, 0, 20, 20, 0).prism(strip, 0.01, 0.02).map("wire"),
                1,
                point -> point.y() > 0 ? 1 : 0);
        BakedMesh baked = Painted.bakeAndCompareWithPlain(map);
        Painted.sample(baked, 200, (point, surface) -> {
            double outside = Math.max(
                    Math.abs((point.z() - 10) * cos - (point.x() - 10) * sin) - 0.125,
                    Math.abs((point.x() - 10) * cos + (point.z() - 10) * sin) - 8);
            assertThat(surface == 1 ? outside : -outside).as("%s", point).isLessThan(2 * CELL);
        });
        assertThat(Painted.areaOf(baked, 1)).isCloseTo(4, within(16 * CELL));
    }

    @Test
    void hundredsOfSurfacesEachKeepTheirSquare() throws MapException {
        ToIntFunction<Vec3> square = point -> 1 + (int) point.x() + 20 * (int) point.z();
        BakedMesh baked =
                Painted.bakeAndCompareWithPlain(Painted.paint(tiledFloor(20, 1).map("squares"), 400, square));
        Painted.sample(baked, 20, (point, surface) -> {
            assertThat(point.x()).isCloseTo((surface - 1) % 20 + 0.5, within(0.5 + 2 * CELL));
            assertThat(point.z()).isCloseTo(Math.floorDiv(surface - 1, 20) + 0.5, within(0.5 + 2 * CELL));
        });
        assertThat(baked.mesh().polygonCount()).isBetween(400, 1200);
    }

    @Test
    void aFineMosaicTakesItsCommonestSurfaceAndLeavesALargePatchAlone() throws MapException {
        Random random = new Random(1);
        GameMap map = Painted.paint(tiledFloor(20, 0.1).map("mosaic"), 4, point -> {
            boolean inPatch = Math.abs(point.x() - 10) < 2 && Math.abs(point.z() - 10) < 2;
            return inPatch ? 4 : Math.max(1, random.nextInt(4));
        });
        BakedMesh baked = Painted.bakeAndCompareWithPlain(map);
        assertThat(Painted.areaOf(baked, 4)).isCloseTo(16, within(16 * CELL));
        assertThat(Painted.areaOf(baked, 2) + Painted.areaOf(baked, 3)).isZero();
        assertThat(baked.mesh().polygonCount()).isLessThan(60);
    }

    @Test
    void eachStoreyHasItsOwnSurfaces() throws MapException {
        ToIntFunction<Vec3> surfaceAt = point -> point.y() > 1.5 ? (point.x() < 4 ? 1 : 2) : point.z() < 6 ? 3 : 0;
        Blockout house = tiledFloor(10, 2).floor(0, 0, 4, 10, 3).floor(4, 0, 10, 10, 3);
        Painted.sample(
                Painted.bakeAndCompareWithPlain(Painted.paint(house.map("house"), 3, surfaceAt)),
                50,
                (point, surface) -> {
                    if (Math.abs(point.x() - 4) > CELL && Math.abs(point.z() - 6) > CELL) {
                        assertThat(surface).as("%s", point).isEqualTo(surfaceAt.applyAsInt(point));
                    }
                });
    }

    @Test
    void aPatchInThePlaneOfItsFloorCountsWhicheverComesFirst() throws MapException {
        GameMap first =
                new Blockout().floor(4, 4, 6, 6, 0).floor(0, 0, 10, 10, 0).map("first");
        GameMap last =
                new Blockout().floor(0, 0, 10, 10, 0).floor(4, 4, 6, 6, 0).map("last");
        for (GameMap map : List.of(first, last)) {
            BakedMesh baked = Painted.bake(Painted.paint(map, 2, point -> Math.abs(point.x() - 5) < 1 ? 2 : 1));
            assertThat(Painted.areaOf(baked, 2)).isCloseTo(4, within(8 * CELL));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.02, 0.3})
    void anUnwalkableSurfaceIsAHoleThoughAFloorLiesJustUnderIt(double lift) throws MapException {
        GameMap map =
                new Blockout().floor(0, 0, 20, 10, 0).floor(9, 0, 11, 7, lift).map("lava");
        map = map.withSurfaces(new Surfaces(List.of("Lava"), new char[] {0, 0, 1, 1}));
        BakedMesh baked = Painted.bake(Painted.unwalkable(map, "Lava"));
        Painted.sample(baked, 200, (point, surface) -> {
            assertThat(Math.hypot(Math.max(0, Math.abs(point.x() - 10) - 1), Math.max(0, point.z() - 7)))
                    .isGreaterThan(0.3 - 2 * CELL);
            assertThat(surface).isZero();
        });
        Navigator navigator = Levels.bake(Painted.unwalkable(map, "Lava")).navigator();
        assertThat(Levels.length(Levels.route(navigator, new Vec3(2, 0, 2), new Vec3(18, 0, 2))))
                .isCloseTo(2 * Math.hypot(6.8, 5.3) + 2.4, within(0.3));
    }

    @Test
    void planksWithCracksBridgeAnUnwalkableSurface() throws MapException {
        Blockout river =
                new Blockout().floor(0, 0, 8, 10, 0).floor(8, 0, 12, 10, -0.1).floor(12, 0, 20, 10, 0);
        GameMap banks = Painted.unwalkable(Painted.paint(river.map("river"), 1, p -> p.y() < 0 ? 1 : 0), "s1");
        for (double x = 8; x < 12; x += 0.23) {
            river.floor(x, 4, x + 0.2, 6, 0);
        }
        GameMap bridged = Painted.unwalkable(Painted.paint(river.map("river"), 1, p -> p.y() < 0 ? 1 : 0), "s1");
        Vec3 west = new Vec3(2, 0, 5);
        Vec3 east = new Vec3(18, 0, 5);
        assertThat(Levels.bake(banks).navigator().isReachable(west, east)).isFalse();
        assertThat(Levels.route(Levels.bake(bridged).navigator(), west, east)).hasSize(2);
    }

    @Test
    void theFingerprintFollowsWhatIsWalkableButNotWhatItCosts() {
        GameMap plain = tiledFloor(4, 2).map("floor");
        GameMap map = Painted.paint(plain, 2, point -> point.x() < 2 ? 1 : 2);
        assertThat(List.of(
                                plain,
                                map,
                                Painted.paint(plain, 2, point -> point.z() < 2 ? 1 : 2),
                                Painted.unwalkable(map, "s1"),
                                Painted.unwalkable(map, "s2"))
                        .stream()
                        .map(Baker::fingerprint))
                .doesNotHaveDuplicates();
        assertThat(Baker.fingerprint(map.withRules(map.rules().withSurfaces(Map.of("s1", 4.0), Set.of()))))
                .isEqualTo(Baker.fingerprint(map));
    }

    @Test
    void surfacesChangeNothingThatIsReachableInTheTown() throws MapException {
        checkWithRandomSurfaces(Town.generate(50));
    }

    @Integration
    @ParameterizedTest
    @ValueSource(
            strings = {
                "recast/dungeon.obj",
                "recast/nav_test.obj",
                "recast/undulating.obj",
                "levels/proto-level.glb",
                "levels/tower-big.glb"
            })
    void surfacesChangeNothingThatIsReachableInTheCorpus(String name) throws MapException {
        checkWithRandomSurfaces(
                Cooker.cook(Corpus.require("meshes/" + name), CookOptions.NONE).map());
    }

    /** The worst that a level can bring: every triangle has a surface of its own choosing. */
    private static void checkWithRandomSurfaces(GameMap level) throws MapException {
        Random random = new Random(2);
        GameMap map = Painted.paint(Levels.withCellsPerRadius(level, 2), 100, point -> random.nextInt(101));
        GameMap plainMap = Painted.plain(map);
        Painted.compare(Painted.bake(plainMap), Painted.bake(map));

        Navigator plain = Levels.bake(plainMap).navigator();
        Navigator divided = Levels.bake(map).navigator();
        double plainLength = 0;
        double dividedLength = 0;
        for (int i = 0; i < 300; i++) {
            Vec3 start = plain.randomPoint(random);
            Vec3 goal = plain.randomPoint(random);
            plainLength += Levels.length(Levels.route(plain, start, goal));
            dividedLength += Levels.length(Levels.route(divided, start, goal));
        }
        assertThat(dividedLength / plainLength).isCloseTo(1, within(0.01));
    }
}
