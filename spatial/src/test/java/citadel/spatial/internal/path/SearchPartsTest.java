package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.GateGraph.POSTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.MapException;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each fast part of the search against a plain version of it. */
class SearchPartsTest {
    private static PathGraph graph;
    private static PolygonMesh mesh;

    private final Random random = new Random(1);

    @BeforeAll
    static void bake() throws MapException {
        graph = Places.graph(Levels.smallTown());
        mesh = graph.mesh();
    }

    @Test
    void lanesDoWhatFourIntsDo() {
        for (int round = 0; round < 20_000; round++) {
            long a = randomLanes();
            long b = randomLanes();
            int greatest = 0;
            for (int lane = 0; lane < PackedInts.COUNT; lane++) {
                int x = (int) (a >>> (16 * lane)) & 0xffff;
                int y = (int) (b >>> (16 * lane)) & 0xffff;
                int shift = 16 * lane;
                assertThat(Arrays.stream(new long[] {
                                    PackedInts.max(a, b),
                                    PackedInts.min(a, b),
                                    PackedInts.add(a, b),
                                    PackedInts.mean(a, b),
                                    PackedInts.gap(a, b)
                                })
                                .mapToInt(lanes -> (int) (lanes >>> shift) & 0xffff)
                                .toArray())
                        .containsExactly(
                                Math.max(x, y),
                                Math.min(x, y),
                                Math.min(PackedInts.MAX, x + y),
                                (x + y) / 2,
                                x >= y ? x - y : y - x - 1);
                greatest = Math.max(greatest, x);
            }
            assertThat(PackedInts.greatest(a)).isEqualTo(greatest);
        }
    }

    private long randomLanes() {
        long lanes = 0;
        for (int lane = 0; lane < PackedInts.COUNT; lane++) {
            lanes = lanes << 16
                    | (random.nextBoolean() ? random.nextInt(PackedInts.MAX) : random.nextInt(2) * PackedInts.MAX);
        }
        return lanes;
    }

    @Test
    void theHeapGivesWhatAPriorityQueueGives() {
        IntHeap heap = new IntHeap();
        PriorityQueue<Integer> plain = new PriorityQueue<>();
        for (int i = 0; i < 50_000; i++) {
            if (plain.isEmpty() || random.nextInt(100) < (i % 10_000 < 5000 ? 60 : 35)) {
                int value = random.nextInt(1000);
                heap.add(value, value / 7f);
                plain.add(value);
            } else {
                assertThat(heap.poll()).isEqualTo(plain.poll());
            }
            assertThat(heap.isEmpty()).isEqualTo(plain.isEmpty());
        }
    }

    @Test
    void cellsAreTreesAndConnectFindsTheWayThroughThem() {
        GateCells cells = graph.cells();
        Set<Integer> gateEdges = new HashSet<>();
        IntStream.range(0, cells.exitCount()).forEach(exit -> gateEdges.add(cells.edge(exit)));
        long innerPortals = IntStream.range(0, mesh.edgeCount())
                .filter(edge -> mesh.twin(edge) > edge && !gateEdges.contains(edge))
                .count();
        long cellCount = IntStream.range(0, mesh.polygonCount())
                .map(cells::cell)
                .distinct()
                .count();
        assertThat(innerPortals).isEqualTo(mesh.polygonCount() - cellCount);

        Corridor corridor = new Corridor();
        for (int from = 0; from < mesh.polygonCount(); from++) {
            for (int to = 0; to < mesh.polygonCount(); to++) {
                if (cells.cell(from) == cells.cell(to)) {
                    corridor.clear();
                    cells.connect(from, to, corridor);
                    Set<Integer> visited = new HashSet<>(Set.of(from));
                    int here = from;
                    for (int i = 0; i < corridor.length(); i++) {
                        assertThat(mesh.polygon(mesh.twin(corridor.edge(i)))).isEqualTo(here);
                        here = mesh.polygon(corridor.edge(i));
                        assertThat(visited.add(here) && !gateEdges.contains(corridor.edge(i)))
                                .isTrue();
                    }
                    assertThat(here).isEqualTo(to);
                }
            }
        }
    }

    @Test
    void theRulerAgreesWithTheOracleWhenTheShortestWayStaysInTheCell() {
        VisibilityOracle oracle = new VisibilityOracle(mesh);
        CellWalk ruler = new CellWalk();
        int bent = 0;
        for (int measured = 0; measured < 2000; ) {
            MeshPoint[] ends = Places.pair(graph, 60, random);
            if (graph.cells().cell(ends[0].polygon) == graph.cells().cell(ends[1].polygon)) {
                measured++;
                ruler.walk(mesh, graph.cells(), ends[0].polygon, (float) ends[0].x, (float) ends[0].z, ends[1].polygon);
                double length = ruler.distanceTo((float) ends[1].x, (float) ends[1].z);
                double shortest = oracle.distance(ends[0], ends[1]);
                assertThat(length).isGreaterThan(shortest - 1e-3);
                boolean straight = shortest < Planar.distance(ends[0].x, ends[0].z, ends[1].x, ends[1].z) + 0.1;
                bent += !straight && length < shortest + 1e-3 ? 1 : 0;
            }
        }
        assertThat(bent).isGreaterThan(300);
    }

    @Test
    void theFloodAgreesWithBellmanFord() {
        GateGraph gates = graph.gates();
        for (int round = 0; round < 10; round++) {
            int source = random.nextInt(gates.gateCount());
            float[] flooded = GateFlood.from(gates, new int[] {source});
            float[] plain = new float[flooded.length];
            Arrays.fill(plain, Float.POSITIVE_INFINITY);
            System.arraycopy(flooded, POSTS * source, plain, POSTS * source, POSTS);
            for (float[] before = null; !Arrays.equals(before, plain); ) {
                before = plain.clone();
                for (int exit = 0; exit < 2 * gates.gateCount(); exit++) {
                    int from = POSTS * (exit / 2);
                    for (int link = gates.firstLink(exit);
                            link < gates.linkLimit(exit);
                            link += GateGraph.LINK_FLOATS) {
                        for (int post = 0; post < POSTS; post++) {
                            int to = POSTS * (gates.target(link) / 2) + post;
                            plain[to] = Math.min(
                                    plain[to], gates.extend(link, post, plain[from], plain[from + 1], plain[from + 2]));
                        }
                    }
                }
            }
            for (int post = 0; post < plain.length; post++) {
                assertThat(flooded[post]).isBetween(plain[post], plain[post] * 1.01f + 0.1f);
            }
        }
    }

    @Test
    void theStraightWalkArrivesExactlyWhenTheGoalIsInView() {
        VisibilityOracle oracle = new VisibilityOracle(mesh);
        int inView = 0;
        for (int i = 0; i < 3000; i++) {
            MeshPoint[] ends = Places.pair(graph, 50, random);
            boolean expected =
                    oracle.distance(ends[0], ends[1]) == Math.hypot(ends[1].x - ends[0].x, ends[1].z - ends[0].z);
            assertThat(StraightWalk.reaches(mesh, ends[0], ends[1], new Corridor()))
                    .isEqualTo(expected);
            inView += expected ? 1 : 0;
        }
        assertThat(inView).isBetween(300, 2700);
    }

    @Test
    void thePortalSearchFindsTheShortestOfShortTrips() {
        VisibilityOracle oracle = new VisibilityOracle(mesh);
        PortalSearch search = new PortalSearch();
        StringPuller puller = new StringPuller();
        for (int tried = 0; tried < 1000; ) {
            MeshPoint[] ends = Places.pair(graph, 20, random);
            float shortest = (float) oracle.distance(ends[0], ends[1]);
            if (shortest < 30 && ends[0].polygon != ends[1].polygon) {
                tried++;
                assertThat(search.improve(mesh, ends[0], ends[1], shortest - 0.01f, puller.corridor()))
                        .isFalse();
                assertThat(search.improve(mesh, ends[0], ends[1], 1.2f * shortest, puller.corridor()))
                        .isTrue();
                assertThat(puller.pull(mesh, ends[0], ends[1])).isCloseTo(shortest, within(0.01f));
            }
        }
    }

    @Test
    void theSearchReportsThatThereIsNoRouteWithoutTheIslandLabels() {
        GateSearch search = new GateSearch();
        int apart = 0;
        for (int i = 0; i < 1000; i++) {
            MeshPoint start = Places.in(mesh, random.nextInt(mesh.polygonCount()), random);
            MeshPoint goal = Places.in(mesh, random.nextInt(mesh.polygonCount()), random);
            boolean joined =
                    graph.islands().of(start.polygon) == graph.islands().of(goal.polygon);
            assertThat(search.find(graph, start, goal, new Corridor())).isEqualTo(joined);
            apart += joined ? 0 : 1;
        }
        assertThat(apart).isBetween(20, 980);
    }
}
