package citadel.engine.sync;

import citadel.api.Interest;
import citadel.api.Npc;
import citadel.engine.wire.ActorFrames;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A room's actors and members, and which member knows of which actor. Every frame about another's actor is sent from
 * here or filtered by {@link SyncMember#sees}, so a hidden actor cannot leak.
 */
final class ReplicationGraph {
    private static final double LINGER_SECONDS = 0.25;

    final WorldState world;
    final WireSpace space;
    /** By participant. */
    final Map<Long, SyncMember> members = new TreeMap<>();

    final ReplicationGroups groups;

    private final NavigableMap<Integer, ActorReplica> replicas = new TreeMap<>();
    /** How many avatars have had each id. NPC ids are not reused, and need no count. */
    private final Map<Integer, Integer> generations = new HashMap<>();

    private Interest interest = Interest.EVERYTHING;
    private long lastSerial;

    /** The world's tick when an NPC last changed. */
    private long activeTick;

    ReplicationGraph(WorldState world, WireSpace space, ReplicationGroups groups) {
        this.groups = groups;
        this.world = world;
        this.space = space;
    }

    /** In ascending order of id. */
    Collection<ActorReplica> replicas() {
        return replicas.values();
    }

    /** Those that a group may be told of, in ascending order of id. A member with no group is told of no avatar. */
    List<ActorReplica> replicas(@Nullable ReplicationGroup group) {
        List<ActorReplica> list = new ArrayList<>(group == null ? List.of() : group.avatars.values());
        list.addAll(replicas.tailMap(Npc.FIRST_ID).values());
        return list;
    }

    /** Whether the limits allow the member an avatar. Ask before creating one. */
    boolean admitsAvatar(SyncMember member) {
        return groups.admit(member) && world.admitsAvatar() && groups.hasSpaceFor(0, 1, 0);
    }

    /** Notes a change that concerns one group, or with null all of them. */
    void markActive(@Nullable ReplicationGroup group) {
        if (group == null) {
            activeTick = world.tick();
        } else {
            group.activeTick = world.tick();
        }
    }

    long lastActiveTick(ReplicationGroup group) {
        return Math.max(activeTick, group.activeTick);
    }

    ActorReplica replicaOf(WorldActor actor) {
        return Objects.requireNonNull(replicas.get(actor.id()));
    }

    /** A point of the actor that is on the right side of every wall. A player's middle may be through a ceiling. */
    Vec3 anchorOf(WorldActor actor) {
        SyncMember owner = actor.isPlayer() ? members.get(actor.owner()) : null;
        Avatar avatar = owner == null ? null : owner.avatar;
        // A simulated player's validator does not follow it, and its body is never in a wall.
        return avatar != null && avatar.simulated == null && avatar.limits().checks()
                ? avatar.validator.centre()
                : actor.center();
    }

    void add(WorldActor actor) {
        int generation = actor.isPlayer() ? generations.merge(actor.id(), 1, Integer::sum) - 1 : 0;
        ReplicationGroup group = actor.isPlayer() ? Objects.requireNonNull(members.get(actor.owner())).group : null;
        ActorReplica replica = new ActorReplica(actor, generation, ++lastSerial, group);
        replicas.put(actor.id(), replica);
        groups.add(replica);
        markActive(group);
        broadcastSpawn(replica);
    }

    void remove(WorldActor actor) {
        ActorReplica replica = Objects.requireNonNull(replicas.remove(actor.id()));
        groups.remove(replica);
        markActive(replica.group);
        byte[] frame = ActorFrames.despawn(actor.id());
        for (SyncMember member : audienceOf(replica)) {
            if (member.propertyStream != null && member.group != null) {
                member.propertyStream.despawned(replica);
            }
            if (member.knows(replica)) {
                member.send(frame);
            }
            if (member.visible != null) {
                member.visible.forget(replica);
            }
        }
    }

    /** Sends a {@code spawn} to every member who may know of the actor, except its owner. */
    void broadcastSpawn(ActorReplica replica) {
        byte[] frame = ActorFrames.spawn(replica.spawn(space));
        for (SyncMember member : audienceOf(replica)) {
            if (member.visible != null) {
                member.visible.update(replica, viewpoint(member), world.tick(), lingerTicks());
            }
            if (!member.owns(replica) && member.knows(replica)) {
                member.send(frame);
            }
        }
    }

    /** Has the other clients make an avatar afresh, since they choose its model only when it spawns. */
    void respawn(ActorReplica replica) {
        for (SyncMember member : audienceOf(replica)) {
            if (!member.owns(replica) && member.knows(replica)) {
                member.send(ActorFrames.despawn(replica.actor.id()));
                member.send(ActorFrames.spawn(replica.spawn(space)));
            }
        }
    }

    void welcome(SyncMember member) {
        updateVisible(member);
        member.lastSerialBeforeWelcome = lastSerial;
        member.welcomed = true;
    }

    /** Sends {@code spawns} with all the other actors that the member may know of. */
    void sendSpawns(SyncMember member) {
        List<ActorFrames.Spawn> spawns = new ArrayList<>();
        for (ActorReplica replica : replicas(member.group)) {
            if (!member.owns(replica) && member.knows(replica)) {
                spawns.add(replica.spawn(space));
            }
        }
        ActorFrames.spawnBatches(spawns).forEach(member::send);
    }

    /** Sends a leaving member a {@code despawn} for every actor except its own avatar. */
    void sendDespawns(SyncMember member) {
        for (ActorReplica replica : replicas(member.group)) {
            if (!member.owns(replica) && member.knows(replica)) {
                member.send(ActorFrames.despawn(replica.actor.id()));
            }
        }
    }

    /** This takes effect at once, so an actor that the same hook spawns next is already hidden. */
    void setInterest(Interest interest) {
        this.interest = interest;
        members.values().forEach(this::updateVisible);
    }

    /** Updates what a member sees, and sends a {@code spawn} or {@code despawn} for each change. */
    void updateVisible(SyncMember member) {
        updateVisible(member, true);
    }

    /** Pass false to send no {@code spawn}, when {@code spawns} is about to follow. */
    void updateVisible(SyncMember member, boolean withSpawns) {
        VisibleSet before = member.visible;
        VisibleSet after =
                interestOf(member).limitsNothing() ? null : Objects.requireNonNullElseGet(before, VisibleSet::new);
        if (before == null && after == null) {
            return;
        }
        Viewpoint viewpoint = viewpoint(member);
        for (ActorReplica replica : replicas(member.group)) {
            member.visible = before;
            boolean knew = member.knows(replica);
            member.visible = after;
            if (after != null) {
                after.update(replica, viewpoint, world.tick(), lingerTicks());
            }
            boolean knows = member.knows(replica);
            if (knew && !knows) {
                member.send(ActorFrames.despawn(replica.actor.id()));
            } else if (!knew && knows && withSpawns) {
                member.send(ActorFrames.spawn(replica.spawn(space)));
            }
        }
        member.visible = after;
    }

    private Collection<SyncMember> audienceOf(ActorReplica replica) {
        return (replica.group == null ? members : replica.group.members).values();
    }

    private Interest interestOf(SyncMember member) {
        return Objects.requireNonNullElse(member.interest, interest);
    }

    /** The budget does not cover a member that has no group, so its {@link VisibleSet} stays empty. */
    private @Nullable Viewpoint viewpoint(SyncMember member) {
        return member.group == null ? null : Viewpoint.of(this, interestOf(member), member.actor());
    }

    private long lingerTicks() {
        return Math.round(LINGER_SECONDS * world.simHz());
    }
}
