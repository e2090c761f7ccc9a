package citadel.engine.sync;

import citadel.engine.wire.ObstacleFrames;
import citadel.engine.wire.ObstacleFrames.Solid;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells one client which of the actors that it sees are solid, so that it can predict its own moves. */
final class SolidStream {
    /** The most changes that go with one snapshot. The rest wait for the next. */
    static final int MAX_CHANGES = 256;

    private final Map<Integer, Solid> sent = new HashMap<>();

    /** Call it for each snapshot, once the member's view is up to date. */
    static void sendChanges(ReplicationGraph graph, SyncMember member) {
        if (!member.watches(SyncRequest.Watch.OBSTACLES)) {
            member.solidStream = null;
        } else if (member.solidStream != null || !graph.world.solids().actors().isEmpty()) {
            member.solidStream = member.solidStream == null ? new SolidStream() : member.solidStream;
            member.solidStream.send(graph, member);
        }
    }

    private void send(ReplicationGraph graph, SyncMember member) {
        WorldState world = graph.world;
        double cm = 100 / world.frame().unitsPerMeter();
        List<Solid> changes = new ArrayList<>();
        for (int id : sent.keySet()) {
            WorldActor actor = world.actor(id);
            if (actor == null || !world.solids().contains(actor) || !isShown(graph, member, actor)) {
                changes.add(new Solid(id, 0, 0, 0));
            }
        }
        for (WorldActor actor : world.solids().actors()) {
            Solid solid = new Solid(actor.id(), (float) (cm * actor.radius()), (float) (cm * actor.height()), (float)
                    (cm * actor.lift()));
            if (solid.radius() > 0 && !solid.equals(sent.get(actor.id())) && isShown(graph, member, actor)) {
                changes.add(solid);
            }
        }
        if (changes.isEmpty()) {
            return;
        }
        List<Solid> due = changes.subList(0, Math.min(changes.size(), MAX_CHANGES));
        due.forEach(solid -> sent.compute(solid.objectId(), (id, old) -> solid.radius() > 0 ? solid : null));
        member.send(ObstacleFrames.solids(due));
    }

    private static boolean isShown(ReplicationGraph graph, SyncMember member, WorldActor actor) {
        ActorReplica replica = graph.replicaOf(actor);
        return !member.owns(replica) && member.sees(replica);
    }
}
