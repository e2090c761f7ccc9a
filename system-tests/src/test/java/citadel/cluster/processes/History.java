package citadel.cluster.processes;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What clients saw, and what was done to the nodes, on one monotonic clock. It judges from that alone, and knows
 * nothing of leases or Redis. For any thread.
 */
final class History {
    /**
     * A room let a player in, at some moment between {@code asked} and {@code answered}.
     *
     * @param entrant the room's own count of those it has let in, from 1
     */
    record Admission(String name, long room, String node, int entrant, long asked, long answered) {}

    private record Span(String node, long from, long to) {}

    private final List<Admission> admissions = new ArrayList<>();
    private final Map<Admission, Long> departures = new HashMap<>();
    private final List<Long> participants = new ArrayList<>();
    private final List<Span> pauses = new ArrayList<>();
    private final List<Span> troubles = new ArrayList<>();

    synchronized void loggedIn(long participant) {
        participants.add(participant);
    }

    synchronized void admitted(Admission admission) {
        admissions.add(admission);
    }

    /** The player has done nothing to leave before this time. */
    synchronized void leaving(Admission admission, long time) {
        departures.put(admission, time);
    }

    /** The node ran no instruction between these times. */
    synchronized void paused(String node, long from, long to) {
        pauses.add(new Span(node, from, to));
    }

    /** Between these times the node's rooms may lose their names while they have players. */
    synchronized void troubled(String node, long from, long to) {
        troubles.add(new Span(node, from, to));
    }

    synchronized List<Admission> admissions() {
        return List.copyOf(admissions);
    }

    synchronized List<String> violations() {
        List<String> found = new ArrayList<>();
        findRepeatedIds(found);
        for (List<Admission> underOneName :
                admissions.stream().collect(groupingBy(Admission::name)).values()) {
            Map<Long, List<Admission>> rooms = underOneName.stream().collect(groupingBy(Admission::room));
            for (List<Admission> room : rooms.values()) {
                findIntruders(room, underOneName, found);
            }
        }
        return found;
    }

    private void findRepeatedIds(List<String> found) {
        Set<Long> seen = new HashSet<>();
        participants.stream().filter(id -> !seen.add(id)).forEach(id -> found.add("two participants had the id " + id));
        admissions.stream().collect(groupingBy(Admission::room)).forEach((id, entries) -> {
            long places = entries.stream()
                    .map(entry -> List.of(entry.name, entry.node))
                    .distinct()
                    .count();
            if (places > 1
                    || entries.stream().map(Admission::entrant).distinct().count() < entries.size()) {
                found.add("two rooms had the id " + id);
            }
        });
    }

    /**
     * A room holds its name from its first admission to its last, and also for as long as it has a player and its node
     * is in no trouble. No other room may have admitted anyone under that name in the meantime.
     */
    private void findIntruders(List<Admission> room, List<Admission> underOneName, List<String> found) {
        long heldFrom = room.stream().mapToLong(Admission::answered).min().orElseThrow();
        long heldTo = room.stream().mapToLong(this::surelyHeldUntil).max().orElseThrow();
        long id = room.get(0).room;
        underOneName.stream()
                .filter(other -> other.room != id && heldFrom < earliest(other) && other.answered < heldTo)
                .findFirst()
                .ifPresent(other -> found.add(other + " while room " + id + " had the name"));
    }

    private long surelyHeldUntil(Admission admission) {
        long earliest = earliest(admission);
        long until = departures.getOrDefault(admission, earliest);
        for (Span trouble : troubles) {
            if (trouble.node.equals(admission.node) && trouble.to > admission.asked) {
                until = Math.min(until, trouble.from);
            }
        }
        return Math.max(earliest, until);
    }

    /** What was asked of a paused node cannot have been granted before it woke. */
    private long earliest(Admission admission) {
        return pauses.stream()
                .filter(pause -> pause.node.equals(admission.node) && pause.from < admission.asked)
                .mapToLong(Span::to)
                .reduce(admission.asked, Math::max);
    }
}
