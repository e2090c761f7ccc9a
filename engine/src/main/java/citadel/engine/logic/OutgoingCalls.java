package citadel.engine.logic;

import citadel.api.ArgumentException;
import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.spatial.rate.TokenBucket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * The rooms that one scope creates and the messages that it sends, within its limits. For that scope's thread.
 *
 * <p>Messages to one receiver go in batches, and a batch leaves only when the one before has been handled. That keeps
 * their order on any route. It also keeps a backlog at its sender, where it takes no space from the messages of others.
 */
final class OutgoingCalls {
    // The reasons in citadel_refusals_total.
    private static final String CREATION_RATE = "room_creation_rate";
    private static final String MESSAGE_RATE = "room_message_rate";
    private static final String MESSAGE_LOST = "room_message_lost";
    static final List<String> REFUSALS = List.of(CREATION_RATE, MESSAGE_RATE, MESSAGE_LOST);

    private static final int BATCH_MESSAGES = 32;

    /** A message counts as one more for every so many bytes. */
    private static final int BYTES_PER_MESSAGE = 1024;

    private final LogicRunner runner;
    private final TokenBucket creations;
    private final TokenBucket messages;

    /** Has an entry, which may be empty, for each receiver that a batch is on its way to. */
    private final Map<RoomRef, Queue<PlainValue>> waitingByReceiver = new HashMap<>();

    /** The weight of the messages that have not been handled, and their size. */
    private int unhandled;

    private long unhandledBytes;

    OutgoingCalls(LogicRunner runner) {
        this.runner = runner;
        long now = runner.host.nanoTime();
        creations = new TokenBucket(Scope.MAX_NEW_ROOMS_PER_SECOND, Scope.MAX_NEW_ROOMS_AT_ONCE, now);
        messages = new TokenBucket(Scope.MAX_ROOM_MESSAGES, Scope.MAX_ROOM_MESSAGES, now);
    }

    CompletableFuture<Long> createRoom(String name, RoomSpec spec) {
        runner.host.checkRoomName(name);
        if (!creations.take(1, runner.host.nanoTime())) {
            runner.host.refusalCounter(CREATION_RATE).run();
            return CompletableFuture.failedFuture(
                    new RoomException(RoomException.Reason.BUSY, "the game creates rooms too fast; try again later"));
        }
        return runner.track(() -> runner.services.createRoom(name, spec));
    }

    boolean send(RoomRef to, PlainValue value) {
        if (value.sizeBytes() > Scope.MAX_ROOM_MESSAGE_BYTES) {
            throw new ArgumentException("value", "a message may take " + (Scope.MAX_ROOM_MESSAGE_BYTES >> 10) + " KiB");
        }
        RoomRef receiver = canonical(to);
        int weight = weight(value);
        if (unhandled + weight > Scope.MAX_ROOM_MESSAGES || !messages.take(weight, runner.host.nanoTime())) {
            runner.host.refusalCounter(MESSAGE_RATE).run();
            return false;
        }
        unhandled += weight;
        unhandledBytes += value.sizeBytes();
        Queue<PlainValue> waiting = waitingByReceiver.get(receiver);
        if (waiting != null) {
            waiting.add(value);
        } else {
            waiting = new ArrayDeque<>(List.of(value));
            waitingByReceiver.put(receiver, waiting);
            sendBatch(receiver, waiting);
        }
        return true;
    }

    long unhandledBytes() {
        return unhandledBytes;
    }

    /** A reply must share its queue with the messages that are sent by name, or it could overtake them. */
    private RoomRef canonical(RoomRef to) {
        String name = to.name();
        if (name != null) {
            // A client's name that was not UTF-8 has more bytes once it is decoded, but never more characters.
            int maxBytes = runner.host.settings.limits().nameBytes();
            if (name.isEmpty() || name.length() > maxBytes) {
                throw new ArgumentException("name", "must have from 1 to " + maxBytes + " bytes");
            }
            return RoomRef.named(name);
        }
        return to.isLobby() && Objects.equals(to.node(), runner.services.node()) ? RoomRef.LOBBY : to;
    }

    private void sendBatch(RoomRef receiver, Queue<PlainValue> waiting) {
        List<PlainValue> batch = new ArrayList<>();
        while (batch.size() < BATCH_MESSAGES && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        var unused = runner.track(() -> runner.services.deliver(receiver, batch))
                .whenComplete((none, failure) -> {
                    unhandled -= batch.stream().mapToInt(OutgoingCalls::weight).sum();
                    unhandledBytes -=
                            batch.stream().mapToLong(PlainValue::sizeBytes).sum();
                    if (failure != null) {
                        reportLoss(receiver, failure);
                    }
                    if (waiting.isEmpty()) {
                        waitingByReceiver.remove(receiver);
                    } else {
                        sendBatch(receiver, waiting);
                    }
                });
    }

    private void reportLoss(RoomRef receiver, Throwable failure) {
        runner.host.refusalCounter(MESSAGE_LOST).run();
        RoomException cause = RoomException.of(failure);
        boolean isInDoubt = cause.reason() == RoomException.Reason.UNREACHABLE;
        String to = receiver.isLobby()
                ? "a lobby"
                : "the room " + Objects.requireNonNullElse(receiver.name(), receiver.id());
        runner.report(Fault.warning(
                runner.runsScript() ? "send_to_room" : "sendToRoom",
                "a message to " + to + (isInDoubt ? " may be lost: " : " is dropped: ") + cause.getMessage()));
    }

    private static int weight(PlainValue message) {
        return 1 + (int) (message.sizeBytes() / BYTES_PER_MESSAGE);
    }
}
