package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.IntList;
import java.util.function.IntPredicate;

/** A flood fill: the states that can be reached from some starts, in the order found. */
final class GridFlood {
    final IntList states = new IntList();

    private final StepRules rules;
    private final StateMap seen = new StateMap();

    GridFlood(StepRules rules) {
        this.rules = rules;
    }

    /** Adds the start and all that it leads to by way of allowed states. Returns how many were new. */
    int from(int start, IntPredicate allowed) {
        int before = states.size();
        add(start);
        for (int i = before; i < states.size(); i++) {
            for (Heading heading : Heading.ALL) {
                int next = rules.step(states.get(i), heading);
                if (next >= 0 && allowed.test(next)) {
                    add(next);
                }
            }
        }
        return states.size() - before;
    }

    private void add(int state) {
        if (seen.get(state) == 0) {
            seen.set(state, 1);
            states.add(state);
        }
    }
}
