package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.Session;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Carries out the {@linkplain RoomCall calls} to one room or lobby. All but {@link #post} runs on that room's strand. */
final class IncomingCalls {
    /** Overflow rule: a further call fails with {@code BUSY}. A room that sends messages has one call here at a time. */
    static final int MAX_WAITING = 4096;

    private final AbstractRoom room;

    /** Messages have their own queue, so that however many wait, the room's ticks and frames get their turns. */
    private final Strand messages;

    private final AtomicInteger waiting = new AtomicInteger();

    IncomingCalls(AbstractRoom room) {
        this.room = room;
        messages = room.strand.newQueue();
    }

    /** May be called from any thread. */
    CompletableFuture<PlainValue> post(RoomCall call) {
        if (waiting.incrementAndGet() > MAX_WAITING) {
            waiting.decrementAndGet();
            return CompletableFuture.failedFuture(new RoomException(Reason.BUSY));
        }
        CompletableFuture<PlainValue> answer = new CompletableFuture<>();
        if (room instanceof LocalRoom local && !local.hasLogic()) {
            // The lobby's current task may have yet to post the room's first one.
            room.manager.lobby().post(() -> room.post(() -> enqueue(call, answer)));
        } else {
            enqueue(call, answer);
        }
        // A message has nobody waiting for it, so it is better late than lost.
        return call instanceof RoomCall.Messages
                ? answer
                : answer.orTimeout(RoomCalls.MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void enqueue(RoomCall call, CompletableFuture<PlainValue> answer) {
        if (call instanceof RoomCall.Messages batch) {
            // All are queued now, so that a sender that gives up on this batch cannot overtake it with the next.
            for (int i = 0; i < batch.values().size(); i++) {
                int index = i;
                messages.post(() -> deliver(batch, index, answer));
            }
        } else {
            room.post(() -> run(call, answer));
        }
    }

    private void deliver(RoomCall.Messages batch, int index, CompletableFuture<PlainValue> answer) {
        try {
            // At a stop the lobby outlives the rooms, and so can take their last messages.
            if (room.isLobby() ? room.manager.shutdown().hasLobbyEnded() : room.isClosed()) {
                // A cluster tries the name again after NO_SUCH_ROOM, so that must mean that nothing was delivered.
                answer.completeExceptionally(
                        index == 0
                                ? new RoomException(Reason.NO_SUCH_ROOM)
                                : new RoomException(Reason.ROOM_FAILED, "the room has ended"));
            } else {
                prepareForHook();
                room.logic().onRoomMessage(batch.values().get(index), batch.from());
            }
        } finally {
            if (index == batch.values().size() - 1) {
                waiting.decrementAndGet();
                answer.complete(PlainValue.NIL);
            }
        }
    }

    private void run(RoomCall call, CompletableFuture<PlainValue> answer) {
        waiting.decrementAndGet();
        try {
            if (room.isClosed()) {
                throw new RoomException(Reason.NO_SUCH_ROOM);
            } else if (!answer.isDone()) {
                carryOut(call, answer);
            }
        } catch (RoomException e) {
            answer.completeExceptionally(e);
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            answer.completeExceptionally(new RoomException(Reason.ROOM_FAILED, "internal error"));
            throw e;
        }
    }

    private void carryOut(RoomCall call, CompletableFuture<PlainValue> answer) {
        if (call instanceof RoomCall.Admin admin) {
            prepareForHook();
            var unused = room.logic()
                    .onAdmin(admin.value())
                    .handle((value, failure) ->
                            failure == null ? answer.complete(value) : answer.completeExceptionally(failure));
        } else if (call instanceof RoomCall.Kick kick) {
            PlainValue count = PlainValue.of(kick(kick));
            // The members are removed by tasks that come before this one.
            room.post(() -> answer.complete(count));
        } else if (!(room instanceof LocalRoom local)) {
            throw new RoomException(Reason.NO_SUCH_ROOM);
        } else if (call instanceof RoomCall.Close close) {
            local.logic().close(close.reason());
            local.whenClosed(() -> answer.complete(PlainValue.NIL));
        } else {
            answer.complete(new RoomStatus(local.info(), room.manager.shutdown().refusesNewRooms()).toPlain());
        }
    }

    private void prepareForHook() {
        if (room instanceof LocalRoom local) {
            local.ensureCreated();
        }
    }

    private int kick(RoomCall.Kick kick) {
        String user = kick.userId();
        List<Session> targets = user == null
                ? Stream.ofNullable(room.member(kick.participantId())).toList()
                : room.members.values().stream()
                        .filter(member -> user.equals(member.userId()))
                        .toList();
        int count = 0;
        for (Session target : targets) {
            boolean isRemoved = kick.disconnect()
                    ? room.logic().disconnect(target, kick.reason())
                    : room instanceof LocalRoom local && local.logic().kick(target, kick.reason());
            count += isRemoved ? 1 : 0;
        }
        if (count == 0) {
            throw new RoomException(Reason.NO_SUCH_PLAYER);
        }
        return count;
    }
}
