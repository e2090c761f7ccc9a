package citadel.cook.godot.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Numbers repeated names from 2, as Godot's glTF reader does across a whole file. */
final class UniqueNames {
    private final String separator;
    private final Predicate<String> isReserved;
    private final Set<String> used = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    UniqueNames(String separator, Predicate<String> isReserved) {
        this.separator = separator;
        this.isReserved = isReserved;
    }

    boolean has(String name) {
        return used.contains(name) || isReserved.test(name);
    }

    String take(String wanted) {
        String name = wanted;
        while (has(name)) {
            name = wanted + separator + (1 + lastNumbers.merge(wanted, 1, Integer::sum));
        }
        used.add(name);
        return name;
    }
}
