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
        post(call, 0, answer);
        // Messages are never given up on here, or their sender's next ones could overtake them.
        return call instanceof RoomCall.Messages
                ? answer
                : answer.orTimeout(RoomCalls.MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** @param step the index of the next message, if the call has messages */
    private void post(RoomCall call, int step, CompletableFuture<PlainValue> answer) {
        (call instanceof RoomCall.Messages ? messages : room.strand).post(() -> run(call, step, answer));
    }

    private void run(RoomCall call, int step, CompletableFuture<PlainValue> answer) {
        boolean goesOn = false;
        try {
            if (room.isClosed() || answer.isDone()) {
                // A sender tries a name again after this failure, so it must mean that nothing was done.
                throw new RoomException(step == 0 ? Reason.NO_SUCH_ROOM : Reason.UNREACHABLE, "no such room");
            } else if (room instanceof LocalRoom local && !local.hasLogic()) {
                // The lobby has yet to post the room's first task.
                room.manager.lobby().post(() -> post(call, step, answer));
                goesOn = true;
            } else if (call instanceof RoomCall.Messages batch) {
                prepareForHook();
                room.logic().onRoomMessage(batch.values().get(step), batch.from());
                goesOn = step + 1 < batch.values().size();
                if (goesOn) {
                    // One message at a time, so that the senders take turns.
                    post(call, step + 1, answer);
                } else {
                    answer.complete(PlainValue.NIL);
                }
            } else if (call instanceof RoomCall.Admin admin) {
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
                answer.complete(
                        new RoomStatus(local.info(), room.manager.shutdown().refusesNewRooms()).toPlain());
            }
        } catch (RoomException e) {
            answer.completeExceptionally(e);
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            answer.completeExceptionally(new RoomException(Reason.ROOM_FAILED, "internal error"));
            throw e;
        } finally {
            if (!goesOn) {
                waiting.decrementAndGet();
            }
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
