package citadel.cook.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.solid.Closed;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The solid that blocks make, against formulas and against sampling. */
class BlockMeshTest {
    private static final List<String> SHAPES = List.of("block", "half-block", "half-wall", "ramp", "stairs");
    private static final List<String> TURNS = List.of("north", "east", "south", "west");
    private static final int SIDE = 3;

    /** Every top is flat over each quarter, between the diagonals, of a square a sixth of a cell wide. */
    private static final int SQUARES = 6;

    private static final double[][] QUARTER_CENTRES = {{0.5, 1 / 6.0}, {1 / 6.0, 0.5}, {0.5, 5 / 6.0}, {5 / 6.0, 0.5}};

    @TempDir
    Path folder;

    private record Piece(int shape, int turn) {
        double height(double x, double z) {
            double towards = new double[] {1 - z, x, z, 1 - x}[turn];
            return switch (SHAPES.get(shape)) {
                case "block" -> 1;
                case "half-block" -> 0.5;
                case "half-wall" -> towards > 0.5 ? 1 : 0;
                case "ramp" -> towards;
                default -> Math.ceil(3 * towards) / 3;
            };
        }
    }

    private final List<List<Piece>> cells = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "block, 1, 6",
        "half-block, 0.5, 4",
        "half-wall, 0.5, 4",
        "ramp, 0.5, 4.4142136",
        "stairs, 0.6666667, 5.3333333"
    })
    void eachShapeHasItsVolumeAndAreaInEveryTurn(String shape, double volume, double area) throws Exception {
        for (String turn : TURNS) {
            TriangleMesh mesh =
                    cook("# = " + shape + " " + turn + " A\nfill # -3,2,5").collision();
            assertMeetsCornerToCorner(mesh);
            assertThat(Closed.volume(mesh)).isCloseTo(volume, within(1e-5));
            assertThat(Closed.triangles(mesh).stream()
                            .mapToDouble(t -> normal(t).length() / 2)
                            .sum())
                    .isCloseTo(area, within(1e-5));
        }
    }

    @Test
    void randomLevelsEncloseTheSampledVolumeAndShowOnlyTheSampledArea() throws Exception {
        Random random = new Random(9);
        for (int level = 0; level < 15; level++) {
            String text = randomLevel(random, 1 + level % 3);
            TriangleMesh mesh = cook(text).collision();
            assertMeetsCornerToCorner(mesh);
            assertThat(Closed.volume(mesh)).as(text).isCloseTo(sampledVolume(), within(1e-4));
            for (int axis = 0; axis < 3; axis++) {
                Vec3 along = new Vec3(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
                assertThat(Closed.triangles(mesh).stream()
                                .mapToDouble(t -> Math.abs(normal(t).dot(along)) / 2)
                                .sum())
                        .as("area seen along axis %d of%n%s", axis, text)
                        .isCloseTo(sampledArea(axis), within(1e-4));
            }
            for (Vec3[] t : Closed.triangles(mesh)) {
                Vec3 middle = t[0].times(0.31).plus(t[1].times(0.3307)).plus(t[2].times(0.3593));
                Vec3 out = normal(t).times(1e-4 / normal(t).length());
                assertThat(isInside(middle.minus(out)) && !isInside(middle.plus(out)))
                        .as("a face at %s of%n%s", middle, text)
                        .isTrue();
            }
        }
    }

    @Test
    void theLargestFillIsOneBoxAndAHollowInItAnother() throws Exception {
        String fill = "# = block A\nfill # -10000,-10000,-10000 to 10000,10000,10000\n";
        TriangleMesh box = cook(fill).collision();
        assertThat(box.triangleCount()).isEqualTo(12);
        assertThat(box.bounds()).isEqualTo(new Bounds(new Vec3(-1e4, -1e4, -1e4), new Vec3(10001, 10001, 10001)));
        assertThat(cook(fill + "clear 9000,9000,9000 to -9000,-9000,-9000")
                        .collision()
                        .triangleCount())
                .isEqualTo(24);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a floor of half-blocks   | 12 | a = half-block A; fill a 0,0,0 to 9999,0,9999
            a long tall half-wall    | 12 | a = half-wall east A; fill a 0,0,0 to 0,9999,9999
            a wide ramp              | 8  | a = ramp north A; fill a 0,0,0 to 9999,0,0
            one slope of two storeys | 16 | a = ramp east A; b = block A; fill a 0,0,0; fill a 1,1,0; fill b 1,0,0
            a box from two maps      | 12 | a = block A; fill a 0,0,0 to 5,1,1; map other; fill a 3,0,0 to 9,1,1
            a ramp inside a block    | 12 | a = block A; b = ramp west B; fill a 0,0,0; map other; fill b 0,0,0
            half-walls back to back  | 12 | a = half-wall east A; b = half-wall west A; fill a 0,0,0; fill b 1,0,0
            """)
    void flatFacesAreMerged(String what, int mostTriangles, String text) throws Exception {
        TriangleMesh mesh = cook(text.replace(';', '\n')).collision();
        assertMeetsCornerToCorner(mesh);
        assertThat(mesh.triangleCount()).as(what).isLessThanOrEqualTo(mostTriangles);
    }

    @Test
    void stairsInLargerCellsHaveMoreSteps() throws Exception {
        // Five steps of 0.3 m, which fill 15 of 25 parts.
        TriangleMesh mesh = cook("cell 2 1.5\n^ = stairs west A\nfill ^ 0,0,0").collision();
        assertMeetsCornerToCorner(mesh);
        assertThat(Closed.volume(mesh)).isCloseTo(2 * 1.5 * 2 * 15 / 25, within(1e-5));
    }

    /** In each block map, boxes are cleared and filled over one another. */
    private String randomLevel(Random random, int maps) {
        StringBuilder text = new StringBuilder();
        for (int kind = 0; kind < 20; kind++) {
            text.append("%c = %s %s Skin%d%n"
                    .formatted((char) ('a' + kind), SHAPES.get(kind / 4), TURNS.get(kind % 4), random.nextInt(2)));
        }
        cells.clear();
        IntStream.range(0, SIDE * SIDE * SIDE).forEach(cell -> cells.add(new ArrayList<>()));
        for (int map = 0; map < maps; map++) {
            text.append("map m").append(map).append('\n');
            int[] kinds = new int[cells.size()];
            for (int box = 0; box < 9; box++) {
                int[] c = random.ints(6, 0, SIDE).toArray();
                String corners = "%d,%d,%d to %d,%d,%d%n".formatted(c[0], c[1], c[2], c[3], c[4], c[5]);
                int kind = box % 4 == 3 ? 0 : 1 + random.nextInt(20);
                text.append("clear " + corners + (kind == 0 ? "" : "fill " + (char) ('a' + kind - 1) + " " + corners));
                for (int cell = 0; cell < kinds.length; cell++) {
                    int[] at = {cell % SIDE, cell / SIDE % SIDE, cell / SIDE / SIDE};
                    if (IntStream.range(0, 3).allMatch(i -> (at[i] - c[i]) * (at[i] - c[i + 3]) <= 0)) {
                        kinds[cell] = kind;
                    }
                }
            }
            for (int cell = 0; cell < kinds.length; cell++) {
                if (kinds[cell] > 0) {
                    cells.get(cell).add(new Piece((kinds[cell] - 1) / 4, (kinds[cell] - 1) % 4));
                }
            }
        }
        return text.toString();
    }

    private double height(double x, int storey, double z) {
        double height = 0;
        for (Piece piece : cells.get((int) x + SIDE * (storey + SIDE * (int) z))) {
            height = Math.max(height, piece.height(x - (int) x, z - (int) z));
        }
        return height;
    }

    private boolean isInside(Vec3 p) {
        return Math.min(p.x(), Math.min(p.y(), p.z())) > 0
                && Math.max(p.x(), Math.max(p.y(), p.z())) < SIDE
                && p.y() - (int) p.y() < height(p.x(), (int) p.y(), p.z());
    }

    private double sampledVolume() {
        return samples().stream()
                        .mapToDouble(at -> IntStream.range(0, SIDE)
                                .mapToDouble(y -> height(at[0], y, at[1]))
                                .sum())
                        .average()
                        .orElseThrow()
                * SIDE
                * SIDE;
    }

    /** Counts how often lines along the axis pass into or out of the solid. */
    private double sampledArea(int axis) {
        int crossings = 0;
        List<double[]> samples = samples();
        for (double[] at : samples) {
            boolean inside = false;
            for (int step = 0; step <= SIDE * SQUARES * 6; step++) {
                double t = (step + 0.5) / (SQUARES * 6);
                boolean now = isInside(
                        axis == 0
                                ? new Vec3(t, at[0], at[1])
                                : axis == 1 ? new Vec3(at[0], t, at[1]) : new Vec3(at[0], at[1], t));
                crossings += now == inside ? 0 : 1;
                inside = now;
            }
        }
        return (double) crossings * SIDE * SIDE / samples.size();
    }

    private static List<double[]> samples() {
        List<double[]> samples = new ArrayList<>();
        for (int i = 0; i < SIDE * SQUARES; i++) {
            for (int j = 0; j < SIDE * SQUARES; j++) {
                for (double[] centre : QUARTER_CENTRES) {
                    samples.add(new double[] {(i + centre[0]) / SQUARES, (j + centre[1]) / SQUARES});
                }
            }
        }
        return samples;
    }

    /** Stricter than watertight: each whole edge is run as often one way as the other. */
    static void assertMeetsCornerToCorner(TriangleMesh mesh) {
        int[] corners = mesh.indices();
        long[] forwards = new long[corners.length];
        long[] backwards = new long[corners.length];
        for (int i = 0; i < corners.length; i++) {
            int next = corners[i % 3 == 2 ? i - 2 : i + 1];
            forwards[i] = ((long) corners[i] << 32) + next;
            backwards[i] = ((long) next << 32) + corners[i];
        }
        Arrays.sort(forwards);
        Arrays.sort(backwards);
        assertThat(forwards).isNotEmpty().isEqualTo(backwards);
    }

    private static Vec3 normal(Vec3[] triangle) {
        return triangle[1].minus(triangle[0]).cross(triangle[2].minus(triangle[0]));
    }

    private GameMap cook(String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve("a.blockmap"), text), CookOptions.NONE)
                .map();
    }
}
