package citadel.cluster.forward;

import citadel.engine.maps.LoadedMap;
import citadel.spatial.Level;
import citadel.system.TestServer;
import citadel.testing.TestLevels;

/** The game of this package's tests. Only node N has the map "mN", so the room "mN:x" is always placed there. */
final class Nodes {
    static final int ROOMS_PER_CONNECTION = 6;

    private static final Level LEVEL = Level.withoutNavigation(TestLevels.yard());

    /** Each hook adds to a trail in {@code ctx.data}, which the RPC {@code trail} reads and clears. */
    private static final String SCRIPT = """
            local function note(ctx, word) ctx.data.trail = (ctx.data.trail or "") .. word .. " " end
            local here = "lobby"
            citadel.on_room_create(function(ctx, name)
              local seats = name:find("big") and 8 or 2
              return {map = name:match("[^:]*"), max_players = seats, listed = not name:find("secret"), data = {name = name}}
            end)
            local room
            citadel.on_match_created(function(match) room, here = match, match.data.name end)
            citadel.on_room_join(function(ctx) note(ctx, "asks:" .. here) return not here:find("picky") end)
            citadel.on_match_join(function(match, ctx) note(ctx, "joins:" .. here) end)
            citadel.on_match_leave(function(match, ctx) note(ctx, "leaves:" .. here) print("left " .. here) end)
            citadel.after_realtime(function(ctx)
              if ctx.kind ~= 10 then note(ctx, ctx.kind .. "@" .. here .. "=" .. ctx.delivered) end
            end)
            citadel.on_message(100, function(ctx, text) citadel.send(ctx.sender, 100, here .. " " .. text:sub(1, 8)) end)
            citadel.on_message(101, function(ctx, text) citadel.broadcast(101, text) end)
            citadel.on_message(102, function(ctx, text) print(text:sub(1, 8)) end)
            citadel.on_rpc("name", function(ctx) return room.name end)
            citadel.on_rpc("trail", function(ctx)
              local trail = ctx.data.trail or ""
              ctx.data.trail = nil
              return trail
            end)
            """;

    private Nodes() {}

    static void setUp(int index, TestServer node) {
        play(node).maps(new LoadedMap("m" + index, LEVEL)).set("cluster.public_url", "'ws://node" + index + ".test'");
    }

    static TestServer play(TestServer server) {
        return server.script(SCRIPT)
                .set("transport.transform_sync.enabled", true)
                .set("limits.rooms_per_connection", ROOMS_PER_CONNECTION)
                .set("limits.rooms_per_minute", 1000);
    }
}
