package citadel.lua.bindings;

import citadel.api.Message;
import citadel.api.Player;
import citadel.api.Scope;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code send} and {@code broadcast}. Messages wait until the hook has returned or waits, so a runaway hook floods nobody. */
public final class MessageCalls {
    private static final int MAX_MESSAGES_PER_HOOK = 10_000;
    private static final int MAX_BYTES_PER_HOOK = 4 << 20;

    /** @param target null for a broadcast */
    private record Pending(@Nullable Player target, Message message) {}

    private final Scope scope;
    private final List<Pending> pending = new ArrayList<>();

    /** Those that {@link #deliverTo} has been called for in this hook. */
    private @Nullable Set<Player> served;

    private int bodyBytes;
    private @Nullable Player sender;

    public MessageCalls(Scope scope) {
        this.scope = scope;
    }

    public void install(LuaTable citadel) {
        /*lua-topic citadel hooks.md#messages Messages */
        /*lua send
         * Sends a message to one client when the hook returns or waits. A room can reach only its members and `ctx.sender`.
         * @param participant integer
         * @param kind integer From 0 to 65535. A game's own kinds start at 100.
         * @param body string Any bytes, up to 64 KiB.
         * @param unreliable? boolean Whether a client that is behind may miss it.
         */
        Lua.define(citadel, "send", this::send);
        /*lua broadcast
         * Sends a message to the room, or from the lobby to every client of this node. It leaves out `ctx.sender`, except
         * in `on_match_*`, `on_drop`, `on_resume` and the player hooks.
         * @param kind integer From 0 to 65535. A game's own kinds start at 100.
         * @param body string Any bytes, up to 64 KiB.
         * @param unreliable? boolean Whether a client that is behind may miss it.
         */
        Lua.define(citadel, "broadcast", args -> queue(null, args, 1));
    }

    /** Starts a hook. Its sender can be sent to even if it is not in the room. */
    public void begin(@Nullable Player sender) {
        this.sender = sender;
    }

    /** Sends what the hook has queued. */
    public void deliver(@Nullable Player leftOutOfBroadcasts) {
        for (Pending next : pending) {
            if (next.target() == null) {
                scope.broadcast(next.message(), leftOutOfBroadcasts);
            } else {
                next.target().send(next.message());
            }
        }
        discard();
    }

    /** Sends one client its part of what the hook has queued, just before that client is disconnected. */
    public void deliverTo(Player player, boolean withBroadcasts) {
        if (served == null) {
            served = new HashSet<>();
        }
        if (served.add(player)) {
            for (Pending next : pending) {
                if (next.target() == null ? withBroadcasts : player.equals(next.target())) {
                    player.send(next.message());
                }
            }
        }
    }

    public boolean isEmpty() {
        return pending.isEmpty();
    }

    public void discard() {
        pending.clear();
        served = null;
        bodyBytes = 0;
        sender = null;
    }

    private LuaValue send(Args args) {
        long id = args.integer(1);
        Player target = sender != null && sender.id() == id ? sender : scope.player(id);
        if (target != null) {
            return queue(target, args, 2);
        }
        // A mistake in the other arguments should show whether or not the target is there.
        message(args, 2);
        return LuaValue.NONE;
    }

    private LuaValue queue(@Nullable Player target, Args args, int kindPosition) {
        Message message = message(args, kindPosition);
        int size = args.string(kindPosition + 1).length();
        if (pending.size() == MAX_MESSAGES_PER_HOOK || bodyBytes + size > MAX_BYTES_PER_HOOK) {
            throw new ScriptError("one hook may send " + MAX_MESSAGES_PER_HOOK + " messages and "
                    + (MAX_BYTES_PER_HOOK >> 20) + " MiB; spread them over several ticks");
        }
        bodyBytes += size;
        pending.add(new Pending(target, args.flag(kindPosition + 2) ? message.unreliable() : message));
        return LuaValue.NONE;
    }

    private static Message message(Args args, int kindPosition) {
        int kind = args.integer(kindPosition, 0, Message.MAX_KIND);
        LuaString body = args.string(kindPosition + 1);
        try {
            return Message.of(kind, ByteBuffer.wrap(body.m_bytes, body.m_offset, body.m_length));
        } catch (IllegalArgumentException e) {
            throw args.error(kindPosition + 1, String.valueOf(e.getMessage()));
        }
    }
}
