package citadel.engine.sync;

import citadel.api.Interest;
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
 * A place's actors and members, and which member knows of which actor. Every frame that names another's actor is sent
 * through here or filtered by {@link Member#sees}, so nothing hidden can leak.
 */
final class Scene {
    private static final double LINGER_SECONDS = 0.25;

    final WorldState world;
    final WireSpace space;
    /** By participant. */
    final Map<Long, Member> members = new TreeMap<>();

    final Groups groups;

    private final NavigableMap<Integer, Replica> replicas = new TreeMap<>();
    /** Of the ids that avatars have had. The script's ids are not used again. */
    private final Map<Integer, Integer> generations = new HashMap<>();

    private Interest interest = Interest.EVERYTHING;
    private long lastSerial;

    /** The world's tick when one of the script's actors last changed. */
    private long activeTick;

    Scene(WorldState world, WireSpace space, Groups groups) {
        this.groups = groups;
        this.world = world;
        this.space = space;
    }

    /** In ascending order of id. */
    Collection<Replica> replicas() {
        return replicas.values();
    }

    /** Those that a group may be told of, in ascending order of id. A member with no group is told of no avatar. */
    List<Replica> replicas(@Nullable Group group) {
        List<Replica> list = new ArrayList<>(group == null ? List.of() : group.avatars.values());
        list.addAll(replicas.tailMap(WorldState.FIRST_SERVER_ID).values());
        return list;
    }

    /** To be asked before a member is given an avatar. */
    boolean admitsAvatar(Member member) {
        return groups.admit(member) && world.admitsAvatar() && groups.haveSpaceFor(0, 1, 0);
    }

    /** Notes a change that concerns one group, or with null all of them. */
    void markActive(@Nullable Group group) {
        if (group == null) {
            activeTick = world.tick();
        } else {
            group.activeTick = world.tick();
        }
    }

    long lastActiveTick(Group group) {
        return Math.max(activeTick, group.activeTick);
    }

    Replica replicaOf(WorldActor actor) {
        return Objects.requireNonNull(replicas.get(actor.id()));
    }

    /** A point of the actor that is on its own side of every wall. A player's middle may have got through a ceiling. */
    Vec3 anchorOf(WorldActor actor) {
        Member owner = actor.isPlayer() ? members.get(actor.owner()) : null;
        Avatar avatar = owner == null ? null : owner.avatar;
        return avatar != null && avatar.limits().checks() ? avatar.check.centre() : actor.center();
    }

    void add(WorldActor actor) {
        int generation = actor.isPlayer() ? generations.merge(actor.id(), 1, Integer::sum) - 1 : 0;
        Group group = actor.isPlayer() ? Objects.requireNonNull(members.get(actor.owner())).group : null;
        Replica replica = new Replica(actor, generation, ++lastSerial, group);
        replicas.put(actor.id(), replica);
        groups.add(replica);
        markActive(group);
        introduce(replica);
    }

    void remove(WorldActor actor) {
        Replica replica = Objects.requireNonNull(replicas.remove(actor.id()));
        groups.remove(replica);
        markActive(replica.group);
        byte[] frame = ActorFrames.despawn(actor.id());
        for (Member member : audienceOf(replica)) {
            if (member.knows(replica)) {
                member.send(frame);
            }
            if (member.sight != null) {
                member.sight.forget(replica);
            }
        }
    }

    /** Sends kind 17 to all who may know of the actor, but for its owner. */
    void introduce(Replica replica) {
        byte[] frame = ActorFrames.spawn(replica.spawn(space));
        for (Member member : audienceOf(replica)) {
            if (member.sight != null) {
                member.sight.update(replica, viewpoint(member), world.tick(), lingerTicks());
            }
            if (!member.owns(replica) && member.knows(replica)) {
                member.send(frame);
            }
        }
    }

    void welcome(Member member) {
        look(member);
        member.lastSerialBeforeWelcome = lastSerial;
        member.welcomed = true;
    }

    /** Sends kind 18. */
    void sendRollCall(Member member) {
        List<ActorFrames.Spawn> spawns = new ArrayList<>();
        for (Replica replica : replicas(member.group)) {
            if (!member.owns(replica) && member.knows(replica)) {
                spawns.add(replica.spawn(space));
            }
        }
        ActorFrames.spawnBatches(spawns).forEach(member::send);
    }

    /** Sends kind 19 for all but its own avatar, to a member who is leaving. */
    void sendFarewell(Member member) {
        for (Replica replica : replicas(member.group)) {
            if (!member.owns(replica) && member.knows(replica)) {
                member.send(ActorFrames.despawn(replica.actor.id()));
            }
        }
    }

    /** It takes effect at once, so that what the same hook spawns next is already hidden. */
    void setInterest(Interest interest) {
        this.interest = interest;
        members.values().forEach(this::look);
    }

    /** Brings a member's sight up to date, with kinds 17 and 19 for what comes and goes. */
    void look(Member member) {
        look(member, true);
    }

    /** As {@link #look} with no kind 17, for just before a kind 18. */
    void lookBeforeRollCall(Member member) {
        look(member, false);
    }

    private void look(Member member, boolean sendSpawns) {
        Sight before = member.sight;
        Sight after = interestOf(member).limitsNothing() ? null : Objects.requireNonNullElseGet(before, Sight::new);
        if (before == null && after == null) {
            return;
        }
        Viewpoint viewpoint = viewpoint(member);
        for (Replica replica : replicas(member.group)) {
            member.sight = before;
            boolean knew = member.knows(replica);
            member.sight = after;
            if (after != null) {
                after.update(replica, viewpoint, world.tick(), lingerTicks());
            }
            boolean knows = member.knows(replica);
            if (knew && !knows) {
                member.send(ActorFrames.despawn(replica.actor.id()));
            } else if (!knew && knows && sendSpawns) {
                member.send(ActorFrames.spawn(replica.spawn(space)));
            }
        }
        member.sight = after;
    }

    private Collection<Member> audienceOf(Replica replica) {
        return (replica.group == null ? members : replica.group.members).values();
    }

    private Interest interestOf(Member member) {
        return Objects.requireNonNullElse(member.interest, interest);
    }

    /** The budget does not cover a member that has no group, so its {@link Sight} stays empty. */
    private @Nullable Viewpoint viewpoint(Member member) {
        return member.group == null ? null : Viewpoint.of(this, interestOf(member), member.actor());
    }

    private long lingerTicks() {
        return Math.round(LINGER_SECONDS * world.simHz());
    }
}
