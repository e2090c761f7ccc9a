package citadel.testkit;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomCalls;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Does to a {@link TestEngine} what a game's backend does through the HTTP API. Each method throws a {@link
 * RoomException} where the backend would get an error.
 */
public final class AdminClient {
    private final TestEngine test;
    private final RoomCalls calls;

    AdminClient(TestEngine test) {
        this.test = test;
        calls = test.engine.rooms().calls();
    }

    /** Creates an empty room, and returns its id. */
    public long createRoom(String name, RoomSpec spec) {
        return await(calls.create(NewRoom.of(name, spec)));
    }

    /**
     * Calls the {@code onAdmin} of a room or of {@link RoomRef#LOBBY}, and returns its answer. It runs ticks if that has
     * to wait.
     *
     * @param value anything that {@link PlainValue#of} takes
     */
    public PlainValue call(RoomRef room, @Nullable Object value) {
        return await(calls.ask(room, new RoomCall.Admin(PlainValue.of(value))));
    }

    /** Ends a room, and tells its members the reason. */
    public void closeRoom(RoomRef room, String reason) {
        await(calls.ask(room, new RoomCall.Close(reason)));
    }

    /** Removes a player from the room that it is in. */
    public void kick(FakePlayer player, String reason) {
        RoomRef room = player.roomId() == 0 ? RoomRef.LOBBY : RoomRef.withId(player.roomId());
        await(calls.ask(room, new RoomCall.Kick(player.id(), null, reason, false)));
    }

    private <T> T await(CompletableFuture<T> answer) {
        test.settle();
        test.advanceUntil(answer::isDone, RoomCalls.MAX_WAIT);
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw RoomException.of(e);
        }
    }
}
