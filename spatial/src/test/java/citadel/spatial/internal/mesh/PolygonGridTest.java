package citadel.spatial.internal.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolygonGridTest {
    /** The larger extent makes the grid wrap round many times. */
    @ParameterizedTest
    @ValueSource(ints = {100, 1_000_000})
    void everyBoxIsListedWhereverItLies(int extent) {
        Random random = new Random(1);
        Heights.Builder builder = new Heights.Builder();
        for (int i = 0; i < 500; i++) {
            float x = random.nextFloat(extent);
            float z = random.nextFloat(extent);
            builder.add(new float[] {
                x, 0, z, x + random.nextFloat(i % 50 == 0 ? 300 : 8), 0, z + random.nextFloat(8), 0, 0, 0
            });
        }
        Heights boxes = builder.build();
        PolygonGrid grid = new PolygonGrid(boxes, 500);
        for (int i = 0; i < 5000; i++) {
            int polygon = i % 500;
            double x = Planar.lerp(boxes.min(polygon, 0), boxes.max(polygon, 0), random.nextInt(5) / 4.0);
            double z = Planar.lerp(boxes.min(polygon, 2), boxes.max(polygon, 2), random.nextInt(5) / 4.0);
            int square = grid.square(grid.line(x), grid.line(z));
            assertThat(IntStream.range(grid.firstEntry(square), grid.entryLimit(square))
                            .map(grid::polygon))
                    .contains(polygon)
                    .hasSizeLessThan(30);
        }
    }
}
