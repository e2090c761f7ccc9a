package citadel.engine.sync;

import citadel.api.ActorHit;
import citadel.api.PlayerLimits;
import citadel.api.WorldListener;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Visibility;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Casts rays at actors, either where they are or where a client saw them (lag compensation). An obstacle that has moved
 * stops a ray only if it is in the way at both times, since a client may predict it or draw it late.
 */
final class Shots {
    /** What a shot costs, in moves. It is tested against every actor. */
    static final int COST = 5;

    private static final double RANGE_METERS = 10_000;

    /**
     * The moment of the world that a client was showing.
     *
     * @param tick the tick of its snapshot; empty if it has had none, and actors then count where they are
     * @param oldestTick the limit of the rewind
     */
    private record View(SyncMember member, OptionalLong tick, long snapshotId, double delayTicks, long oldestTick) {
        /** @param freshTick the last tick at which the client had the target as it really was */
        double rewound(long freshTick) {
            return Math.max((double) oldestTick, Math.min((double) freshTick, tick.orElseThrow() - delayTicks));
        }
    }

    private final ReplicationGraph graph;
    private final WorldState world;
    private final Avatars avatars;

    Shots(ReplicationGraph graph, Avatars avatars) {
        this.graph = graph;
        this.world = graph.world;
        this.avatars = avatars;
    }

    /** Handles a {@code shot}. One that is over the rate, or is not from the client's present avatar, misses. */
    void fire(SyncMember member, SyncRequest.Fire request, double now) {
        Avatar avatar = member.avatar;
        if (avatar == null || request.objectId() != avatar.actor.id() || !member.tryCharge(COST, now)) {
            answer(member, request.shotId(), null, world.tick());
        } else {
            double behind = request.behind() > 0 ? request.behind() : 0;
            judge(avatar, request.shotId(), request.shot(), view(member, request.seenId(), behind));
        }
    }

    /** Handles the shot of an input, which does not say how late its client draws. */
    void fire(SyncMember member, Avatar avatar, InputQueue.Queued queued, SyncRequest.Shot shot) {
        judge(
                avatar,
                queued.input().seq(),
                shot,
                view(member, queued.lastSeenId(), avatar.limits().viewDelay()));
    }

    /** A shot that the avatar could not have fired misses, and game logic is not told of it. */
    private void judge(Avatar avatar, long shotId, SyncRequest.Shot shot, View view) {
        SyncMember member = view.member;
        Vec3 origin = graph.space.fromWire(shot.origin());
        Vec3 direction = shot.direction().times(1 / shot.direction().length());
        boolean possible = origin.isFinite() && direction.isFinite() && canFireFrom(avatar, origin, view);
        ActorHit hit =
                possible ? cast(origin, direction, RANGE_METERS * world.frame().unitsPerMeter(), view, null) : null;
        answer(member, shotId, hit, view.tick.isPresent() ? Math.round(view.rewound(world.tick())) : world.tick());
        if (possible) {
            WorldListener.Shot fired = new WorldListener.Shot(avatar.actor, origin, direction, hit);
            member.pendingEvents.add(() -> world.callHook("onShot", logic -> logic.onShot(member.session, fired)));
        }
    }

    private void answer(SyncMember member, long shotId, @Nullable ActorHit hit, long tick) {
        SnapshotStream stream = member.client.stream;
        member.send(ActorFrames.shotResult(
                shotId,
                hit == null ? 0 : hit.actor().id(),
                hit == null ? Vec3.ZERO : graph.space.toWire(hit.point()),
                stream == null ? tick : Math.max(0, stream.wireTick(tick))));
    }

    /**
     * @param seenBy the member whose last acknowledged snapshot gives the actors' positions, or null for the present
     */
    @Nullable
    ActorHit raycast(Vec3 origin, Vec3 displacement, @Nullable SyncMember seenBy, @Nullable WorldActor ignored) {
        double length = displacement.length();
        return length == 0
                ? null
                : cast(
                        origin,
                        displacement.times(1 / length),
                        length,
                        seenBy == null
                                ? null
                                : view(seenBy, 0, avatars.limitsOf(seenBy).viewDelay()),
                        ignored);
    }

    /** A rider's client may draw it where its lift is now, or where the lift was. */
    private boolean canFireFrom(Avatar avatar, Vec3 origin, View view) {
        Vec3 anchor = graph.anchorOf(avatar.actor);
        Vec3 center = avatar.actor.center();
        double reach = avatar.limits().reach();
        if (!avatar.limits().checks() || isInReach(world.rules().visibility(), anchor, center, reach, origin)) {
            return true;
        }
        Overlay overlay = world.overlay();
        Hit floor = overlay == null
                ? null
                : overlay.collision()
                        .groundBelow(
                                center, avatar.actor.height() + avatar.limits().jump());
        if (overlay == null || floor == null) {
            return false;
        }
        Vec3 back = overlay.collision()
                .carry(floor.obstacle(), center, 0, secondsAgo(view))
                .minus(center);
        return isInReach(visibilityIn(view), anchor.plus(back), center.plus(back), reach, origin);
    }

    /** The line goes by way of the body's middle, so that a gun may be held over low cover. */
    private static boolean isInReach(Visibility visibility, Vec3 anchor, Vec3 center, double reach, Vec3 origin) {
        return center.distanceTo(origin) <= reach
                && visibility.canShoot(visibility.canLookFrom(anchor, center) ? center : anchor, origin);
    }

    private double secondsAgo(View view) {
        return view.tick.isEmpty() ? 0 : ((double) world.tick() - view.rewound(world.tick())) * world.stepSeconds();
    }

    /** The level with its obstacles where the client saw them. */
    private Visibility visibilityIn(View view) {
        Overlay overlay = world.overlay();
        return overlay == null
                ? world.rules().visibility()
                : new Visibility(overlay.collision().ago(secondsAgo(view)));
    }

    private View view(SyncMember member, long lastSeenId, double delaySeconds) {
        PlayerLimits limits = avatars.limitsOf(member);
        SnapshotStream stream = member.welcomed ? member.client.stream : null;
        long id = stream == null || stream.worldTickOf(lastSeenId).isPresent() ? lastSeenId : stream.ackedId();
        return new View(
                member,
                stream == null ? OptionalLong.empty() : stream.worldTickOf(id),
                id,
                delaySeconds * world.simHz(),
                Math.max(0, world.tick() - Math.round(limits.rewind() * world.simHz())));
    }

    private @Nullable ActorHit cast(
            Vec3 origin, Vec3 direction, double range, @Nullable View view, @Nullable WorldActor ignored) {
        WorldActor nearest = null;
        Vec3 nearestFeet = Vec3.ZERO;
        double distance = Math.nextUp(range);
        for (ActorReplica replica : view == null ? graph.replicas() : graph.replicas(view.member.group)) {
            WorldActor actor = replica.actor;
            Vec3 feet = view == null ? actor.feet() : seenFeet(replica, view);
            if (feet != null && actor != ignored) {
                double entry =
                        new HitCylinder(feet, world.up(), actor.radius(), actor.height()).entry(origin, direction);
                if (entry < distance) {
                    nearest = actor;
                    nearestFeet = feet;
                    distance = entry;
                }
            }
        }
        if (nearest == null) {
            return null;
        }
        Vec3 point = origin.plus(direction.times(distance));
        Vec3 center = nearestFeet.plus(world.up().times(nearest.height() / 2));
        Vec3 anchor = nearestFeet.plus(graph.anchorOf(nearest).minus(nearest.feet()));
        boolean reached = reaches(world.rules().visibility(), origin, point, center, anchor)
                || (view != null && reaches(visibilityIn(view), origin, point, center, anchor));
        return reached ? new ActorHit(nearest, point, distance) : null;
    }

    /** A shoulder that pokes through a thin wall is still behind it. */
    private static boolean reaches(Visibility visibility, Vec3 origin, Vec3 point, Vec3 center, Vec3 anchor) {
        return visibility.canShoot(origin, point)
                && (visibility.canShoot(point, center) || visibility.canShoot(point, anchor));
    }

    /** Returns null for the shooter, and for an actor that it did not see, which a hit would give away. */
    private @Nullable Vec3 seenFeet(ActorReplica replica, View view) {
        if (view.member.owns(replica) || !view.member.sees(replica)) {
            return null;
        }
        SnapshotStream stream = view.member.client.stream;
        if (stream == null || view.tick.isEmpty() || view.oldestTick == world.tick()) {
            return replica.actor.feet();
        }
        return replica.feetAt(view.rewound(stream.worldTickOf(view.snapshotId, replica.actor.id())));
    }
}
