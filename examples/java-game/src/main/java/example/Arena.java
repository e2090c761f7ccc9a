package example;

import citadel.api.Actor;
import citadel.api.Message;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RpcReply;
import citadel.api.World;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.time.Duration;
import java.util.List;

/** Players score by reaching the flag. A guard chases those that it sees, and sends them back to the start. */
public final class Arena implements RoomLogic {
    static final int SCORED = 100;
    static final int CAUGHT = 101;

    private final Room room;
    private final World world;
    private final Vec3 start;
    private final Vec3 flag;
    private final List<Vec3> posts;
    private final Npc guard;

    public Arena(Room room) {
        this.room = room;
        world = room.world();
        start = world.markersOfType("spawn").get(0).position();
        flag = world.markers("flag", null).get(0).position();
        posts = world.markers("post", null).stream().map(Marker::position).toList();
        guard = world.spawn(posts.get(0));
        room.every(Duration.ofMillis(200), this::look);
    }

    @Override
    public void onJoin(Player player) {
        world.place(player, start);
    }

    @Override
    public RpcReply onRpc(Player player, String method, byte[] body) {
        if (!method.equals("take")) {
            return RpcReply.unknownMethod(method);
        }
        Actor avatar = world.avatar(player);
        if (avatar == null || avatar.position().distanceTo(flag) > 1) {
            return RpcReply.error("too far from the flag");
        }
        long score = player.data().get("score").asLong(0) + 1;
        player.setData("score", score);
        room.broadcast(Message.of(SCORED, player.id() + " has " + score));
        world.place(player, start);
        return RpcReply.of("ok");
    }

    private void look() {
        for (Actor actor : world.actorsNear(guard.position(), 5)) {
            Player player = room.player(actor.owner());
            if (player != null && world.lineOfSight(guard.center(), actor.center())) {
                guard.follow(actor);
                if (actor.position().distanceTo(guard.position()) < 2) {
                    player.send(Message.of(CAUGHT, ""));
                    world.place(player, start);
                }
                return;
            }
        }
        guard.patrol(posts);
    }
}
