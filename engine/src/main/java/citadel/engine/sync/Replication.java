package citadel.engine.sync;

import citadel.api.ActorHit;
import citadel.api.Interest;
import citadel.api.PlayerLimits;
import citadel.api.PropertySet;
import citadel.engine.session.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the clients of one room, or of the lobby, up to date with its world, and applies their moves. It belongs to
 * that room's thread. If transform sync is off, it still exists but takes in no client. Vectors are in the map's axes
 * and units.
 */
public final class Replication implements WorldState.Listener {
    /** What a {@code subscribe} or an {@code announce} costs, in moves. Each is answered with the whole world. */
    private static final int FULL_STATE_COST = 50;

    private final WorldState world;
    private final LongSupplier nanoClock;
    private final long startNanos;
    private final ReplicationGraph graph;
    private final Snapshots snapshots;
    private final Avatars avatars;
    private final SimulatedPlayers simulated;
    private final Shots shots;
    private final ObstacleFeed obstacles;
    private final AvatarMovement movement;
    private final boolean enabled;

    /** The caller must add this as a listener of the world. */
    public Replication(
            WorldState world,
            RoomServices scope,
            SyncSettings settings,
            ReplicationBudget budget,
            LongSupplier nanoClock) {
        this.world = world;
        this.nanoClock = nanoClock;
        enabled = settings.enabled();
        startNanos = nanoClock.getAsLong();
        graph = new ReplicationGraph(
                world,
                new WireSpace(world, settings),
                new ReplicationGroups(budget, scope.isLobby(), DemoMovers.count(settings)));
        snapshots = new Snapshots(graph, settings);
        simulated = new SimulatedPlayers(graph, settings.stepsPerSnapshot(), this::now);
        avatars = new Avatars(graph, simulated, scope, settings);
        obstacles = new ObstacleFeed(world, settings.stepsPerSnapshot());
        shots = new Shots(graph, avatars);
        movement = new AvatarMovement(graph, shots, scope);
    }

    /** Whether the budget allows so many members, each with an avatar. */
    public boolean hasSpaceFor(int players) {
        return graph.groups.canHoldPlayers(players);
    }

    /** Whether the budget allows one more NPC. Ask before spawning one. */
    public boolean hasSpaceForActor() {
        return graph.groups.hasSpaceFor(0, 0, 1);
    }

    /** Call this before the game's join hook, and before the client is told that it has joined. */
    public void arrived(Session session) {
        if (!enabled) {
            return;
        }
        SyncMember member = new SyncMember(session, now());
        graph.members.put(session.id(), member);
        snapshots.arrived(member.client);
        avatars.arrived(member);
    }

    /** Call this after the join hook has run and the client has been told that it has joined. */
    public void welcomed(Session session) {
        if (!enabled) {
            return;
        }
        SyncMember member = member(session.id());
        SnapshotStream stream = member.client.stream;
        graph.welcome(member);
        if (stream != null) {
            stream.changeClock(world.tick());
            subscribe(member, now());
        }
        avatars.bringIn(member, now());
    }

    /** Call this after the leave hook and before the client is told that it has left, even in a closed room. */
    public void departed(Session session) {
        SyncMember member = graph.members.remove(session.id());
        if (member != null) {
            graph.groups.remove(member);
            obstacles.departed(member);
            if (member.propertyStream != null) {
                member.propertyStream.departed();
            }
            snapshots.sendEmptySnapshot(member);
            graph.sendDespawns(member);
            avatars.departed(member);
        }
    }

    /** Tells the lobby's replication that a session has ended, whichever room it was in. */
    public void sessionEnded(Session session) {
        avatars.releaseCarriedId(session.id());
    }

    /** Call this when a member has a connection again, and has been sent the reliable frames that it missed. */
    public void resumed(Session session) {
        SyncMember member = graph.members.get(session.id());
        if (member != null && member.avatar != null) {
            member.avatar.resumed();
        }
    }

    /**
     * Handles a {@link SyncRequest}. No hook may be running.
     */
    public void receive(Session sender, int kind, ByteBuffer body) {
        SyncMember member = graph.members.get(sender.id());
        SyncRequest request = SyncRequest.parse(kind, body);
        if (member == null || request == null) {
            return;
        }
        double now = now();
        if (request instanceof SyncRequest.Ack ack) {
            acknowledge(member, ack.snapshotId());
        } else if (request instanceof SyncRequest.Move state) {
            movement.report(member, state, now);
        } else if (request instanceof SyncRequest.Inputs inputs) {
            acknowledge(member, inputs.ackedId());
            movement.enqueue(member, inputs, now);
        } else if (request instanceof SyncRequest.Announce announce) {
            if (WireSpace.isSane(announce.xform()) && member.tryCharge(FULL_STATE_COST, now)) {
                avatars.announce(member, announce, now);
            }
        } else if (request instanceof SyncRequest.Geometry geometry) {
            simulated.sendGeometry(member, geometry.piece(), nanoClock.getAsLong());
        } else if (request instanceof SyncRequest.Fire fire) {
            shots.fire(member, fire, now);
        } else if (request instanceof SyncRequest.Watch watch) {
            if (member.tryCharge(FULL_STATE_COST, now)) {
                member.topics = watch.topics();
                obstacles.topicsChanged(member);
                if (member.propertyStream == null && member.watches(SyncRequest.Watch.PROPERTIES)) {
                    member.propertyStream = new PropertyStream(member);
                }
            }
        } else if (member.tryCharge(FULL_STATE_COST, now)) {
            subscribe(member, now);
        }
        if (member.group != null && !(request instanceof SyncRequest.Ack)) {
            graph.markActive(member.group);
        }
        // Game logic is told of each input before the next is applied, because it may move the player.
        do {
            while (!member.pendingEvents.isEmpty() && !sender.orders.stopsFrames()) {
                member.pendingEvents.remove().run();
            }
        } while (movement.applyNext(member, now()));
    }

    /** Sends what is due. Call this after the steps and ticks, at least once a snapshot while there are actors. */
    public void publish() {
        double now = now();
        graph.members.values().forEach(member -> movement.catchUp(member, now));
        obstacles.sendIfDue();
        snapshots.sendIfDue();
        simulated.publish();
    }

    /** Whether {@link #publish} has more to send, even if nothing else changes. */
    public boolean isBehind() {
        return obstacles.isBehind();
    }

    @Override
    public void spawned(WorldActor actor) {
        graph.add(actor);
    }

    @Override
    public void despawned(WorldActor actor) {
        graph.remove(actor);
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        // An avatar moves only on its client's frames, which have marked its group already.
        if (!actor.isPlayer()) {
            graph.markActive(null);
        }
    }

    @Override
    public void teleported(WorldActor actor) {
        graph.markActive(graph.replicaOf(actor).group);
        SyncMember owner = graph.members.get(actor.owner());
        if (owner != null && owner.avatar != null) {
            movement.teleported(owner, owner.avatar, now());
        }
    }

    @Override
    public void pushed(WorldActor avatar, Vec3 impulse) {
        SyncMember owner = graph.members.get(avatar.owner());
        if (owner != null && owner.avatar != null) {
            movement.impulse(owner, owner.avatar, impulse, now());
        }
    }

    @Override
    public void turned(WorldActor actor) {
        graph.markActive(graph.replicaOf(actor).group);
        SyncMember owner = graph.members.get(actor.owner());
        if (owner != null) {
            // Its client would otherwise turn it back with the next move.
            owner.send(ActorFrames.turn(actor.id(), graph.space.xformOf(actor)));
        }
    }

    @Override
    public void propertyChanged(@Nullable WorldActor actor) {
        graph.markActive(actor == null ? null : graph.replicaOf(actor).group);
    }

    /** The latest refused moves, oldest first. */
    public List<RefusedMove> refusedMoves() {
        return List.copyOf(movement.refused);
    }

    /** Whether the participant is here. The methods below that take one require it. */
    public boolean has(long participant) {
        return graph.members.containsKey(participant);
    }

    public @Nullable WorldActor avatarOf(long participant) {
        return member(participant).actor();
    }

    /** Teleports the participant's avatar, or says where it will appear. */
    public void place(long participant, Vec3 position) {
        SyncMember member = member(participant);
        if (member.avatar == null) {
            member.start = new SyncMember.StartPosition(position, true, null);
        } else {
            member.avatar.actor.place(position, Vec3.ZERO);
        }
    }

    public List<Vec3> spawnPoints() {
        return avatars.spawnPoints(now());
    }

    /** The properties of the participant's avatar, even before it has one. */
    public PropertySet propertiesOf(long participant) {
        return avatars.propertiesOf(member(participant));
    }

    public PlayerLimits limits() {
        return avatars.limitsOf(null);
    }

    public PlayerLimits limits(long participant) {
        return avatars.limitsOf(member(participant));
    }

    /** Sets the limits of all players who have none of their own. Null restores the defaults. */
    public void setLimits(@Nullable PlayerLimits limits) {
        avatars.setLimits(Objects.requireNonNullElse(limits, Avatars.defaultLimits(world)));
    }

    /** Overrides the room's setting for one player. Null removes the override. */
    public void setLimits(long participant, @Nullable PlayerLimits limits) {
        SyncMember member = member(participant);
        member.limits = limits;
        avatars.applyLimits(member);
    }

    /** Sets the interest of all players who have none of their own. */
    public void setInterest(Interest interest) {
        graph.setInterest(interest);
    }

    /** Overrides the room's setting for one player. Null removes the override. */
    public void setInterest(long participant, @Nullable Interest interest) {
        SyncMember member = member(participant);
        member.interest = interest;
        graph.updateVisible(member);
    }

    /**
     * Returns the first actor on the segment, or null if there is none or a wall or an obstacle comes first.
     *
     * @param seenBy the participant who fires, so that actors count where that client saw them; 0 for where they are
     *     now
     */
    public @Nullable ActorHit raycast(Vec3 origin, Vec3 displacement, long seenBy, @Nullable WorldActor ignored) {
        return shots.raycast(origin, displacement, seenBy == 0 ? null : member(seenBy), ignored);
    }

    /** A client that is refused gets no hello and no snapshots until it asks again. */
    private void subscribe(SyncMember member, double now) {
        if (graph.groups.admit(member)) {
            graph.markActive(member.group);
            snapshots.sendHello(member);
            avatars.assignSlot(member, now);
        } else if (member.client.stream != null) {
            member.client.stream.restart(graph.space.hello());
        }
    }

    private static void acknowledge(SyncMember member, long snapshotId) {
        if (member.client.stream != null) {
            member.client.stream.acknowledge(snapshotId);
        }
    }

    private SyncMember member(long participant) {
        return Objects.requireNonNull(graph.members.get(participant));
    }

    /** The seconds since the room opened. */
    public double now() {
        return (nanoClock.getAsLong() - startNanos) / 1e9;
    }
}
