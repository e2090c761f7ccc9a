package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/**
 * Recognises the frames that a room cannot handle alone: joins, {@code leave} and the built-in RPCs. Each method takes a
 * frame that is positioned at its kind.
 */
public final class ControlFrames {
    private ControlFrames() {}

    /** Whether the frame is one of those. Its position does not change. */
    public static boolean includes(ByteBuffer frame) {
        int kind = Frames.kindOf(frame);
        if (kind != MessageKind.RPC) {
            return kind == MessageKind.JOIN_BY_NAME || kind == MessageKind.JOIN_BY_ID || kind == MessageKind.LEAVE;
        }
        int methodAt = Frames.KIND_BYTES + Long.BYTES;
        byte[] method = frame.remaining() < methodAt
                ? null
                : Frames.readString(frame.duplicate().position(frame.position() + methodAt));
        return method != null && BuiltInRpcs.isBuiltIn(new String(method, UTF_8));
    }

    /** Passes a held session and a {@linkplain #isRunnable runnable} frame to the session's host. */
    public static void run(Session session, ByteBuffer frame) {
        int kind = Short.toUnsignedInt(frame.getShort());
        if (kind == MessageKind.RPC) {
            long requestId = frame.getLong();
            session.host().callBuiltIn(session, requestId, new String(string(frame), UTF_8), frame);
        } else if (kind == MessageKind.JOIN_BY_ID) {
            session.host().join(session, new JoinRequest.ById(frame.getLong()));
        } else {
            session.host().join(session, new JoinRequest.ByName(string(frame)));
        }
    }

    /** Whether the frame is a well-formed join or built-in RPC, with no name that is too long. */
    static boolean isRunnable(ByteBuffer frame, int nameBytes) {
        ByteBuffer body = Frames.bodyOf(frame);
        return switch (Frames.kindOf(frame)) {
            case MessageKind.JOIN_BY_ID -> body.remaining() >= Long.BYTES;
            case MessageKind.RPC -> includes(frame);
            case MessageKind.JOIN_BY_NAME -> {
                byte[] name = Frames.readString(body);
                yield name != null && isShortEnough(name, nameBytes);
            }
            default -> false;
        };
    }

    /** Invalid UTF-8 grows when it is decoded, and the decoded name may go back to the client as the map's name. */
    static boolean isShortEnough(byte[] roomName, int nameBytes) {
        return roomName.length <= nameBytes
                && new String(roomName, UTF_8).getBytes(UTF_8).length <= Frames.MAX_STRING_BYTES;
    }

    private static byte[] string(ByteBuffer body) {
        return requireNonNull(Frames.readString(body));
    }
}
