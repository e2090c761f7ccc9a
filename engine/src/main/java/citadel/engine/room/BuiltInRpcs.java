package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/** The frames that a room cannot deal with alone: they move a session, or ask something of its own node. */
final class BuiltInRpcs {
    private BuiltInRpcs() {}

    /** Takes a frame from its kind on, and leaves it as it is. */
    static boolean includes(ByteBuffer frame) {
        int kind = Frames.kindOf(frame);
        if (kind != MessageKind.RPC) {
            return kind == MessageKind.JOIN_BY_NAME || kind == MessageKind.JOIN_BY_ID || kind == MessageKind.LEAVE;
        }
        int methodAt = Frames.KIND_BYTES + Long.BYTES;
        byte[] method = frame.remaining() < methodAt
                ? null
                : Frames.readString(frame.duplicate().position(frame.position() + methodAt));
        return method != null && isOwnMethod(new String(method, UTF_8));
    }

    static boolean isOwnMethod(String method) {
        return method.equals(RoomDirectory.METHOD)
                || method.equals(Resumptions.METHOD)
                || method.equals(RoomLocator.METHOD);
    }

    /** Whether a frame is a well-formed join or call of the server's own, with no name longer than allowed. */
    static boolean canRun(ByteBuffer frame, int nameBytes) {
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

    /** Bytes that are not UTF-8 grow when read as text, and that text may go back to the client as the map's name. */
    static boolean isShortEnough(byte[] roomName, int nameBytes) {
        return roomName.length <= nameBytes
                && new RoomName(roomName).text().getBytes(UTF_8).length <= Frames.MAX_STRING_BYTES;
    }

    /** Acts on a frame that {@link #canRun}, for a session that is in hand. */
    static void run(Lobby lobby, Session session, ByteBuffer frame) {
        int kind = Short.toUnsignedInt(frame.getShort());
        if (kind == MessageKind.RPC) {
            long requestId = frame.getLong();
            answer(lobby, session, requestId, new String(string(frame), UTF_8), frame);
        } else {
            lobby.route(
                    session,
                    kind == MessageKind.JOIN_BY_ID
                            ? new JoinRequest.ById(frame.getLong())
                            : new JoinRequest.ByName(new RoomName(string(frame))));
        }
    }

    /** Answers one of the server's own methods, and sends the session home. */
    static void answer(Lobby lobby, Session session, long requestId, String method, ByteBuffer payload) {
        switch (method) {
            case RoomDirectory.METHOD -> lobby.directory.answer(session, requestId, payload);
            case RoomLocator.METHOD -> lobby.locator.answer(session, requestId, payload);
            default -> {
                session.send(Frames.rpcReply(requestId, lobby.resumptions.optIn(session)), true);
                session.home().resume(session);
            }
        }
    }

    private static byte[] string(ByteBuffer body) {
        return Frames.read(body, Short.toUnsignedInt(body.getShort()));
    }
}
