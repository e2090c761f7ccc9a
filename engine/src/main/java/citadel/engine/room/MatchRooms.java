package citadel.engine.room;

import citadel.api.RoomRef;
import citadel.engine.scheduler.Strand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link MatchQueue} knows of the rooms. The room list of a cluster lags, so it also asks rooms themselves, and
 * keeps their answers until the list has caught up. For the matcher's strand.
 */
final class MatchRooms {
    /** Well over the lag of the list. */
    private static final long MEMORY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A room that takes longer to answer is passed over, so that a lost node does not stop the queue. */
    private static final int MAX_ANSWER_SECONDS = 3;

    /** @param number higher for a later question */
    private record Question(long number, long roomId, long nanos, CompletableFuture<RoomStatus> status) {}

    /**
     * @param number that of its question
     * @param info null for a room that is gone, silent or on a node that drains
     * @param listed what the list had at that time
     */
    private record Answer(
            long number, @Nullable RoomInfo info, @Nullable RoomInfo listed, long nanos) {}

    private final RoomManager manager;
    private final Strand strand;
    private final Set<Question> questions = new LinkedHashSet<>();
    private final Map<Long, Answer> answers = new HashMap<>();

    /** The rooms that have answered since {@link #forgetFresh}. */
    private final Set<Long> fresh = new HashSet<>();

    private long questionsAsked;

    MatchRooms(RoomManager manager, Strand strand) {
        this.manager = manager;
        this.strand = strand;
    }

    /** The listed rooms that have a free seat, in no order. */
    @SuppressWarnings(
            "ReferenceEquality") // An equal entry that is another object shows that the room has changed twice.
    List<RoomInfo> withFreeSeats() {
        Map<Long, RoomInfo> list = manager.registry().infoOfAllNodes();
        answers.entrySet()
                .removeIf(answer ->
                        !fresh.contains(answer.getKey()) && answer.getValue().listed != list.get(answer.getKey()));
        return Stream.concat(
                        list.values().stream().filter(room -> !answers.containsKey(room.id())),
                        answers.values().stream().map(Answer::info))
                .filter(room -> room != null && room.listed() && room.hasFreeSeats(1))
                .toList();
    }

    boolean isFresh(RoomInfo room) {
        return fresh.contains(room.id());
    }

    void forgetFresh() {
        fresh.clear();
    }

    boolean isAsking(long roomId) {
        return questions.stream().anyMatch(question -> question.roomId == roomId);
    }

    /** Asks a room for its state. The task runs when the room has answered, or has failed to. */
    void ask(long roomId, Runnable then) {
        Question question = new Question(
                ++questionsAsked, roomId, manager.nanoTime(), manager.calls().describe(RoomRef.withId(roomId)));
        questions.add(question);
        var unused = question.status.whenComplete((status, failure) -> strand.post(() -> {
            questions.remove(question);
            Answer last = answers.get(roomId);
            if (last == null || last.number < question.number) {
                RoomInfo info = failure != null || status.draining() ? null : status.info();
                RoomInfo listed = manager.registry().infoOfAllNodes().get(roomId);
                answers.put(roomId, new Answer(question.number, info, listed, manager.nanoTime()));
                fresh.add(roomId);
            }
            then.run();
        }));
    }

    /** The seats of an offer that has ended may be on their way back. Counting them as free has the room asked again. */
    void doubtReservedSeats(long roomId) {
        Answer answer = answers.get(roomId);
        if (answer != null && answer.info != null && answer.info.reserved() > 0) {
            answers.put(roomId, new Answer(answer.number, answer.info.withoutReserved(), answer.listed, answer.nanos));
            fresh.remove(roomId);
        }
    }

    /** Returns whether it must be polled again. */
    boolean poll(long nowNanos) {
        questions.stream()
                .takeWhile(question -> nowNanos - question.nanos >= TimeUnit.SECONDS.toNanos(MAX_ANSWER_SECONDS))
                .forEach(question -> question.status.cancel(false));
        answers.values().removeIf(answer -> nowNanos - answer.nanos >= MEMORY_NANOS);
        return !answers.isEmpty() || !questions.isEmpty();
    }
}
