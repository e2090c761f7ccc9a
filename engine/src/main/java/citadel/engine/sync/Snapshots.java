package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.Hello;
import citadel.engine.world.WorldState;
import java.util.ArrayList;
import java.util.List;

/** Sends a place's subscribers their hellos and snapshots. Each actor is quantised once for a whole group. */
final class Snapshots {
    private final Scene scene;
    private final WorldState world;
    private final SyncSettings settings;
    private long lastRound = -1;
    private long firstHelloTick = -1;

    Snapshots(Scene scene, SyncSettings settings) {
        this.scene = scene;
        this.world = scene.world;
        this.settings = settings;
    }

    /** Takes up a subscription that comes from another node. */
    void arrived(Client client) {
        if (client.arrivesAt != null) {
            client.stream = new SnapshotStream(scene.space.hello(), settings.budget());
            client.stream.countOnFrom(client.arrivesAt);
            client.arrivesAt = null;
        }
    }

    /** Subscribes the client, or starts its subscription afresh. */
    void greet(Member member) {
        Hello hello = scene.space.hello();
        if (member.client.stream == null) {
            member.client.stream = new SnapshotStream(hello, settings.budget());
        } else {
            member.client.stream.restart(hello);
        }
        firstHelloTick = firstHelloTick < 0 ? world.tick() : firstHelloTick;
        member.send(hello.frame());
    }

    /** Tells a leaving client, in the terms of the hello it has, that everything is gone. */
    void dismiss(Member member) {
        SnapshotStream stream = member.client.stream;
        byte[] frame = stream == null || !member.welcomed ? null : stream.next(world.tick(), List.of(), null);
        if (frame != null) {
            member.send(frame);
        }
    }

    void sendIfDue() {
        long tick = world.tick();
        long round = tick / settings.stepsPerSnapshot();
        if (round == lastRound) {
            return;
        }
        lastRound = round;
        for (Group group : scene.groups.all) {
            if (!mayWait(group, tick)) {
                send(group, tick);
            }
        }
    }

    /** In a crowded lobby, a group in which nothing has happened for a second gets one snapshot a second. */
    private boolean mayWait(Group group, long tick) {
        return scene.groups.all.size() > 1
                && DemoMovers.count(settings) == 0
                && tick - scene.lastActiveTick(group) > world.simHz()
                && tick - group.sentTick < world.simHz();
    }

    private void send(Group group, long tick) {
        group.sentTick = tick;
        List<Replica> replicas = scene.replicas(group);
        List<Pose> everything = null;
        for (Member member : group.members.values()) {
            scene.look(member);
            SnapshotStream stream = member.client.stream;
            // A suspended client keeps its baselines good by being sent nothing.
            if (stream != null && member.welcomed && !member.session.isSuspended()) {
                everything = everything == null ? capture(replicas, tick) : everything;
                Avatar avatar = member.avatar;
                SnapshotStream.Own own =
                        avatar == null ? null : new SnapshotStream.Own(avatar.actor.id(), avatar.inputs.applied());
                byte[] frame = stream.next(
                        tick, member.sight == null ? everything : seenBy(member, replicas, everything), own);
                if (frame != null) {
                    member.session.send(frame, false);
                }
                if (stream.isHoldingBack()) {
                    scene.markActive(group);
                }
            }
        }
    }

    /** The demo movers, and then a pose for each replica. */
    private List<Pose> capture(List<Replica> replicas, long tick) {
        double seconds = (tick - firstHelloTick) * world.stepSeconds();
        List<Pose> poses = DemoMovers.at(seconds, DemoMovers.count(settings), scene.space.hello());
        long oldestTick = tick - Math.round(PlayerLimits.MAX_REWIND * world.simHz());
        for (Replica replica : replicas) {
            poses.add(replica.capture(scene.space, tick, oldestTick));
        }
        return poses;
    }

    private List<Pose> seenBy(Member member, List<Replica> replicas, List<Pose> everything) {
        int next = DemoMovers.count(settings);
        List<Pose> seen = new ArrayList<>(everything.subList(0, next));
        for (Replica replica : replicas) {
            if (member.sees(replica)) {
                seen.add(everything.get(next));
            }
            next++;
        }
        return seen;
    }
}
