package citadel.engine.sync;

import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.Quantised;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/** One actor as clients know it: its state in the latest snapshot, and where it stood in earlier ones. */
final class ActorReplica {
    final WorldActor actor;
    final int generation;
    /** Its place in the order of the world's spawns. */
    final long serial;
    /** The group of an avatar's owner. It is null for an NPC, which every group is told of. */
    final @Nullable ReplicationGroup group;

    /** The avatar of a player slot is not announced until its owner sends {@code announce}. */
    boolean announced;

    private final PositionHistory history = new PositionHistory();
    private @Nullable ObjectState pose;

    ActorReplica(WorldActor actor, int generation, long serial, @Nullable ReplicationGroup group) {
        this.group = group;
        this.actor = actor;
        this.generation = generation;
        this.serial = serial;
        this.announced = !actor.isPlayer();
    }

    /** Takes the actor's state for the snapshots of one tick, and forgets where it was before {@code oldestTick}. */
    ObjectState capture(WireSpace space, long tick, long oldestTick) {
        history.record(actor.feet(), tick, oldestTick);
        Quantised state = space.hello().quantise(space.xformOf(actor));
        if (pose == null || !pose.state().equals(state)) {
            pose = new ObjectState(actor.id(), generation, state);
        }
        return pose;
    }

    /** See {@link PositionHistory#at}. */
    @Nullable
    Vec3 feetAt(double tick) {
        return history.at(tick);
    }

    ActorFrames.Spawn spawn(WireSpace space) {
        return new ActorFrames.Spawn(actor.id(), actor.archetype(), actor.owner(), space.xformOf(actor));
    }
}
