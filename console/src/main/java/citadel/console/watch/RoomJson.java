package citadel.console.watch;

import citadel.engine.logic.GameFault;
import citadel.engine.room.RoomInfo;
import citadel.engine.sync.RefusedMove;
import citadel.engine.world.WorldActor;
import citadel.map.Marker.Rotation;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkerStatus;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of rooms and faults. */
final class RoomJson {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private RoomJson() {}

    static ObjectNode summary(RoomInfo room) {
        return JSON.objectNode()
                .put("id", room.id())
                .put("name", room.name())
                .put("map", room.map())
                .put("mode", room.mode())
                .put("players", room.players())
                .put("seats", room.seats())
                .put("listed", room.listed());
    }

    static ObjectNode snapshot(RoomCopy copy) {
        ObjectNode json = JSON.objectNode()
                .put("time", rounded(copy.worldSeconds()))
                .put("map_version", word(copy.mapVersion()))
                .put("up", copy.frame().up().label())
                .put("units_per_meter", copy.frame().unitsPerMeter());
        json.putObject("totals")
                .put("players", copy.players().total())
                .put("npcs", copy.npcs().total())
                .put("obstacles", copy.obstacles().total())
                .put("links", copy.links().total());
        json.set("players", array(copy.players().items(), RoomJson::player));
        json.set("npcs", array(copy.npcs().items(), RoomJson::npc));
        json.set("obstacles", array(copy.obstacles().items(), RoomJson::obstacle));
        json.set("links", array(copy.links().items(), RoomJson::link));
        json.set("refused_moves", array(copy.refusedMoves(), move -> refusedMove(move, copy.seconds())));
        json.set("errors", faults(copy.faults()));
        return json;
    }

    static ArrayNode faults(List<GameFault> faults) {
        return array(faults, RoomJson::fault);
    }

    private static ObjectNode fault(GameFault fault) {
        ObjectNode json = JSON.objectNode()
                .put("where", word(fault.site()))
                .put("room", idOrNull(fault.roomId()))
                .put("level", fault.isWarning() ? "warning" : "error")
                .put("hook", fault.hook())
                .put("message", fault.message())
                .put("count", fault.count())
                .put("last_at", fault.lastAt().truncatedTo(ChronoUnit.MILLIS).toString());
        return json.set("traceback", array(fault.traceback(), JSON::textNode));
    }

    private static ObjectNode player(RoomCopy.Player player) {
        return JSON.objectNode()
                .put("id", player.id())
                .put("user_id", player.userId())
                .put("suspended", player.suspended())
                .set("avatar", player.avatar() == null ? null : figure(player.avatar()));
    }

    private static ObjectNode figure(RoomCopy.Figure figure) {
        Rotation turn = figure.rotation();
        ObjectNode json = JSON.objectNode().put("id", figure.id());
        json.set("feet", vector(figure.feet()));
        json.set("velocity", vector(figure.velocity()));
        json.putArray("rotation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
        return json.put("radius", rounded(figure.radius())).put("height", rounded(figure.height()));
    }

    private static ObjectNode npc(RoomCopy.Npc npc) {
        WalkerStatus outlook = npc.outlook();
        ObjectNode json = figure(npc.figure())
                .put("archetype", npc.archetype())
                .put("state", stateOf(npc))
                .put("patrolling", npc.onPatrol())
                .put("following", idOrNull(outlook == null ? 0 : outlook.leader()));
        json.set("goal", outlook == null || outlook.goal() == null ? null : vector(outlook.goal()));
        return json.set("path", array(outlook == null ? List.of() : outlook.path(), RoomJson::vector));
    }

    private static String stateOf(RoomCopy.Npc npc) {
        if (npc.outlook() != null && npc.outlook().state() != WalkerStatus.State.IDLE) {
            return word(npc.outlook().state());
        }
        if (npc.driver() == WorldActor.Driver.BODY) {
            return "physics";
        }
        return npc.driver() == WorldActor.Driver.COAST
                        && npc.figure().velocity().length() > 0
                ? "coasting"
                : "idle";
    }

    private static ObjectNode obstacle(Map.Entry<Long, Obstacle> entry) {
        ObjectNode json = JSON.objectNode().put("id", entry.getKey());
        json.set("center", vector(entry.getValue().center()));
        if (entry.getValue() instanceof Obstacle.Box box) {
            return json.put("yaw", box.yaw()).set("size", vector(box.size()));
        }
        Obstacle.Cylinder cylinder = (Obstacle.Cylinder) entry.getValue();
        return json.put("radius", cylinder.radius()).put("height", cylinder.height());
    }

    private static ObjectNode link(Map.Entry<Long, OffMeshLink> entry) {
        OffMeshLink link = entry.getValue();
        ObjectNode json = JSON.objectNode().put("id", entry.getKey());
        json.set("from", vector(link.from()));
        json.set("to", vector(link.to()));
        return json.put("two_way", link.twoWay()).put("cost", link.cost());
    }

    private static ObjectNode refusedMove(RefusedMove move, double nowSeconds) {
        ObjectNode json = JSON.objectNode().put("player", move.player()).put("reason", word(move.verdict()));
        json.set("from", vector(move.from()));
        json.set("to", vector(move.to()));
        return json.put("count", move.count()).put("seconds_ago", rounded(nowSeconds - move.atSeconds()));
    }

    private static <T> ArrayNode array(List<T> items, Function<T, JsonNode> describe) {
        return JSON.arrayNode().addAll(items.stream().map(describe).toList());
    }

    private static ArrayNode vector(Vec3 vector) {
        return JSON.arrayNode()
                .add(rounded(vector.x()))
                .add(rounded(vector.y()))
                .add(rounded(vector.z()));
    }

    /** Four decimals halve the text, and lose nothing that can be seen. */
    private static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4 + 0.0;
    }

    private static @Nullable Long idOrNull(long id) {
        return id == 0 ? null : id;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
