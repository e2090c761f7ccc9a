package citadel.spatial.internal.nav;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Comparator;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Picks the island that a level is played on: the largest, unless that is a roof or the inside of a solid. Those are
 * empty copies of the ground below or above them. Real ground has walls and furniture, and so a longer outline.
 */
final class MainIsland {
    private static final int SAMPLES = 32;
    /** Outlines whose lengths are within this factor count as equal. */
    private static final double ALIKE = 1.03;
    // The factors on the area of a roof and of an inside. A solid block has only these two islands, and its top should
    // win.
    private static final double ROOF_WEIGHT = 0.05;
    private static final double INSIDE_WEIGHT = 0.01;
    /** A ceiling that is thinner than this is only the underside of the surface above. In navigation units. */
    private static final double THIN = 0.02;

    interface Sampler {
        MeshPoint on(int island, RandomGenerator random);
    }

    /** What lies straight above, or straight below, most of an island. */
    private record Neighbours(double outline, boolean noThickness) {}

    private final BakedMesh surface;
    private final Islands islands;
    private final Locator locator;
    private final LevelCollision collision;
    private final double[] outlines;

    MainIsland(BakedMesh surface, Islands islands, Locator locator, LevelCollision collision) {
        this.surface = surface;
        this.islands = islands;
        this.locator = locator;
        this.collision = collision;
        this.outlines = new double[islands.count()];
        PolygonMesh mesh = surface.mesh();
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin(edge) == PolygonMesh.WALL) {
                outlines[islands.of(mesh.polygon(edge))] += mesh.length(edge);
            }
        }
    }

    int choose(IntToDoubleFunction area, Sampler sampler) {
        int best = 0;
        double bestScore = 0;
        for (int island : IntStream.range(0, islands.count())
                .boxed()
                .sorted(Comparator.comparingDouble(each -> -area.applyAsDouble(each)))
                .toList()) {
            if (area.applyAsDouble(island) <= bestScore) {
                break;
            }
            double score = area.applyAsDouble(island) * weight(island, sampler);
            if (score > bestScore) {
                best = island;
                bestScore = score;
            }
        }
        return best;
    }

    private double weight(int island, Sampler sampler) {
        Neighbours above = neighbours(island, sampler, true);
        if (above.noThickness && outlines[island] < ALIKE * above.outline) {
            return INSIDE_WEIGHT;
        }
        // Under a roof, the thickness of the walls makes even a bare room's outline a little shorter.
        Neighbours below = neighbours(island, sampler, false);
        return outlines[island] < (below.noThickness ? ALIKE : 1.25) * below.outline ? ROOF_WEIGHT : 1;
    }

    /** Samples the islands above or below one. The outline is 0 if they cover less than half of it. */
    private Neighbours neighbours(int island, Sampler sampler, boolean above) {
        Random random = new Random(island);
        Set<Integer> found = new TreeSet<>();
        int covered = 0;
        int thin = 0;
        for (int i = 0; i < SAMPLES; i++) {
            MeshPoint here = sampler.on(island, random);
            double lowest = above ? here.y + 1 : Double.NEGATIVE_INFINITY;
            double highest = above ? Double.POSITIVE_INFINITY : here.y - 1;
            int polygon = locator.closestInColumn(here.x, here.z, lowest, highest, here.y);
            if (polygon >= 0 && islands.of(polygon) != island) {
                MeshPoint there = new MeshPoint();
                there.set(polygon, here.x, surface.heights().at(polygon, here.x, here.z), here.z);
                found.add(islands.of(polygon));
                covered++;
                thin += (above ? hasThinCeiling(here, there) : hasThinCeiling(there, here)) ? 1 : 0;
            }
        }
        double outline = 2 * covered < SAMPLES
                ? 0
                : found.stream().mapToDouble(other -> outlines[other]).sum();
        return new Neighbours(outline, 2 * thin > covered);
    }

    private boolean hasThinCeiling(MeshPoint lower, MeshPoint upper) {
        NavFrame frame = surface.frame();
        Vec3 from = frame.toMap(lower.x, (3 * lower.y + upper.y) / 4, lower.z);
        Vec3 top = locator.onRealGround(upper);
        Hit ceiling = collision.raycast(from, top.minus(from).times(2));
        return ceiling != null && ceiling.point().distanceTo(top) < THIN * frame.unit();
    }
}
