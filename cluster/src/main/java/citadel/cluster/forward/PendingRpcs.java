package citadel.cluster.forward;

import citadel.api.RpcReply;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** The RPCs that have gone to a room on another node and have had no reply. Thread-safe. */
final class PendingRpcs {
    /** Overflow rule: the oldest is forgotten. An interceptor may drop any number without a reply. */
    private static final int MAX_CALLS = 1024;

    private final Deque<Long> requestIds = new ArrayDeque<>(1);

    /** Takes any of the client's frames, positioned at its kind. */
    void sent(ByteBuffer frame) {
        if (isCall(frame)) {
            add(Frames.bodyOf(frame).getLong());
        }
    }

    /** Takes a frame that was {@link #sent}, and that the room has returned unread. */
    void returned(ByteBuffer frame) {
        if (isCall(frame)) {
            remove(Frames.bodyOf(frame).getLong());
        }
    }

    /** Takes any whole frame for the client. */
    void received(byte[] frame) {
        if (Frames.kindOf(frame) == MessageKind.RPC_REPLY && frame.length >= Frames.HEADER_BYTES + Long.BYTES) {
            remove(ByteBuffer.wrap(frame).getLong(Frames.HEADER_BYTES));
        }
    }

    synchronized void fail(Session session, String error) {
        requestIds.forEach(id -> session.send(Frames.rpcReply(id, RpcReply.error(error)), true));
    }

    private static boolean isCall(ByteBuffer frame) {
        return Frames.kindOf(frame) == MessageKind.RPC && frame.remaining() >= Frames.KIND_BYTES + Long.BYTES;
    }

    private synchronized void add(long requestId) {
        if (requestIds.size() == MAX_CALLS) {
            requestIds.remove();
        }
        requestIds.add(requestId);
    }

    private synchronized void remove(long requestId) {
        requestIds.removeFirstOccurrence(requestId);
    }
}
