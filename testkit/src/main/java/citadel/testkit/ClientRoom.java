package citadel.testkit;

import citadel.api.Message;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.testkit.FakePlayer.JoinedRoom;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Which room a {@link FakePlayer} has been told that it is in, and what the game has done to it. */
final class ClientRoom {
    @Nullable
    JoinedRoom current;

    @Nullable
    Notice lastNotice;

    private final TestEngine engine;
    private final ClientWorld world;
    private final Runnable onJoinAnswered;

    /** Whether the last notice has yet to be followed by the frame that it explains. */
    private boolean isNoticeOpen;

    ClientRoom(TestEngine engine, ClientWorld world, Runnable onJoinAnswered) {
        this.engine = engine;
        this.world = world;
        this.onJoinAnswered = onJoinAnswered;
    }

    long id() {
        return current == null ? 0 : current.id();
    }

    /** Why a player that has just been let in is in no room. */
    String whyOut() {
        return lastNotice == null || lastNotice.cause() == Notice.Cause.ROOM_CLOSED
                ? "the room closed at once"
                : "the game removed the player at once";
    }

    /** Returns false if the frame is about something else. */
    boolean read(Message message, ByteBuffer body) {
        switch (message.kind()) {
            case MessageKind.JOINED -> {
                if (!isNoticeOpen) {
                    onJoinAnswered.run();
                }
                JoinedRoom joined = new JoinedRoom(body.getLong(), ShortText.read(body), ShortText.read(body));
                if (joined.id() != id()) {
                    set(joined);
                }
            }
            case MessageKind.LEAVE -> set(null);
            case MessageKind.ROOM_CLOSED -> {
                lastNotice = isNoticeOpen ? lastNotice : new Notice(Notice.Cause.ROOM_CLOSED, "");
                set(null);
            }
            case MessageKind.NOTICE -> {
                lastNotice = Notice.read(body);
                if (lastNotice.cause() == Notice.Cause.DISCONNECTED) {
                    set(null);
                }
            }
            case MessageKind.RESUME -> readResume(body);
            default -> {
                return false;
            }
        }
        isNoticeOpen = message.kind() == MessageKind.NOTICE;
        return true;
    }

    private void readResume(ByteBuffer body) {
        int status = body.get();
        if (status == Frames.DISCONNECTED_STATUS) {
            lastNotice = new Notice(Notice.Cause.DISCONNECTED, ShortText.read(body));
        }
        if (status != 0) {
            set(null);
        }
    }

    void set(@Nullable JoinedRoom joined) {
        current = joined;
        world.changeRoom();
        if (joined != null) {
            // A real client knows its maps' units. The answer comes before the test's call returns.
            var unused = engine.engine.rooms().registry().look(joined.id(), open -> {
                if (id() == joined.id()) {
                    world.centimetresPerUnit = 100 / open.world().frame().unitsPerMeter();
                }
                return true;
            });
        }
    }
}
