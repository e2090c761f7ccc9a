package citadel.spatial.internal.layered;

import citadel.map.Heading;
import java.util.Arrays;

/** A* over states, in which every step costs 1. Each thread has one, for all maps and rooms. */
final class GridSearch {
    private static final ThreadLocal<GridSearch> OF_THREAD = ThreadLocal.withInitial(GridSearch::new);

    /** After a search that used more marks than this, the thread releases the memory. */
    private static final int KEPT_MARKS = 1 << 18;

    /** A step raises the estimate of the whole route by 0, 1 or 2, so three stacks do the work of a heap. */
    private static final int STACKS = 3;

    // A mark holds, from its lowest bit: the height before the step (4), its heading (2), whether it was a jump (1),
    // and one more than the steps from the start.
    private static final int HEADING_SHIFT = 4;
    private static final int JUMP = 1 << 6;
    private static final int STEPS_SHIFT = 7;

    private final StateMap marks = new StateMap();
    private final int[][] stacks = new int[STACKS][64];
    private final int[] sizes = new int[STACKS];

    private GridSearch() {}

    /** The states of a shortest route, the start first. If the goal cannot be met, it leads to the nearest state. */
    static int[] route(StepRules rules, int start, GridGoal goal) {
        GridSearch search = OF_THREAD.get();
        int[] route = search.routeTo(search.run(rules, start, goal));
        if (search.marks.size() > KEPT_MARKS) {
            OF_THREAD.remove();
        }
        return route;
    }

    private int run(StepRules rules, int start, GridGoal goal) {
        marks.clear();
        Arrays.fill(sizes, 0);
        marks.set(start, 1 << STEPS_SHIFT);
        int bound = estimate(rules.info, start, goal);
        push(bound, start);
        int nearest = start;
        while (sizes[0] + sizes[1] + sizes[2] > 0) {
            int stack = bound % STACKS;
            if (sizes[stack] == 0) {
                bound++;
                continue;
            }
            int state = stacks[stack][--sizes[stack]];
            if (goal.isMetBy(state)) {
                return state;
            }
            // An entry that fails this test is stale: a shorter way to its state was found after it was made.
            if (steps(state) + estimate(rules.info, state, goal) == bound) {
                long gain = goal.miss(nearest) - goal.miss(state);
                nearest = gain > 0 || (gain == 0 && steps(state) < steps(nearest)) ? state : nearest;
                expand(rules, state, goal);
            }
        }
        return nearest;
    }

    private void expand(StepRules rules, int state, GridGoal goal) {
        int steps = steps(state) + 1;
        for (int i = 0; i < Heading.ALL.size(); i++) {
            int next = rules.step(state, Heading.ALL.get(i));
            if (next < 0) {
                continue;
            }
            int known = steps(next);
            if (known < 0 || steps < known) {
                int jump = GridStates.isJump(state, next) ? JUMP : 0;
                marks.set(next, (steps + 1) << STEPS_SHIFT | jump | i << HEADING_SHIFT | GridStates.height(state));
                push(steps + estimate(rules.info, next, goal), next);
            }
        }
    }

    /** A lower bound on the steps to the goal. No step changes it by more than 1. */
    private static int estimate(GridInfo info, int state, GridGoal goal) {
        return (Math.abs(GridStates.x(state) - goal.x()) + info.strideX - 1) / info.strideX
                + (Math.abs(GridStates.y(state) - goal.y()) + info.strideY - 1) / info.strideY;
    }

    /** The steps from the start, or -1 for a state that has not been reached. */
    private int steps(int state) {
        return (marks.get(state) >>> STEPS_SHIFT) - 1;
    }

    private void push(int bound, int state) {
        int stack = bound % STACKS;
        if (sizes[stack] == stacks[stack].length) {
            stacks[stack] = Arrays.copyOf(stacks[stack], 2 * sizes[stack]);
        }
        stacks[stack][sizes[stack]++] = state;
    }

    private int[] routeTo(int end) {
        int[] route = new int[steps(end) + 1];
        route[route.length - 1] = end;
        for (int i = route.length - 1; i > 0; i--) {
            int mark = marks.get(route[i]);
            Heading heading = Heading.ALL.get(mark >> HEADING_SHIFT & 3);
            int cells = (mark & JUMP) == 0 ? 1 : 2;
            route[i - 1] = GridStates.of(
                    GridStates.x(route[i]) - cells * heading.dx(),
                    GridStates.y(route[i]) - cells * heading.dy(),
                    mark & 15);
        }
        return route;
    }
}
