package citadel.lua.replication;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.lua.ScriptedEngine;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.testing.SyncClient;
import java.util.List;

/** The level and the script that this package's tests play on. */
final class Arena {
    static final int RELAYED = 1;
    static final int PREDICTED = 2;

    /** In metres: a floor from -20 to 20, and a wall 4 high from x = 5 to 5.1 and from z = -5 to 5. */
    static final LoadedMap MAP = load(
            "arena",
            new Blockout()
                    .floor(-20, -20, 20, 20, 0)
                    .box(5, -5, 5.1, 5, 0, 4)
                    .map("arena")
                    .withFrame(Frame.Y_UP_METERS));

    /** A room's map is its name up to a colon. The RPC {@code lua} runs a module, in which {@code me} is the sender. */
    private static final String SCRIPT = """
            citadel.on_room_create(function(ctx, name) return name:match("[^:]*") end)
            citadel.on_rpc("lua", function(ctx, module)
              me = ctx.sender
              local ok, result = pcall(require(module))
              return tostring(result)
            end)
            function show(v) return ("%.2f %.2f %.2f"):format(v[1], v[2], v[3]) end
            citadel.on_move_rejected(function(ctx, move)
              print(("%d: kind %d, %s, actor %d from %s to %s"):format(
                ctx.sender, move.kind, move.reason, move.actor, show(move.from), show(move.to)))
            end)
            """;

    private final ScriptedEngine engine;
    private int modules;

    Arena(ScriptedEngine engine) {
        this.engine = engine;
        engine.maps(MAP)
                .script(SCRIPT)
                .readModulesLate()
                .set("transport.transform_sync.predicted_authoritative_archetypes", List.of(PREDICTED));
    }

    /** Adds to the script. */
    Arena script(String more) {
        engine.script(SCRIPT + more);
        return this;
    }

    Arena start() {
        engine.start();
        return this;
    }

    /** A subscriber in the room "arena", with no avatar. */
    SyncClient spectator() {
        return new SyncClient(engine.guest()).enter("arena").subscribe();
    }

    SyncClient player(int archetype, Vec3 position) {
        return spectator().announce(archetype, position);
    }

    /** Runs a function's body where the player is, and returns its result or its error. */
    String lua(SyncClient sender, String body) {
        return sender.rpc("lua", module(body));
    }

    /** The payload with which the RPC {@code lua} runs a function's body. */
    String module(String body) {
        String name = "step" + ++modules;
        engine.scriptFile(name + ".lua", "return function() " + body + " end");
        return name;
    }

    /** Spawns an actor on the floor, at a place given in map units. */
    long spawn(SyncClient by, double x, double z) {
        return Long.parseLong(lua(by, "return citadel.spawn_actor{x = %s, z = %s}".formatted(x, z)));
    }

    /** A point on the floor, in centimetres. */
    static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }

    static LoadedMap load(String name, GameMap map) {
        try {
            return new LoadedMap(name, Level.of(map, Baker.bake(map, BakeProgress.NONE)));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }
}
