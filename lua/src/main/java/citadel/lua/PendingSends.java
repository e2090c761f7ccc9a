package citadel.lua;

import citadel.engine.room.Scope;
import citadel.engine.room.Session;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code send} and {@code broadcast}. Messages wait until the hook has returned, so a runaway hook floods nobody. */
final class PendingSends {
    /** @param target null for a broadcast */
    private record Letter(@Nullable Session target, ByteBuffer frame, boolean reliable) {}

    private final Scope scope;
    private final List<Letter> letters = new ArrayList<>();
    private long delivered;
    private int bodyBytes;
    private @Nullable Session sender;

    PendingSends(Scope scope) {
        this.scope = scope;
    }

    void install(LuaTable citadel) {
        Lua.define(citadel, "send", this::send);
        Lua.define(citadel, "broadcast", args -> queue(null, args, 1));
    }

    /** Starts a hook. Its sender can be sent to even if it is no member. */
    void begin(@Nullable Session sender) {
        this.sender = sender;
    }

    void deliver(@Nullable Session leftOutOfBroadcasts) {
        for (Letter letter : letters) {
            if (letter.target() == null) {
                scope.broadcast(letter.frame().array(), letter.reliable(), leftOutOfBroadcasts);
                boolean skipsOne = leftOutOfBroadcasts != null && scope.member(leftOutOfBroadcasts.id()) != null;
                delivered += scope.members().size() - (skipsOne ? 1 : 0);
            } else {
                letter.target().send(letter.frame().array(), letter.reliable());
                delivered++;
            }
        }
        discard();
    }

    /** How many messages have gone out so far, counting each receiver. */
    long delivered() {
        return delivered;
    }

    boolean isEmpty() {
        return letters.isEmpty();
    }

    void discard() {
        letters.clear();
        bodyBytes = 0;
        sender = null;
    }

    private LuaValue send(Args args) {
        long id = args.integer(1);
        Session target = sender != null && sender.id() == id ? sender : scope.member(id);
        if (target != null) {
            return queue(target, args, 2);
        }
        // A mistake in the other arguments should show whether or not the target is there.
        encode(args, 2);
        return LuaValue.NONE;
    }

    private LuaValue queue(@Nullable Session target, Args args, int kindPosition) {
        ByteBuffer frame = encode(args, kindPosition);
        int size = frame.capacity() - Frames.HEADER_BYTES;
        if (letters.size() == Limits.MESSAGES_PER_HOOK || bodyBytes + size > Limits.SENT_BYTES_PER_HOOK) {
            throw new ScriptError("one hook may send " + Limits.MESSAGES_PER_HOOK + " messages and "
                    + (Limits.SENT_BYTES_PER_HOOK >> 20) + " MiB; spread them over several ticks");
        }
        bodyBytes += size;
        letters.add(new Letter(target, frame, !args.flag(kindPosition + 2)));
        return LuaValue.NONE;
    }

    private static ByteBuffer encode(Args args, int kindPosition) {
        int kind = args.integer(kindPosition, 0, MessageKind.MAX);
        LuaString body = args.string(kindPosition + 1);
        if (body.length() > Limits.BODY_BYTES) {
            throw args.error(kindPosition + 1, "a body may have " + Limits.BODY_BYTES + " bytes, not " + body.length());
        }
        return Frames.allocate(kind, body.length()).put(body.m_bytes, body.m_offset, body.m_length);
    }
}
