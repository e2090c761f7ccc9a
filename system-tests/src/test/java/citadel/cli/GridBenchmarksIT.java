package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.testing.Outcome;
import java.awt.geom.Line2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Moving AI Lab's problems, through {@code eval} of the packaged jar in a heap under 1 GB. */
class GridBenchmarksIT {
    private static final int TILE = 32;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"arena", "den312d", "den520d", "brc202d", "room-100-10", "maze-100-1", "Aurora"})
    void everyProblemIsSolvedClearOfTheWalls(String name) throws Exception {
        Path map = Corpus.require("grids/" + name + ".tmx");
        List<String[]> problems = Files.readAllLines(map.resolveSibling(name + ".scen")).stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(line -> line.split("\\s+", -1))
                .toList();
        List<String> paths = solve(map, name, problems);
        assertThat(paths).hasSameSizeAs(problems);

        byte[] cells = cells(map);
        int width = Integer.parseInt(problems.get(0)[2]);
        List<Double> ratios = new ArrayList<>();
        for (int i = 0; i < problems.size(); i++) {
            String[] problem = problems.get(i);
            double[] path = Arrays.stream(paths.get(i).split(" ", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(path).endsWith(centre(problem[6]), centre(problem[7]));
            double length = 0;
            for (int at = 2; at < path.length; at += 2) {
                Line2D leg = new Line2D.Double(path[at - 2], path[at - 1], path[at], path[at + 1]);
                length += leg.getP1().distance(leg.getP2());
                assertThat(comesNearAWall(leg, cells, width))
                        .as("problem %d: %s", i, paths.get(i))
                        .isFalse();
            }
            double optimum = Double.parseDouble(problem[8]) * TILE;
            if (optimum > 0) {
                ratios.add(length / optimum);
            }
        }
        ratios.sort(null);
        assertThat(ratios.stream().mapToDouble(ratio -> ratio).average().orElseThrow())
                .isLessThanOrEqualTo(0.98);
        assertThat(ratios.get(ratios.size() * 99 / 100)).isLessThanOrEqualTo(1.02);
        assertThat(ratios.get(ratios.size() - 1)).isLessThanOrEqualTo(1.10);
    }

    private List<String> solve(Path map, String name, List<String[]> problems) throws Exception {
        Files.copy(map, Files.createDirectory(folder.resolve("maps")).resolve(map.getFileName()));
        StringBuilder script = new StringBuilder("""
                local function solve(x, z, toX, toZ)
                  local numbers = {x, z}
                  for _, point in ipairs(assert(citadel.find_path({x, 0, z}, {toX, 0, toZ}))) do
                    numbers[#numbers + 1] = point[1] .. " " .. point[3]
                  end
                  print(table.concat(numbers, " "))
                end
                """);
        for (String[] row : problems) {
            script.append("solve(%s, %s, %s, %s)\n"
                    .formatted(centre(row[4]), centre(row[5]), centre(row[6]), centre(row[7])));
        }
        Files.writeString(folder.resolve("solve.lua"), script);
        ProcessBuilder eval =
                Outcome.jar(Outcome.packagedJar(), folder, List.of("-Xmx900m"), "eval", "solve.lua", "--room", name);
        return Outcome.ofProcess(eval).succeeded().out().lines().toList();
    }

    private static double centre(String cell) {
        return (Integer.parseInt(cell) + 0.5) * TILE;
    }

    /** Four bytes a cell, decoded here so as to share nothing with the cooker. */
    private static byte[] cells(Path map) throws IOException {
        String text = Files.readString(map);
        String data = text.substring(text.indexOf('>', text.indexOf("<data")) + 1, text.indexOf("</data>"));
        try (InputStream in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getMimeDecoder().decode(data)))) {
            return in.readAllBytes();
        }
    }

    /** Whether the leg touches a solid cell grown by 5 pixels, which the agent's radius of 8 covers even at a corner. */
    private static boolean comesNearAWall(Line2D leg, byte[] cells, int width) {
        int height = cells.length / 4 / width;
        var box = leg.getBounds();
        for (int z = Math.max(0, box.y / TILE - 1); z <= Math.min(height - 1, (box.y + box.height) / TILE + 1); z++) {
            for (int x = Math.max(0, box.x / TILE - 1); x <= Math.min(width - 1, (box.x + box.width) / TILE + 1); x++) {
                if (cells[4 * (z * width + x)] != 0
                        && leg.intersects(x * TILE - 5, z * TILE - 5, TILE + 10, TILE + 10)) {
                    return true;
                }
            }
        }
        return false;
    }
}
