package citadel.engine.room;

import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The answer to an RPC: the reply's bytes, or the text of an error. */
public record RpcReply(boolean ok, ByteBuffer body) {
    static RpcReply of(String text) {
        return new RpcReply(true, StandardCharsets.UTF_8.encode(text));
    }

    public static RpcReply error(String text) {
        return new RpcReply(false, StandardCharsets.UTF_8.encode(text));
    }

    byte[] frame(long requestId) {
        return Frames.rpcReply(requestId, ok, body);
    }
}
