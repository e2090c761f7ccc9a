package citadel.spatial.internal.path;

import static citadel.spatial.internal.path.GateGraph.POSTS;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A* (Hart, Nilsson and Raphael, 1968) over the {@link GateGraph}. A step holds the distances to all three posts of its
 * gate, so the route need not choose one yet. There is no node limit. It is scratch space for one thread, and keeps no
 * reference to a map.
 */
final class GateSearch {
    /** The exit of the step that reaches the goal. */
    static final int ARRIVED = -1;

    private static final int NONE = -1;
    /** The predecessor of a first step whose distances are still straight-line estimates. */
    private static final int UNMEASURED = -2;

    private final IntHeap heap = new IntHeap();
    private final BestCrossings best = new BestCrossings();
    private final CellWalk cellWalk = new CellWalk();
    private final GoalEstimate estimate = new GoalEstimate();
    /** Per step: its exit and the step before. */
    private int[] steps = new int[2 * 256];

    private float[] distances = new float[POSTS * 256];
    private int stepCount;
    private int goalCell;

    /** Not null only during a {@link RoomSearch} that has links, or prices below 1. */
    private @Nullable RoomEstimate room;

    /** Fills the corridor, and returns false if there is no route. */
    boolean find(PathGraph graph, MeshPoint start, MeshPoint goal, Corridor corridor) {
        corridor.clear();
        begin(graph, goal.polygon, goal, null);
        leave(graph, start, goal);
        while (!heap.isEmpty()) {
            float margin = BestCrossings.LEAST_GAIN * heap.leastPriority();
            int step = heap.poll();
            if (exit(step) == ARRIVED) {
                trace(graph, before(step), start, goal, corridor);
                return true;
            }
            if (admit(graph, start, step, margin)) {
                crossCell(graph, step);
            }
        }
        return false;
    }

    /** The goal's polygon is given as the shared mesh has it. */
    void begin(PathGraph graph, int goalPolygon, MeshPoint goal, @Nullable RoomEstimate room) {
        this.room = room == null || room.isAsBaked() ? null : room;
        heap.clear();
        stepCount = 0;
        best.reset(graph.gates().gateCount());
        goalCell = graph.cellOf(goalPolygon);
        estimate.aim(graph, goalPolygon, (float) goal.x, (float) goal.z);
        if (room != null) {
            room.weighLinks(estimate);
        }
    }

    /** Lets go of the room, so that an idle thread does not keep its map in memory. */
    void end() {
        room = null;
    }

    boolean isEmpty() {
        return heap.isEmpty();
    }

    float leastPriority() {
        return heap.leastPriority();
    }

    int poll() {
        return heap.poll();
    }

    int exit(int step) {
        return steps[2 * step];
    }

    int before(int step) {
        return steps[2 * step + 1];
    }

    float distance(int step, int post) {
        return distances[POSTS * step + post];
    }

    BestCrossings best() {
        return best;
    }

    /** Whether a step through a gate, just taken from the queue, is worth following. */
    boolean admit(PathGraph graph, MeshPoint start, int step, float margin) {
        return (before(step) != UNMEASURED || measureFirstStep(graph, start, step, margin))
                && admit(step, exit(step) >> 1, margin);
    }

    /** Whether a step improves on the best at its place. If so, it is recorded as the best. */
    boolean admit(int step, int place, float margin) {
        float first = distance(step, 0);
        float middle = distance(step, 1);
        float last = distance(step, 2);
        boolean gains = best.gains(place, first, middle, last);
        if (gains) {
            best.record(place, first - margin, middle - margin, last - margin);
        }
        return gains;
    }

    /** Queues the ways out of the start's cell, and the way within it if the goal is there too. */
    void leave(PathGraph graph, MeshPoint start, MeshPoint goal) {
        GateCells cells = graph.cells();
        int cell = cells.cell(start.polygon);
        for (int i = cells.firstExit(cell); i < cells.exitLimit(cell); i++) {
            // The straight lines to the posts are enough to rank an exit. Most are never measured properly.
            int gate = cells.exit(i) >> 1;
            offer(
                    graph,
                    cells.exit(i),
                    UNMEASURED,
                    straight(graph, start, gate, 0),
                    straight(graph, start, gate, 1),
                    straight(graph, start, gate, 2));
        }
        if (cell == goalCell) {
            cellWalk.walk(graph.mesh(), cells, start.polygon, (float) start.x, (float) start.z, goal.polygon);
            heap.add(addStep(ARRIVED, NONE), cellWalk.distanceTo((float) goal.x, (float) goal.z));
        }
    }

    private static float straight(PathGraph graph, MeshPoint from, int gate, int post) {
        return (float) Planar.distance(
                from.x, from.z, graph.gates().x(gate, post), graph.gates().z(gate, post));
    }

    /** Replaces a step's straight lines by true walks. If they are much longer, queues it again and returns false. */
    private boolean measureFirstStep(PathGraph graph, MeshPoint start, int step, float margin) {
        int gate = walkTo(graph, start, steps[2 * step]);
        steps[2 * step + 1] = NONE;
        int at = POSTS * step;
        float longer = 0;
        for (int post = 0; post < POSTS; post++) {
            float walk = toPost(graph, gate, post);
            longer = Math.max(longer, walk - distances[at + post]);
            distances[at + post] = walk;
        }
        if (longer > margin) {
            heap.add(step, total(graph, gate, distances[at], distances[at + 1], distances[at + 2]));
        }
        return longer <= margin;
    }

    /** Returns the exit's gate. */
    private int walkTo(PathGraph graph, MeshPoint from, int exit) {
        cellWalk.walk(
                graph.mesh(),
                graph.cells(),
                from.polygon,
                (float) from.x,
                (float) from.z,
                graph.cells().polygonBefore(exit));
        return exit >> 1;
    }

    private float toPost(PathGraph graph, int gate, int post) {
        return cellWalk.distanceTo(graph.gates().x(gate, post), graph.gates().z(gate, post));
    }

    /** Queues every exit of the cell that a step has entered. */
    void crossCell(PathGraph graph, int step) {
        GateGraph gates = graph.gates();
        int exit = exit(step);
        float first = distance(step, 0);
        float middle = distance(step, 1);
        float last = distance(step, 2);
        if (gates.cellBeyond(exit) == goalCell) {
            arrive(graph.cells(), step);
        }
        for (int link = gates.firstLink(exit); link < gates.linkLimit(exit); link += GateGraph.LINK_FLOATS) {
            offer(
                    graph,
                    gates.target(link),
                    step,
                    gates.extend(link, 0, first, middle, last),
                    gates.extend(link, 1, first, middle, last),
                    gates.extend(link, 2, first, middle, last));
        }
    }

    /** Returns the new step, or -1 if it would gain nothing. */
    int offer(PathGraph graph, int exit, int previous, float first, float middle, float last) {
        return best.gains(exit >> 1, first, middle, last)
                ? add(exit, previous, first, middle, last, total(graph, exit >> 1, first, middle, last))
                : NONE;
    }

    int add(int exit, int previous, float first, float middle, float last, float priority) {
        int step = addStep(exit, previous);
        distances[POSTS * step] = first;
        distances[POSTS * step + 1] = middle;
        distances[POSTS * step + 2] = last;
        heap.add(step, priority);
        return step;
    }

    float total(PathGraph graph, int gate, float first, float middle, float last) {
        return room == null
                ? estimate.total(graph.gates(), graph.landmarks(), gate, first, middle, last)
                : room.total(estimate, gate, first, middle, last);
    }

    private void arrive(GateCells cells, int step) {
        int way = 0;
        while (cells.exit(cells.firstExit(goalCell) + way) != (steps[2 * step] ^ 1)) {
            way++;
        }
        float total = Float.POSITIVE_INFINITY;
        for (int post = 0; post < POSTS; post++) {
            total = Math.min(total, distances[POSTS * step + post] + estimate.remainder(way, post));
        }
        heap.add(addStep(ARRIVED, step), total);
    }

    private int addStep(int exit, int previous) {
        if (2 * stepCount == steps.length) {
            steps = Arrays.copyOf(steps, 2 * steps.length);
            distances = Arrays.copyOf(distances, 2 * distances.length);
        }
        steps[2 * stepCount] = exit;
        steps[2 * stepCount + 1] = previous;
        return stepCount++;
    }

    private void trace(PathGraph graph, int last, MeshPoint start, MeshPoint goal, Corridor corridor) {
        // Reverse the chain of steps, to walk it from the start.
        int first = NONE;
        for (int step = last; step != NONE; ) {
            int before = steps[2 * step + 1];
            steps[2 * step + 1] = first;
            first = step;
            step = before;
        }
        GateCells cells = graph.cells();
        int polygon = start.polygon;
        for (int step = first; step != NONE; step = steps[2 * step + 1]) {
            int exit = steps[2 * step];
            cells.connect(polygon, cells.polygonBefore(exit), corridor);
            corridor.add(cells.edge(exit ^ 1));
            polygon = cells.polygonBefore(exit ^ 1);
        }
        cells.connect(polygon, goal.polygon, corridor);
    }
}
