package citadel.spatial.internal.bake;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Agent;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.Heightfield;
import org.recast4j.recast.RecastArea;
import org.recast4j.recast.RecastCompact;
import org.recast4j.recast.RecastFilter;
import org.recast4j.recast.RecastRasterization;
import org.recast4j.recast.RecastRegion;
import org.recast4j.recast.Telemetry;

/** The flat stages give what recast4j's filters, erosion and distance field give. */
class OpenSpansTest {
    private static final int WIDTH = 40;
    private static final int HEIGHT = 10;
    private static final int CLIMB = 4;
    private static final int RADIUS = 2;

    @Test
    void randomBlocksGiveRecastsCompactHeightfield() throws MapException {
        Random random = new Random(1);
        OpenSpans open = new OpenSpans(new VoxelSettings(new Agent(RADIUS, HEIGHT, CLIMB, 45), 1, 1, WIDTH), WIDTH);
        int kept = 0;
        for (int round = 0; round < 200; round++) {
            SolidSpans ours = new SolidSpans(WIDTH);
            Heightfield theirs = new Heightfield(WIDTH, WIDTH, new float[3], new float[3], 1, 1, 0);
            for (int block = 0; block < 10; block++) {
                // Steps on the floor, and slabs over it. Tops are even and bottoms odd, so no gap is exactly the
                // agent's
                // height, which we accept and Recast does not.
                int bottom = block < 7 ? 11 : 23 + 2 * random.nextInt(8);
                int top = bottom + 1 + (block == 0 ? 0 : 2 * random.nextInt(4));
                int x0 = block == 0 ? 0 : random.nextInt(WIDTH);
                int z0 = block == 0 ? 0 : random.nextInt(WIDTH);
                int side = block == 0 ? WIDTH : 1 + random.nextInt(18);
                for (int z = z0; z < Math.min(WIDTH, z0 + side); z++) {
                    for (int x = x0; x < Math.min(WIDTH, x0 + side); x++) {
                        ours.add(z * WIDTH + x, bottom, top, top);
                        RecastRasterization.addSpan(theirs, x, z, bottom, top, 1, CLIMB);
                    }
                }
            }
            Telemetry log = new Telemetry();
            RecastFilter.filterLedgeSpans(log, HEIGHT, CLIMB, theirs);
            RecastFilter.filterWalkableLowHeightSpans(log, HEIGHT, theirs);
            CompactHeightfield expected = RecastCompact.buildCompactHeightfield(log, HEIGHT, CLIMB, theirs);
            RecastArea.erodeWalkableArea(log, RADIUS, expected);
            RecastRegion.buildDistanceField(log, expected);

            open.collect(ours);
            CompactHeightfield actual = open.compact(1);
            assertThat(walkable(actual)).isEqualTo(walkable(expected));
            kept += walkable(actual).size();
        }
        assertThat(kept).isGreaterThan(100_000);
    }

    private static List<List<Integer>> walkable(CompactHeightfield field) {
        List<List<Integer>> spans = new ArrayList<>();
        for (int i = 0; i < field.spanCount; i++) {
            if (field.areas[i] != 0) {
                spans.add(List.of(i, field.spans[i].y, field.spans[i].con, field.dist[i]));
            }
        }
        return spans;
    }
}
