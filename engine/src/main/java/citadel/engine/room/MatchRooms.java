package citadel.engine.room;

import citadel.api.RoomRef;
import citadel.engine.scheduler.Strand;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one {@link MatchQueue} knows of the rooms that fit its filter. The room list of a cluster lags, so it also asks rooms
 * themselves, one at a time, and keeps their answers until the list has caught up. For the matcher's strand.
 */
final class MatchRooms {
    /** Well over the lag of the list. */
    private static final long MEMORY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A room that takes longer to answer is passed over, so that a lost node does not stop the queue. */
    private static final int MAX_ANSWER_SECONDS = 3;

    /**
     * @param info null for a room that is gone, silent or on a node that drains
     * @param listed what the list had at that time
     */
    private record Answer(@Nullable RoomInfo info, @Nullable RoomInfo listed, long nanos) {}

    private final RoomManager manager;
    private final Strand strand;
    private final RoomCriteria filter;
    private final Map<Long, Answer> answers = new HashMap<>();

    /** When each room last had an offer end, unless it has been asked since. */
    private final Map<Long, Long> changedNanos = new LinkedHashMap<>();

    private @Nullable CompletableFuture<RoomStatus> question;
    private long askedNanos;

    MatchRooms(RoomManager manager, Strand strand, RoomCriteria filter) {
        this.manager = manager;
        this.strand = strand;
        this.filter = filter;
    }

    /** In ascending order of id. */
    @SuppressWarnings(
            "ReferenceEquality") // An equal entry that is another object shows that the room has changed twice.
    List<RoomInfo> withFreeSeats() {
        Map<Long, RoomInfo> list = manager.registry().infoOfAllNodes();
        answers.entrySet().removeIf(answer -> answer.getValue().listed != list.get(answer.getKey()));
        return Stream.concat(
                        list.values().stream().filter(room -> fits(room) && !answers.containsKey(room.id())),
                        answers.values().stream().map(Answer::info).filter(room -> room != null && fits(room)))
                .sorted(Comparator.comparingLong(RoomInfo::id))
                .toList();
    }

    void markChanged(long roomId) {
        changedNanos.put(roomId, manager.nanoTime());
    }

    /** A room that must be asked before another is created, or 0. */
    long anyChanged() {
        return changedNanos.isEmpty() ? 0 : changedNanos.keySet().iterator().next();
    }

    boolean isAsking() {
        return question != null;
    }

    void ask(long roomId, Runnable then) {
        changedNanos.remove(roomId);
        askedNanos = manager.nanoTime();
        question = manager.calls().describe(RoomRef.withId(roomId));
        var unused = question.whenComplete((status, failure) -> strand.post(() -> {
            question = null;
            RoomInfo info = failure != null || status.draining() ? null : status.info();
            answers.put(
                    roomId, new Answer(info, manager.registry().infoOfAllNodes().get(roomId), manager.nanoTime()));
            then.run();
        }));
    }

    /** Returns whether it still knows anything that the list may not. */
    boolean poll(long nowNanos) {
        if (question != null && nowNanos - askedNanos >= TimeUnit.SECONDS.toNanos(MAX_ANSWER_SECONDS)) {
            question.cancel(false);
        }
        answers.values().removeIf(answer -> nowNanos - answer.nanos >= MEMORY_NANOS);
        changedNanos.values().removeIf(nanos -> nowNanos - nanos >= MEMORY_NANOS);
        return !answers.isEmpty() || !changedNanos.isEmpty();
    }

    private boolean fits(RoomInfo room) {
        return room.listed() && room.hasFreeSeats(1) && filter.matches(room);
    }
}
