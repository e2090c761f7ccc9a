package citadel.bench;

import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Our lengths over the published optimum of a Moving AI scenario, whose moves are eight-way from cell to cell. */
final class GridOptimum {
    private GridOptimum() {}

    static void compare(Scene scene, Path scenario, Results results) throws IOException {
        double tile = Objects.requireNonNull(scene.level.map().grid()).cellWidth();
        double[] ratios = Files.readAllLines(scenario).stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(line -> Arrays.stream(line.split("\\s+", -1))
                        .skip(4)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .filter(row -> row[4] > 0)
                .mapToDouble(row -> {
                    Vec3 start = new Vec3(row[0] + 0.5, 0, row[1] + 0.5).times(tile);
                    Vec3 goal = new Vec3(row[2] + 0.5, 0, row[3] + 0.5).times(tile);
                    return new Pairs("problem", List.of(start, goal)).length(scene.navigator(), 0) / (row[4] * tile);
                })
                .sorted()
                .toArray();
        if (ratios[0] < 0) {
            throw new IllegalStateException("a problem of " + scenario + " was not solved");
        }
        results.put("optimum_ratio_mean", Arrays.stream(ratios).average().orElseThrow());
        results.put("optimum_ratio_p99", ratios[ratios.length * 99 / 100]);
        results.put("optimum_ratio_max", ratios[ratios.length - 1]);
    }
}
