package citadel.cook.frame;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.format.Selection;
import citadel.cook.frame.FrameInference.Prior;
import citadel.cook.obj.ObjReader;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.fixtures.Town;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameInferenceTest {
    private static final int SEEDS = 40;
    private static final Frame Y_METERS = new Frame(UpAxis.Y, 1);
    private static final Frame Y_CENTIMETERS = new Frame(UpAxis.Y, 100);
    private static final Frame Z_METERS = new Frame(UpAxis.Z, 1);
    private static final Frame Z_CENTIMETERS = new Frame(UpAxis.Z, 100);
    private static final List<Frame> ALL = List.of(Y_METERS, Y_CENTIMETERS, Z_METERS, Z_CENTIMETERS);

    @ParameterizedTest
    @EnumSource
    void everyKindOfLevelIsReadInTheUsualFramesOfItsFormat(Levels kind) throws MapException {
        List<String> misreadings = misreadings(kind, Prior.ENGINE_EXPORT, List.of(Y_METERS, Z_CENTIMETERS));
        misreadings.addAll(misreadings(kind, Prior.MODELLING_TOOL, List.of(Y_METERS)));
        assertThat(misreadings).isEmpty();
    }

    static Stream<Levels> clearKinds() {
        return Arrays.stream(Levels.values()).filter(kind -> kind.clear);
    }

    @ParameterizedTest
    @MethodSource("clearKinds")
    void aClearLevelIsNearlyAlwaysReadInAnUnusualFrameToo(Levels kind) throws MapException {
        for (Prior prior : Prior.values()) {
            for (Frame frame : ALL) {
                assertThat(misreadings(kind, prior, List.of(frame))).hasSizeLessThanOrEqualTo(SEEDS / 20);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOOR_QUAD", "TERRAIN", "TERRAIN_KILOMETRES_WIDE", "CITY_BLOCKS"})
    void aWideLevelWhoseUnitIsUnclearStillShowsWhichWayIsUp(Levels kind) throws MapException {
        Random random = new Random(2);
        for (int seed = 0; seed < 10; seed++) {
            TriangleMesh level = kind.make(random);
            for (Frame frame : ALL) {
                assertThat(FrameInference.infer(export(level, frame, seed), Prior.ENGINE_EXPORT, null, null)
                                .up())
                        .isEqualTo(frame.up());
            }
        }
    }

    @Integration
    @ParameterizedTest
    @ValueSource(strings = {"dungeon", "nav_test", "undulating"})
    void corpusLevelsAreReadInEveryFrame(String name) throws Exception {
        assertReadInEveryFrame(obj(Corpus.require("meshes/recast/" + name + ".obj")));
    }

    @Test
    void theTownAndTheSampleTowerAreReadInEveryFrame() throws Exception {
        assertReadInEveryFrame(Town.generate(150).collision());
        assertReadInEveryFrame(obj(Corpus.projectRoot().resolve("maps/tower.obj")));
    }

    @Test
    void whatIsGivenIsKeptAndHelpsWithTheRest() {
        TriangleMesh cube = new Blockout().box(0, 0, 40, 40, 0, 40).mesh();
        assertThat(FrameInference.infer(cube, Prior.ENGINE_EXPORT, null, null)).isEqualTo(Y_METERS);
        assertThat(FrameInference.infer(cube, Prior.ENGINE_EXPORT, UpAxis.Z, null))
                .isEqualTo(Z_METERS);
        assertThat(FrameInference.infer(cube, Prior.ENGINE_EXPORT, null, 39.37)).isEqualTo(new Frame(UpAxis.Z, 39.37));
    }

    @Test
    void aMeshWithNoAreaIsYUpMetres() {
        Blockout line = new Blockout();
        line.triangle(line.vertex(0, 0, 0), line.vertex(0, 0, 0), line.vertex(5, 0, 0));
        assertThat(FrameInference.infer(line.mesh(), Prior.ENGINE_EXPORT, null, null))
                .isEqualTo(Y_METERS);
        assertThat(FrameInference.infer(TriangleMesh.EMPTY, Prior.ENGINE_EXPORT, null, null))
                .isEqualTo(Y_METERS);
    }

    private static TriangleMesh obj(Path file) throws Exception {
        return ObjReader.read(file, "level", Selection.ALL, note -> {}).collision();
    }

    private static void assertReadInEveryFrame(TriangleMesh level) throws MapException {
        for (Prior prior : Prior.values()) {
            for (Frame frame : ALL) {
                for (int seed = 0; seed < 6; seed++) {
                    assertThat(FrameInference.infer(export(level, frame, seed), prior, null, null))
                            .as("%s, seed %d", prior, seed)
                            .isEqualTo(frame);
                }
            }
        }
    }

    private static List<String> misreadings(Levels kind, Prior prior, List<Frame> frames) throws MapException {
        List<String> misreadings = new ArrayList<>();
        Random random = new Random(1);
        for (int seed = 0; seed < SEEDS; seed++) {
            TriangleMesh level = kind.make(random);
            for (Frame frame : frames) {
                Frame read = FrameInference.infer(export(level, frame, seed), prior, null, null);
                if (!read.equals(frame)) {
                    misreadings.add(prior + ", seed " + seed + ": " + frame + " read as " + read);
                }
            }
        }
        return misreadings;
    }

    /** The level in a frame, with mixed winding. By the seed it is also turned, moved far off, and given strays. */
    private static TriangleMesh export(TriangleMesh level, Frame frame, int seed) throws MapException {
        Random random = new Random(seed);
        double turn = seed % 5 == 4 ? random.nextDouble(Math.PI) : seed % 5 * Math.PI / 2;
        double shift = seed % 3 == 1 ? 20_000 : 0;
        int count = level.vertexCount();
        float[] points = Arrays.copyOf(level.coordinates(), 3 * count + 12);
        float far = (float) (200 * level.bounds().size().length());
        // One vertex that nothing uses, and three for a speck.
        float[] strays = {0, far, 0, far, -far, far, far + 1, -far, far, far, -far + 1, far};
        System.arraycopy(strays, 0, points, 3 * count, strays.length);
        for (int i = 0; i < points.length; i += 3) {
            double x = points[i] * Math.cos(turn) - points[i + 2] * Math.sin(turn) + shift;
            double y = points[i + 1] + shift / 50;
            double z = points[i] * Math.sin(turn) + points[i + 2] * Math.cos(turn) - shift;
            points[i] = (float) (x * frame.unitsPerMeter());
            points[i + 1] = (float) ((frame.up() == UpAxis.Y ? y : z) * frame.unitsPerMeter());
            points[i + 2] = (float) ((frame.up() == UpAxis.Y ? z : y) * frame.unitsPerMeter());
        }
        int[] indices = Arrays.copyOf(level.indices(), level.indices().length + (seed % 2 == 1 ? 3 : 0));
        if (seed % 2 == 1) {
            int[] speck = {count + 1, count + 2, count + 3};
            int[] spike = {0, 1, count};
            System.arraycopy(seed % 4 == 1 ? speck : spike, 0, indices, indices.length - 3, 3);
        }
        for (int i = 0; i < indices.length; i += 3) {
            if (random.nextBoolean()) {
                int first = indices[i];
                indices[i] = indices[i + 1];
                indices[i + 1] = first;
            }
        }
        return TriangleMesh.of(points, indices);
    }
}
