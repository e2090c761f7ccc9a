package citadel.engine.sync;

import citadel.engine.world.WorldActor;
import citadel.map.Vec3;

/** Where a ray met an actor. For a rewound ray, the point is on the actor as it stood then. */
public record ActorHit(WorldActor actor, Vec3 point, double distance) {}
