package citadel.lua.bindings;

import citadel.api.Actor;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.PropertySet;
import citadel.api.PropertySet.Audience;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** The calls that set and read the replicated properties of actors, players and the room. */
final class PropertyCalls {
    /*lua-topic properties properties.md Properties */
    /*lua
     * @class (exact) citadel.PropertyOptions
     * @field owner_only? boolean Whether only the client whose avatar it is gets the value. If left out, the key keeps its setting, which is at first false.
     */
    private static final List<String> OPTIONS = List.of("owner_only");

    private static final LuaValue ROOM = Lua.string("room");

    private PropertyCalls() {}

    static void define(Calls calls) {
        /*lua set_property
         * Sets a property of an actor, an avatar or the room, and has it sent to the clients. Nil removes it.
         * @param id integer|"room"
         * @param key string
         * @param value any
         * @param options? citadel.PropertyOptions
         * @return boolean existed
         */
        calls.add("set_property", (room, args) -> set(ofActor(room, args), args), "id", "key");

        /*lua property
         * Gives a copy of a property of an actor, an avatar or the room, or nil if there is none.
         * @param id integer|"room"
         * @param key string
         * @return any value
         */
        calls.add("property", (room, args) -> get(ofActor(room, args), args));

        /*lua set_player_property
         * Sets a property of a participant's avatar, even before the avatar has appeared.
         * @param participant integer
         * @param key string
         * @param value any
         * @param options? citadel.PropertyOptions
         * @return boolean is_here
         */
        calls.add("set_player_property", (room, args) -> set(ofPlayer(room, args), args), "player", "key");

        /*lua player_property
         * Gives a copy of a property of a participant's avatar, even before the avatar has appeared.
         * @param participant integer
         * @param key string
         * @return any value
         */
        calls.add("player_property", (room, args) -> get(ofPlayer(room, args), args));
    }

    private static @Nullable PropertySet ofActor(WorldBindings room, Args args) {
        if (args.get(1).raweq(ROOM)) {
            return room.world.properties();
        }
        if (!Lua.isNumber(args.get(1)) && args.get(1).tonumber().isnil()) {
            throw args.typeError(1, "an actor's id or \"room\"");
        }
        Actor actor = room.actor(args, 1);
        return actor == null ? null : actor.properties();
    }

    private static @Nullable PropertySet ofPlayer(WorldBindings room, Args args) {
        Player player = room.playerOrLeaver(args.integer(1));
        return player == null ? null : room.world.properties(player);
    }

    private static LuaValue set(@Nullable PropertySet properties, Args args) {
        String key = args.text(2);
        PlainValue value = args.plain(3);
        Fields options = Fields.optional(args, 4, OPTIONS);
        Audience audience = null;
        if (options != null && options.has("owner_only")) {
            audience = options.strictFlag("owner_only", false) ? Audience.OWNER : Audience.EVERYONE;
        }
        if (properties != null) {
            properties.set(key, value, audience);
        }
        return LuaValue.valueOf(properties != null);
    }

    private static LuaValue get(@Nullable PropertySet properties, Args args) {
        String key = args.text(2);
        return properties == null ? LuaValue.NIL : PlainValues.toLua(properties.get(key));
    }
}
