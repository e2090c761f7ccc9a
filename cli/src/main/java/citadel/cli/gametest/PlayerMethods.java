package citadel.cli.gametest;

import static citadel.lua.bindings.Results.list;
import static citadel.lua.bindings.Results.set;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;

import citadel.api.Actor;
import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.RpcReply;
import citadel.lua.bindings.Fields;
import citadel.lua.bindings.Results;
import citadel.lua.bindings.Vectors;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import citadel.map.Vec3;
import citadel.testkit.FakePlayer;
import citadel.testkit.FakePlayer.PendingJoin;
import citadel.testkit.FakePlayer.PendingRpc;
import citadel.testkit.Intent;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The methods of a test's players, and of the joins and RPCs that they have started. */
final class PlayerMethods {
    /** @param await runs ticks until the answer has come, and gives it */
    record Request(BooleanSupplier isAnswered, Supplier<Varargs> await) {}

    private static final Duration DEFAULT_WAIT = Duration.ofSeconds(10);

    final ObjectType<FakePlayer> type;
    private final ObjectType<Request> requests;

    PlayerMethods(SourcePaths gamePaths) {
        /*lua-topic tests ../guide/testing.md#play Players */
        /*lua player {}
         * A client that speaks the real protocol, and knows only what it has been sent.
         * @class citadel.TestPlayer
         * @field id integer What the game sees as `ctx.sender`.
         * @field user_id? string Nil for a guest.
         */
        type = new ObjectType<>("player", gamePaths);
        requests = new ObjectType<>("request", gamePaths);
        defineRooms();
        MatchMethods.define(type, requests);
        ConnectionMethods.define(type);
        defineMessages();
        defineAvatar();
        defineView();
        defineRpcs();
    }

    LuaTable wrap(FakePlayer player, @Nullable String userId) {
        LuaTable table = type.wrap(player);
        set(table, "id", Lua.integer(player.id()));
        set(table, "user_id", userId == null ? NIL : Lua.string(userId));
        return table;
    }

    private void defineRooms() {
        /*lua player:join
         * Joins the room of that name, which is created if need be, or the room with that id. It fails if the server refuses.
         * @param room string|integer
         * @return citadel.TestPlayer self
         */
        type.define("join", (player, args) -> {
            String reason = tryJoin(player, args);
            if (reason != null) {
                throw new ScriptError("could not join " + ValueText.of(args.get(2)) + ": " + reason);
            }
            return args.get(1);
        });

        /*lua player:try_join
         * As `join`, but returns a refusal.
         * @param room string|integer
         * @return boolean joined
         * @return string? reason The text that the client gets.
         */
        type.define("try_join", (player, args) -> describeJoin(tryJoin(player, args)));

        /*lua player:start_join
         * Asks to join a room with no time passing, so that the test can act while a guard waits.
         * @param room string|integer
         * @return citadel.TestRequest request
         */
        type.define("start_join", (player, args) -> {
            PendingJoin join =
                    Lua.isNumber(args.get(2)) ? player.startJoin(args.integer(2)) : player.startJoin(args.text(2));
            return requests.wrap(new Request(join::isAnswered, () -> describeJoin(join.await())));
        });

        /*lua
         * @class citadel.JoinedRoom
         * @field id integer The room's id.
         * @field map string The name of its map.
         * @field mode string Its mode, which may be empty.
         */
        /*lua player:room
         * Describes the player's room, or gives nil while it is in none.
         * @return citadel.JoinedRoom? room
         */
        type.define("room", (player, args) -> describe(player.room()));

        /*lua player:leave
         * Leaves the room for the lobby.
         */
        type.define("leave", (player, args) -> {
            player.leave();
            return NONE;
        });

        /*lua player:disconnect
         * Hangs up, which ends the session.
         */
        type.define("disconnect", (player, args) -> {
            player.disconnect();
            return NONE;
        });
    }

    private void defineMessages() {
        /*lua player:send
         * Sends a message, for the game's `on_message`.
         * @param kind integer
         * @param body? string Empty by default.
         */
        type.define("send", (player, args) -> {
            player.send(Message.of(kind(args), body(args)));
            return NONE;
        });

        /*lua player:take
         * Removes the messages of one kind that the player has received, and gives their bodies, oldest first.
         * @param kind integer
         * @return string[] bodies
         */
        type.define(
                "take", (player, args) -> list(player.takeMessages(kind(args)), message -> Lua.string(message.body())));

        /*lua
         * @class citadel.ReceivedMessage
         * @field kind integer The kind that the game gave it.
         * @field body string Its bytes.
         */
        /*lua player:take_all
         * Removes and gives all the game's messages that the player has received, oldest first.
         * @return citadel.ReceivedMessage[] messages
         */
        type.define(
                "take_all",
                (player, args) -> list(player.takeMessages(), message -> {
                    LuaTable table = Lua.table();
                    set(table, "kind", Lua.integer(message.kind()));
                    set(table, "body", Lua.string(message.body()));
                    return table;
                }));

        /*lua player:wait_for
         * Runs ticks until the player has a message of that kind, and takes the oldest. It fails if the time runs out first.
         * @param kind integer
         * @param seconds? number The most game time to wait. By default 10.
         * @return string body
         */
        type.define("wait_for", (player, args) -> {
            Duration limit = args.has(3) ? ObjectType.seconds(args, 3) : DEFAULT_WAIT;
            return Lua.string(player.awaitMessage(kind(args), limit).body());
        });
    }

    private void defineAvatar() {
        /*lua
         * @class (exact) citadel.AvatarOptions
         * @field archetype? integer By default 0.
         * @field position? citadel.Vector By default the origin. A place that the game has chosen wins, and so does a spawn marker.
         */
        /*lua player:spawn
         * Asks for an avatar in the player's room.
         * @param options? citadel.AvatarOptions
         * @return citadel.TestPlayer self
         */
        type.define("spawn", (player, args) -> {
            Fields options = Fields.optional(args, 2, List.of("archetype", "position"));
            player.spawn(
                    options == null ? 0 : options.integer("archetype", 0, 0, Actor.MAX_ARCHETYPE),
                    options != null && options.has("position") ? options.vector("position") : Vec3.ZERO);
            return args.get(1);
        });

        /*lua player:avatar
         * Gives the actor id of the player's avatar, or nil while it has none.
         * @return integer? id
         */
        type.define("avatar", (player, args) -> player.avatarId() == 0 ? NIL : actorId(player.avatarId()));

        /*lua player:position
         * Gives the place where the avatar last moved to, or where the server has put it since. Nil while there is no avatar.
         * @return citadel.Point? position
         */
        type.define("position", (player, args) -> player.avatarId() == 0 ? NIL : Vectors.write(player.position()));

        /*lua player:move_to
         * Reports one move. No time passes, except for up to 0.1 s after a refused move, or until the next snapshot if the
         * avatar moves by inputs. A simulated player walks there at full speed.
         * @param position citadel.Vector
         * @return boolean accepted False if the server refused the move, or put the avatar elsewhere.
         */
        type.define("move_to", (player, args) -> LuaValue.valueOf(player.moveTo(Vectors.read(args, 2))));

        /*lua player:walk_to
         * Walks in a straight line, with 20 moves a second, while the time passes. A simulated player is steered there, and the ground
         * decides its height.
         * @param goal citadel.Vector
         * @param speed number In map units a second.
         * @return boolean arrived False if the server refused a move, or put the avatar elsewhere.
         */
        type.define(
                "walk_to", (player, args) -> LuaValue.valueOf(player.walkTo(Vectors.read(args, 2), args.finite(3))));

        /*lua
         * @class (exact) citadel.Intent
         * @field direction? citadel.Vector A length of 1 is the player's full speed. By default it stands.
         * @field jump? boolean Whether it jumps once, at the start.
         * @field facing? number A yaw in radians. By default it faces the way that it walks.
         */
        /*lua player:steer
         * Holds the intent of a simulated player while the time passes, and waits for the snapshot that has the result.
         * The body then takes a moment to stop.
         * @param intent citadel.Intent
         * @param seconds number
         */
        type.define("steer", (player, args) -> {
            Fields intent = new Fields(args, 2, List.of("direction", "jump", "facing"));
            player.steer(
                    new Intent(
                            intent.has("direction") ? intent.vector("direction") : Vec3.ZERO,
                            intent.strictFlag("jump", false),
                            intent.has("facing") ? intent.number("facing", 0) : null),
                    ObjectType.seconds(args, 3));
            return NONE;
        });

        /*lua player:shoot
         * Fires a shot, for the game's `on_shot`. The targets count where the player's latest snapshot has them.
         * @param origin citadel.Vector
         * @param direction citadel.Vector
         * @return integer? actor The actor that was hit, or nil for a miss.
         * @return citadel.Point? point Where it was hit.
         */
        type.define("shoot", (player, args) -> {
            FakePlayer.ShotResult shot = player.shoot(Vectors.read(args, 2), Vectors.read(args, 3));
            return shot.actorId() == 0 ? NIL : LuaValue.varargsOf(actorId(shot.actorId()), Vectors.write(shot.point()));
        });
    }

    private void defineView() {
        /*lua
         * @class citadel.SeenActor
         * @field id integer The actor's id.
         * @field position citadel.Point Rounded to an eighth of a centimetre.
         * @field archetype? integer Nil if the player was not told, as happens until it has spawned.
         * @field owner? integer The id of the player whose avatar it is, or 0. Nil if `archetype` is.
         */
        /*lua player:sees
         * Gives the actors in the player's latest snapshot, by ascending id. Snapshots come as the time passes.
         * @return citadel.SeenActor[] actors
         */
        type.define("sees", (player, args) -> list(player.seenActors(), PlayerMethods::describe));

        /*lua player:obstacles
         * Gives the room's obstacles where they are now, as far as the player has been told. Changes come with the snapshots.
         * @return table<integer, citadel.Obstacle> obstacles By id.
         */
        type.define("obstacles", (player, args) -> {
            LuaTable table = Lua.table();
            player.seenObstacles()
                    .forEach(seen ->
                            table.rawset(Lua.integer(seen.id()), Results.obstacle(seen.obstacle(), seen.moving())));
            return table;
        });

        /*lua player:properties
         * Gives the properties of an actor or of the room, as far as the player has been told. They come with the snapshots.
         * @param id integer|"room"
         * @return table<string, any> properties Empty for an actor that is hidden or gone.
         */
        type.define("properties", (player, args) -> {
            boolean isRoom = args.get(2).raweq(Lua.string("room"));
            return PlainValues.toLua(PlainValue.of(
                    isRoom ? player.roomProperties() : player.properties(args.integer(2, 1, Integer.MAX_VALUE))));
        });
    }

    private void defineRpcs() {
        /*lua player:rpc
         * Calls a method of the game, and runs ticks if the reply has to wait. It fails if the reply is an error.
         * @param method string
         * @param body? string Empty by default.
         * @return string reply
         */
        type.define("rpc", (player, args) -> {
            RpcReply reply = player.tryRpc(args.text(2), body(args));
            if (!reply.ok()) {
                throw new ScriptError("the RPC " + args.text(2) + " failed: " + reply.text());
            }
            return describe(reply);
        });

        // TestScript.PRELUDE has this one.
        /*lua player:call
         * As `rpc`, with the request and the reply in JSON.
         * @param method string
         * @param request? any Without it, the body is empty.
         * @return any reply
         */

        /*lua player:try_rpc
         * As `rpc`, but returns a reply that is an error.
         * @param method string
         * @param body? string
         * @return string? reply
         * @return string? error The text that the client gets.
         */
        type.define("try_rpc", (player, args) -> describe(player.tryRpc(args.text(2), body(args))));

        /*lua player:start_rpc
         * Calls a method with no time passing, so that the test can act before the reply.
         * @param method string
         * @param body? string
         * @return citadel.TestRequest request
         */
        type.define("start_rpc", (player, args) -> {
            PendingRpc call = player.startRpc(args.text(2), body(args));
            return requests.wrap(new Request(() -> call.reply() != null, () -> describe(call.await())));
        });

        /*lua request {}
         * A join or an RPC that a player has started.
         * @class citadel.TestRequest
         */
        /*lua request:done
         * Tells whether the answer has come.
         * @return boolean done
         */
        requests.define("done", (request, args) -> LuaValue.valueOf(request.isAnswered.getAsBoolean()));

        /*lua request:wait
         * Runs ticks until the answer has come, and returns it as `try_join`, `try_rpc` or `start_match` says.
         * @return any answer
         * @return string? error
         */
        requests.define("wait", (request, args) -> request.await.get());
    }

    private static @Nullable String tryJoin(FakePlayer player, Args args) {
        return Lua.isNumber(args.get(2)) ? player.tryJoin(args.integer(2)) : player.tryJoin(args.text(2));
    }

    private static Varargs describeJoin(@Nullable String refusal) {
        return refusal == null ? LuaValue.TRUE : LuaValue.varargsOf(LuaValue.FALSE, Lua.string(refusal));
    }

    private static int kind(Args args) {
        return args.integer(2, 0, Message.MAX_KIND);
    }

    private static byte[] body(Args args) {
        return args.has(3) ? args.bytes(3) : new byte[0];
    }

    private static LuaValue actorId(int id) {
        return Lua.integer(Integer.toUnsignedLong(id));
    }

    static Varargs describe(RpcReply reply) {
        ByteBuffer body = reply.body();
        byte[] bytes = new byte[body.remaining()];
        body.get(bytes);
        return reply.ok() ? Lua.string(bytes) : LuaValue.varargsOf(NIL, Lua.string(bytes));
    }

    private static LuaValue describe(FakePlayer.@Nullable JoinedRoom room) {
        if (room == null) {
            return NIL;
        }
        LuaTable table = Lua.table();
        set(table, "id", Lua.integer(room.id()));
        set(table, "map", Lua.string(room.map()));
        set(table, "mode", Lua.string(room.mode()));
        return table;
    }

    private static LuaValue describe(FakePlayer.SeenActor actor) {
        LuaTable table = Lua.table();
        set(table, "id", actorId(actor.id()));
        set(table, "position", Vectors.write(actor.position()));
        if (actor.archetype() >= 0) {
            set(table, "archetype", Lua.integer(actor.archetype()));
            set(table, "owner", Lua.integer(actor.owner()));
        }
        return table;
    }
}
