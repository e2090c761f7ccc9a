package citadel.spatial.internal.bake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.recast4j.recast.Heightfield;
import org.recast4j.recast.RecastRasterization;
import org.recast4j.recast.Span;
import org.recast4j.recast.Telemetry;

class RasterizerTest {
    private static final int WIDTH = 24;

    @Test
    void marksTheVoxelsThatRecastMarks() {
        Random random = new Random(1);
        int filled = 0;
        int different = 0;
        for (int round = 0; round < 400; round++) {
            SolidSpans ours = new SolidSpans(WIDTH);
            Rasterizer rasterizer = new Rasterizer(ours);
            Heightfield theirs = new Heightfield(WIDTH, WIDTH, new float[3], new float[] {WIDTH, 100, WIDTH}, 1, 1, 0);
            for (int triangle = 0; triangle < 8; triangle++) {
                float[] corners = randomTriangle(random);
                rasterizer.add(corners, 0, 3, 6, true, 0, 0);
                RecastRasterization.rasterizeTriangle(theirs, corners, 0, 1, 2, 1, 1, new Telemetry());
            }
            // Recast rounds towards zero, and so folds what lies just outside into the first row and column.
            for (int column = WIDTH; column < WIDTH * WIDTH; column++) {
                List<Integer> expected = new ArrayList<>();
                for (Span span = theirs.spans[column]; span != null; span = span.next) {
                    expected.addAll(List.of(span.smin, span.smax));
                }
                List<Integer> actual = new ArrayList<>();
                for (int span = ours.lowest(column); span != SolidSpans.NONE; span = ours.above(span)) {
                    actual.addAll(List.of(ours.bottom(span), ours.top(span)));
                }
                if (column % WIDTH > 0 && !(expected.isEmpty() && actual.isEmpty())) {
                    filled++;
                    different += expected.equals(actual) ? 0 : 1;
                }
            }
        }
        assertThat(filled).isGreaterThan(50_000);
        // Recast works in floats, so a height within its rounding of a cell border may fall on the other side.
        assertThat(different).isLessThan(filled / 2000);
    }

    /** Sloping, level, upright, or upright along an axis; some reach outside the tile. */
    private static float[] randomTriangle(Random random) {
        float[] corners = new float[9];
        for (int i = 0; i < 9; i++) {
            corners[i] = i % 3 == 1 ? random.nextFloat(1, 60) : random.nextFloat(-8, WIDTH + 8);
        }
        int axis = random.nextInt(6);
        if (axis < 3) {
            corners[3 + axis] = corners[axis];
            corners[6 + axis] = corners[axis];
        } else if (axis == 3) {
            corners[3] = corners[0];
            corners[5] = corners[2];
        }
        return corners;
    }
}
