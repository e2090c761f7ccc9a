package citadel.engine.sync;

import citadel.engine.world.Actor;
import citadel.map.Vec3;

/** Where a ray met an actor. For a rewound ray, the point is on the actor as it stood then. */
public record ActorHit(Actor actor, Vec3 point, double distance) {}
