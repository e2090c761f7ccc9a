package citadel.engine.sync;

import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.Quantised;
import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/** One actor as clients know it: its pose in the latest snapshots, and where it stood in those before. */
final class Replica {
    final WorldActor actor;
    final int generation;
    /** Counts the spawns of its world. */
    final long serial;
    /** That of an avatar's owner. Null for the script's actors, of which every group is told. */
    final @Nullable Group group;

    /** An avatar that a player slot made has neither of these until its owner sends kind 16. */
    int archetype;

    boolean announced;

    private final Trail trail = new Trail();
    private @Nullable Pose pose;

    Replica(WorldActor actor, int generation, long serial, @Nullable Group group) {
        this.group = group;
        this.actor = actor;
        this.generation = generation;
        this.serial = serial;
        this.archetype = actor.traits().archetype();
        this.announced = !actor.isPlayer();
    }

    /** Takes the actor's state for the snapshots of one tick, and forgets where it was before {@code oldestTick}. */
    Pose capture(WireSpace space, long tick, long oldestTick) {
        trail.record(actor.feet(), tick, oldestTick);
        Quantised state = space.hello().quantise(space.xformOf(actor));
        if (pose == null || !pose.state().equals(state)) {
            pose = new Pose(actor.id(), generation, state);
        }
        return pose;
    }

    /** See {@link Trail#at}. */
    @Nullable
    Vec3 feetAt(long tick) {
        return trail.at(tick);
    }

    ActorFrames.Spawn spawn(WireSpace space) {
        return new ActorFrames.Spawn(actor.id(), archetype, actor.owner(), space.xformOf(actor));
    }
}
