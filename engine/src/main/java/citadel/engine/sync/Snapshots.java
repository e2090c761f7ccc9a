package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.Hello;
import citadel.engine.world.WorldState;
import java.util.ArrayList;
import java.util.List;

/** Sends a room's subscribers their {@code hello} and snapshots. Each actor is quantised once for a whole group. */
final class Snapshots {
    private final ReplicationGraph graph;
    private final WorldState world;
    private final SyncSettings settings;
    private long lastRound = -1;
    private long firstHelloTick = -1;

    Snapshots(ReplicationGraph graph, SyncSettings settings) {
        this.graph = graph;
        this.world = graph.world;
        this.settings = settings;
    }

    /** Continues a subscription that comes from another node. */
    void arrived(ClientSyncState client) {
        if (client.transferredPosition != null) {
            client.stream = new SnapshotStream(graph.space.hello(), settings.budget());
            client.stream.continueFrom(client.transferredPosition);
            client.transferredPosition = null;
        }
    }

    /** Subscribes the client, or starts its subscription afresh. */
    void sendHello(SyncMember member) {
        Hello hello = graph.space.hello();
        if (member.client.stream == null) {
            member.client.stream = new SnapshotStream(hello, settings.budget());
        } else {
            member.client.stream.restart(hello);
        }
        firstHelloTick = firstHelloTick < 0 ? world.tick() : firstHelloTick;
        member.send(hello.frame());
    }

    /** Sends a leaving client a snapshot that removes everything, encoded for the {@code hello} that it has. */
    void sendEmptySnapshot(SyncMember member) {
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
        for (ReplicationGroup group : graph.groups.all) {
            if (!mayWait(group, tick)) {
                send(group, tick);
            }
        }
    }

    /** In a crowded lobby, a group in which nothing has happened for a second gets one snapshot a second. */
    private boolean mayWait(ReplicationGroup group, long tick) {
        return graph.groups.all.size() > 1
                && DemoMovers.count(settings) == 0
                && tick - graph.lastActiveTick(group) > world.simHz()
                && tick - group.sentTick < world.simHz();
    }

    private void send(ReplicationGroup group, long tick) {
        group.sentTick = tick;
        List<ActorReplica> replicas = graph.replicas(group);
        List<ObjectState> everything = null;
        for (SyncMember member : group.members.values()) {
            graph.updateVisible(member);
            sendProperties(member, group, replicas);
            SnapshotStream stream = member.client.stream;
            // A suspended client is sent nothing, which keeps its baselines valid.
            if (stream != null && member.welcomed && !member.session.isSuspended()) {
                everything = everything == null ? capture(replicas, tick) : everything;
                SolidStream.sendChanges(graph, member);
                Avatar avatar = member.avatar;
                SnapshotStream.Own own =
                        avatar == null ? null : new SnapshotStream.Own(avatar.actor.id(), avatar.inputs.applied());
                byte[] frame = stream.next(
                        tick, member.visible == null ? everything : seenBy(member, replicas, everything), own);
                if (frame != null) {
                    member.session.send(frame, false);
                }
                if (stream.isHoldingBack()) {
                    graph.markActive(group);
                }
            }
        }
    }

    /** They go before the snapshot, so that an actor never appears without them. */
    private void sendProperties(SyncMember member, ReplicationGroup group, List<ActorReplica> replicas) {
        PropertyStream stream = member.propertyStream;
        if (stream != null
                && world.hasUsedProperties()
                && !member.session.isSuspended()
                && !stream.sendChanges(world.propertiesOrNull(), replicas, world.tick() * world.stepSeconds())) {
            graph.markActive(group);
        }
    }

    /** The demo movers, and then a pose for each replica. */
    private List<ObjectState> capture(List<ActorReplica> replicas, long tick) {
        double seconds = (tick - firstHelloTick) * world.stepSeconds();
        List<ObjectState> states = DemoMovers.at(seconds, DemoMovers.count(settings), graph.space.hello());
        long oldestTick = tick - Math.round(PlayerLimits.MAX_REWIND * world.simHz());
        for (ActorReplica replica : replicas) {
            states.add(replica.capture(graph.space, tick, oldestTick));
        }
        return states;
    }

    private List<ObjectState> seenBy(SyncMember member, List<ActorReplica> replicas, List<ObjectState> everything) {
        int next = DemoMovers.count(settings);
        List<ObjectState> seen = new ArrayList<>(everything.subList(0, next));
        for (ActorReplica replica : replicas) {
            if (member.sees(replica)) {
                seen.add(everything.get(next));
            }
            next++;
        }
        return seen;
    }
}
