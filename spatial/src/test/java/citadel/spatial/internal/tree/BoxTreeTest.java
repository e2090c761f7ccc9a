package citadel.spatial.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxTreeTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 17, 3000})
    void aSearchVisitsEveryBoxInRangeAndFewOthers(int count) {
        Random random = new Random(count);
        float[] boxes = new float[6 * count];
        for (int i = 0; i < boxes.length; i++) {
            boxes[i] = i % 6 < 3 ? random.nextFloat(100) : boxes[i - 3] + random.nextFloat(3);
        }
        BoxTree tree = new BoxTree(boxes, Partition.of(boxes.clone()));
        for (int round = 0; round < 200; round++) {
            double[] point = random.doubles(3, 0, 100).toArray();
            double limit = count < 100 ? 4000 : 100;
            Set<Integer> visited = new HashSet<>();
            tree.search(point[0], point[1], point[2], limit, item -> {
                visited.add(item);
                return limit;
            });
            assertThat(IntStream.range(0, count).filter(item -> distanceSquared(boxes, item, point) <= limit))
                    .allMatch(visited::contains);
            assertThat(visited.size()).isLessThan(100);
        }
    }

    private static double distanceSquared(float[] boxes, int item, double[] point) {
        return IntStream.range(0, 3)
                .mapToDouble(axis -> point[axis]
                        - Math.max(boxes[6 * item + axis], Math.min(boxes[6 * item + axis + 3], point[axis])))
                .map(gap -> gap * gap)
                .sum();
    }
}
