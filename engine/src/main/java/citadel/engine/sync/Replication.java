package citadel.engine.sync;

import citadel.api.ActorHit;
import citadel.api.Interest;
import citadel.api.PlayerLimits;
import citadel.api.WorldListener;
import citadel.engine.logic.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.settings.SyncSettings;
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
 * The clients of one room, or the roomless ones, and what they know of its world. For that place's thread. With
 * transform sync off it is made, but hears of no client. Vectors are in the map's axes and units.
 */
public final class Replication implements WorldState.Listener {
    /** What a kind 7 or 16 counts as, in moves: each is answered with the whole world. */
    private static final int INTRODUCTION_COST = 50;

    private final WorldState world;
    private final LongSupplier nanoClock;
    private final long startNanos;
    private final Scene scene;
    private final Snapshots snapshots;
    private final Avatars avatars;
    private final Shots shots;
    private final Movement movement;
    private WorldListener events = new WorldListener() {};

    /** The caller makes this a listener of the world. */
    public Replication(
            WorldState world,
            RoomServices scope,
            SyncSettings settings,
            ReplicationBudget budget,
            LongSupplier nanoClock) {
        this.world = world;
        this.nanoClock = nanoClock;
        startNanos = nanoClock.getAsLong();
        scene = new Scene(
                world, new WireSpace(world, settings), new Groups(budget, scope.isLobby(), DemoMovers.count(settings)));
        snapshots = new Snapshots(scene, settings);
        avatars = new Avatars(scene, scope, settings);
        shots = new Shots(scene, avatars);
        movement = new Movement(scene, shots, scope);
    }

    /** Whether the budget allows so many members, each with an avatar. */
    public boolean hasSpaceFor(int players) {
        return scene.groups.canHoldPlayers(players);
    }

    /** To be asked before the script spawns an actor. */
    public boolean hasSpaceForActor() {
        return scene.groups.haveSpaceFor(0, 0, 1);
    }

    /** Before the script's join hook, and before the client is told that it has joined. */
    public void arrived(Session session) {
        Member member = new Member(session, now());
        scene.members.put(session.id(), member);
        snapshots.arrived(member.client);
        avatars.arrived(member);
    }

    /** After both of those. */
    public void welcomed(Session session) {
        Member member = Objects.requireNonNull(scene.members.get(session.id()));
        SnapshotStream stream = member.client.stream;
        scene.welcome(member);
        if (stream != null) {
            stream.changeClock(world.tick());
            subscribe(member, now());
        }
        avatars.bringIn(member, now());
    }

    /** After the script's leave hook, and before the client is told that it has left. Also in a room that has closed. */
    public void departed(Session session) {
        Member member = scene.members.remove(session.id());
        if (member != null) {
            scene.groups.remove(member);
            snapshots.dismiss(member);
            scene.sendFarewell(member);
            avatars.departed(member);
        }
    }

    /** For the lobby: the session has ended, wherever it was. */
    public void sessionEnded(Session session) {
        avatars.releaseCarriedId(session.id());
    }

    /** The member has a connection again, and has been sent the reliable frames that it missed. */
    public void resumed(Session session) {
        Member member = scene.members.get(session.id());
        if (member != null && member.avatar != null) {
            member.avatar.resumed();
        }
    }

    /** A frame of kind 7, 9, 10, 16 or 20. No hook is running. */
    public void receive(Session sender, int kind, ByteBuffer body) {
        Member member = scene.members.get(sender.id());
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
        } else if (request instanceof SyncRequest.Announce presence) {
            if (WireSpace.isSane(presence.xform()) && member.afford(INTRODUCTION_COST, now)) {
                avatars.announce(member, presence, now);
            }
        } else if (member.afford(INTRODUCTION_COST, now)) {
            subscribe(member, now);
        }
        if (member.group != null && !(request instanceof SyncRequest.Ack)) {
            scene.markActive(member.group);
        }
        // Game code hears of each input before the next is applied, since it may move the player.
        do {
            while (!member.untold.isEmpty()) {
                member.untold.remove().accept(events);
            }
        } while (movement.applyNext(member, now()));
    }

    /** After the steps and the tick that were due together: at least as often as snapshots while there are actors. */
    public void publish() {
        double now = now();
        scene.members.values().forEach(member -> movement.catchUp(member, now));
        snapshots.sendIfDue();
    }

    @Override
    public void spawned(WorldActor actor) {
        scene.add(actor);
    }

    @Override
    public void despawned(WorldActor actor) {
        scene.remove(actor);
    }

    @Override
    public void moved(WorldActor actor, Vec3 from) {
        // An avatar moves only on its client's frames, which are noted already.
        if (!actor.isPlayer()) {
            scene.markActive(null);
        }
    }

    @Override
    public void teleported(WorldActor actor) {
        scene.markActive(scene.replicaOf(actor).group);
        Member owner = scene.members.get(actor.owner());
        if (owner != null && owner.avatar != null) {
            movement.teleported(owner, owner.avatar, now());
        }
    }

    /** The latest ones, oldest first. */
    public List<RefusedMove> refusedMoves() {
        return movement.refused.copy();
    }

    public void setEvents(WorldListener events) {
        this.events = events;
    }

    /** Whether the participant is here. The methods below that take one require it. */
    public boolean has(long participant) {
        return scene.members.containsKey(participant);
    }

    public @Nullable WorldActor avatarOf(long participant) {
        return member(participant).actor();
    }

    /** Teleports the participant's avatar, or says where it will appear. */
    public void place(long participant, Vec3 position) {
        Member member = member(participant);
        if (member.avatar == null) {
            member.start = new Whereabouts(position, null);
        } else {
            world.teleport(member.avatar.actor, position, Vec3.ZERO);
        }
    }

    public PlayerLimits limits() {
        return avatars.limitsOf(null);
    }

    public PlayerLimits limits(long participant) {
        return avatars.limitsOf(member(participant));
    }

    /** For all who have none of their own. Null brings back the defaults. */
    public void setLimits(@Nullable PlayerLimits limits) {
        avatars.setLimits(Objects.requireNonNullElse(limits, Avatars.defaultLimits(world)));
    }

    /** Null brings back the room's. */
    public void setLimits(long participant, @Nullable PlayerLimits limits) {
        Member member = member(participant);
        member.limits = limits;
        avatars.applyLimits(member);
    }

    /** For all who have none of their own. */
    public void setInterest(Interest interest) {
        scene.setInterest(interest);
    }

    /** Null brings back the room's. */
    public void setInterest(long participant, @Nullable Interest interest) {
        Member member = member(participant);
        member.interest = interest;
        scene.look(member);
    }

    /**
     * The first actor on the segment, unless a wall or an obstacle comes before it.
     *
     * @param seenBy the participant who fires, and whose picture of the others counts; 0 for the present
     */
    public @Nullable ActorHit raycast(Vec3 origin, Vec3 displacement, long seenBy, @Nullable WorldActor ignored) {
        return shots.raycast(origin, displacement, seenBy == 0 ? null : member(seenBy), ignored);
    }

    /** A client that is refused gets no hello and no snapshots until it asks again. */
    private void subscribe(Member member, double now) {
        if (scene.groups.admit(member)) {
            scene.markActive(member.group);
            snapshots.greet(member);
            avatars.assignSlot(member, now);
        } else if (member.client.stream != null) {
            member.client.stream.restart(scene.space.hello());
        }
    }

    private static void acknowledge(Member member, long snapshotId) {
        if (member.client.stream != null) {
            member.client.stream.acknowledge(snapshotId);
        }
    }

    private Member member(long participant) {
        return Objects.requireNonNull(scene.members.get(participant));
    }

    /** In seconds since the place opened. */
    public double now() {
        return (nanoClock.getAsLong() - startNanos) / 1e9;
    }
}
