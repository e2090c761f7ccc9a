package citadel.engine.sync;

import citadel.api.WorldListener;
import citadel.engine.session.RoomServices;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.MessageKind;
import citadel.engine.wire.SyncRequest;
import citadel.engine.wire.Xform;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveVerdict;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves avatars as {@code inputs} and {@code move} messages ask, and corrects the clients whose moves it refuses. Times
 * are in seconds.
 */
final class AvatarMovement {
    static final double LONGEST_INPUT = 0.1;

    private static final int REFUSALS_KEPT = 32;

    /** The room's latest refused moves, oldest first. */
    final List<RefusedMove> refused = new ArrayList<>();

    private final ReplicationGraph graph;
    private final WireSpace space;
    private final Shots shots;
    private final WorldState world;
    private final RoomServices scope;
    /** The protocol's cap on an input's velocity, in map units. */
    private final double inputSpeed;

    AvatarMovement(ReplicationGraph graph, Shots shots, RoomServices scope) {
        this.graph = graph;
        world = graph.world;
        this.scope = scope;
        this.space = graph.space;
        this.shots = shots;
        this.inputSpeed = MoveLimits.DEFAULT_SPEED * graph.world.frame().unitsPerMeter();
    }

    /** Handles a {@code move}. */
    void report(SyncMember member, SyncRequest.Move state, double now) {
        Avatar avatar = member.avatar;
        if (avatar == null || !avatar.relayed || state.objectId() != avatar.actor.id() || !member.tryCharge(1, now)) {
            return;
        }
        if (avatar.simulated != null) {
            return;
        }
        Xform xform = state.xform();
        Vec3 position = space.fromWire(xform.position());
        boolean sane = WireSpace.isSane(xform);
        if (sane && avatar.isStale(position, now)) {
            return;
        }
        avatar.actor.setRotation(xform.rotation());
        MoveVerdict verdict = sane ? avatar.move(position, false, now) : MoveVerdict.INVALID;
        if (verdict.isAccepted()) {
            avatar.actor.setVelocity(avatar.clientsPart(space.velocityFromWire(xform.velocity())));
            avatar.learnOrigin(avatar.actor.position());
            avatar.owesCorrection = false;
        } else {
            refuse(member, avatar, MessageKind.MOVE, position, verdict, now);
            avatar.owesCorrection = true;
            correct(member, avatar, now);
        }
    }

    /** Queues the inputs of an {@code inputs} message for {@link #applyNext}. */
    void enqueue(SyncMember member, SyncRequest.Inputs bundle, double now) {
        Avatar avatar = member.avatar;
        if (avatar == null || !avatar.predicted) {
            return;
        }
        for (SyncRequest.Input input : bundle.inputs()) {
            if (input.objectId() == avatar.actor.id()
                    && avatar.admit(input)
                    && avatar.inputs.isNew(input.seq())
                    && member.tryCharge(input.shot() == null ? 1 : Shots.COST, now)) {
                avatar.inputs.add(new InputQueue.Queued(input, bundle.lastSeenId(), now));
            }
        }
    }

    /** Applies one input, or returns false if none is due. */
    boolean applyNext(SyncMember member, double now) {
        Avatar avatar = member.avatar;
        InputQueue.Queued queued = avatar == null ? null : avatar.inputs.poll(now);
        if (avatar == null || queued == null || member.session.orders.stopsFrames()) {
            return false;
        }
        if (avatar.simulated != null) {
            avatar.simulated.apply(queued.input(), now);
        } else {
            step(member, avatar, queued.input(), now);
        }
        SyncRequest.Shot aim = queued.input().shot();
        if (aim != null) {
            shots.fire(member, avatar, queued, aim);
        }
        return true;
    }

    /** Does what had to wait: inputs behind a lost one, and a correction that was due too soon after another. */
    void catchUp(SyncMember member, double now) {
        boolean applied;
        do {
            applied = applyNext(member, now);
        } while (applied);
        if (member.avatar != null && member.avatar.simulated != null) {
            member.avatar.simulated.catchUp(now);
        } else if (member.avatar != null) {
            if (member.avatar.advance(now)) {
                graph.markActive(member.group);
                sendPlace(member, member.avatar);
            }
            correct(member, member.avatar, now);
            if (member.session.isSuspended()) {
                // Without this, the other clients would show a disconnected player running on.
                member.avatar.actor.setVelocity(Vec3.ZERO);
            }
        }
    }

    void teleported(SyncMember member, Avatar avatar, double now) {
        avatar.teleported(now);
        avatar.owesCorrection = false;
        if (avatar.simulated != null) {
            avatar.simulated.teleported();
        } else {
            sendPlace(member, avatar);
        }
    }

    /** Tells the client of a change of its velocity. Its moves may then show that change. */
    void impulse(SyncMember member, Avatar avatar, Vec3 velocity, double now) {
        if (avatar.simulated != null) {
            avatar.simulated.push(velocity);
        } else {
            avatar.allowImpulse(velocity, now);
        }
        member.send(ActorFrames.impulse(avatar.actor.id(), space.toWire(velocity)));
    }

    /** A client that moves by inputs learns its place from its snapshots. */
    private void sendPlace(SyncMember member, Avatar avatar) {
        if (avatar.relayed) {
            member.send(ActorFrames.correction(avatar.actor.id(), space.xformOf(avatar.actor), true));
        }
    }

    private void step(SyncMember member, Avatar avatar, SyncRequest.Input input, double now) {
        WorldActor actor = avatar.actor;
        double cap = Math.max(inputSpeed, avatar.limits().speed()) + avatar.impulseSpeed(now);
        Vec3 velocity = avatar.clientsPart(space.fromWire(input.velocity())).capped(cap);
        Vec3 position = actor.position().plus(velocity.times(Math.max(0, Math.min(input.seconds(), LONGEST_INPUT))));
        MoveVerdict verdict =
                position.isFinite() ? avatar.move(space.confine(position), true, now) : MoveVerdict.INVALID;
        if (verdict.isAccepted()) {
            actor.setVelocity(velocity);
        } else {
            refuse(member, avatar, MessageKind.INPUTS, position, verdict, now);
            // Report the current position, so that pushing at a wall does not count as time spent walking around it.
            avatar.move(actor.position(), true, now);
        }
    }

    private void refuse(SyncMember member, Avatar avatar, int kind, Vec3 wanted, MoveVerdict verdict, double now) {
        WorldActor actor = avatar.actor;
        actor.setVelocity(Vec3.ZERO);
        scope.reportRefusedMove();
        if (avatar.isExcused(verdict, now)) {
            return;
        }
        // Game logic computes with these positions, so it must not get NaN.
        Vec3 to = verdict == MoveVerdict.INVALID ? actor.position() : wanted;
        remember(actor, to, verdict, now);
        WorldListener.RejectedMove refusal = new WorldListener.RejectedMove(actor, kind, actor.position(), to, verdict);
        member.pendingEvents.add(
                () -> world.callHook("onMoveRejected", logic -> logic.onMoveRejected(member.session, refusal)));
    }

    private void correct(SyncMember member, Avatar avatar, double now) {
        if (avatar.takeDueCorrection(now)) {
            member.send(ActorFrames.correction(avatar.actor.id(), space.xformOf(avatar.actor), false));
        }
    }

    /** A player who keeps pushing at a wall takes one entry, and displaces no others. */
    private void remember(WorldActor avatar, Vec3 wanted, MoveVerdict verdict, double now) {
        Vec3 feet = avatar.feet();
        long count = 1;
        for (int i = refused.size() - 1; i >= 0; i--) {
            RefusedMove old = refused.get(i);
            if (old.player() == avatar.owner()
                    && old.verdict() == verdict
                    && old.from().distanceTo(feet) <= 2 * avatar.radius()) {
                count += refused.remove(i).count();
                break;
            }
        }
        if (refused.size() == REFUSALS_KEPT) {
            refused.remove(0);
        }
        Vec3 to = wanted.plus(feet.minus(avatar.position()));
        refused.add(new RefusedMove(avatar.owner(), verdict, feet, to, count, now));
    }
}
