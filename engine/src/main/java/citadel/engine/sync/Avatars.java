package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.engine.logic.RoomServices;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.SyncRequest.Announce;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each member of a place at most one avatar, by kind 16 or by a player slot, and takes it away again. */
final class Avatars {
    /** Overflow rule: the room forgets the one who left first. */
    private static final int REMEMBERED_LEAVERS = 256;

    private final Scene scene;
    private final WorldState world;
    private final RoomServices scope;
    private final SyncSettings settings;
    /** By participant. */
    private final Map<Long, Whereabouts> leavers = new LinkedHashMap<>();
    /** In the lobby: the id that each participant took into a room. Not giving it out again lets friends keep theirs. */
    private final Map<Long, Integer> carriedIds = new HashMap<>();
    /** Those of the avatars here, and the carried ones. */
    private final BitSet takenIds = new BitSet();

    private PlayerLimits limits;

    Avatars(Scene scene, RoomServices scope, SyncSettings settings) {
        this.scene = scene;
        this.world = scene.world;
        this.scope = scope;
        this.settings = settings;
        this.limits = defaultLimits(world);
    }

    static PlayerLimits defaultLimits(WorldState world) {
        Agent agent = world.defaultAgent();
        double speed = MoveLimits.DEFAULT_SPEED * world.frame().unitsPerMeter();
        double reach = agent.height() + agent.radius();
        return new PlayerLimits(
                true, speed, agent.radius(), agent.height(), false, PlayerLimits.Origin.AUTO, reach, 0.5, 0);
    }

    static MoveLimits moveLimits(PlayerLimits limits) {
        return new MoveLimits(limits.speed(), limits.radius(), limits.height(), limits.surf());
    }

    /** The room's, if there is no member. */
    PlayerLimits limitsOf(@Nullable Member member) {
        return member == null || member.limits == null ? limits : member.limits;
    }

    void setLimits(PlayerLimits limits) {
        this.limits = limits;
        scene.members.values().forEach(this::applyLimits);
    }

    void applyLimits(Member member) {
        if (member.avatar != null) {
            member.avatar.setLimits(limitsOf(member));
        }
    }

    void arrived(Member member) {
        member.start = leavers.remove(member.session.id());
        releaseCarriedId(member.session.id());
    }

    void releaseCarriedId(long participant) {
        Integer id = carriedIds.remove(participant);
        if (id != null) {
            takenIds.clear(id);
        }
    }

    /** Announces the avatar that the client announced in the lobby: as its slot, or under the old id if that is free. */
    void bringIn(Member member, double now) {
        Client.Carried carried = member.client.carried;
        if (carried == null) {
            return;
        }
        member.client.carried = null;
        if (member.avatar == null && !scene.admitsAvatar(member)) {
            takeBack(member, carried);
            return;
        }
        Vec3 position = scene.space.fromWire(carried.presence().xform().position());
        boolean placed = member.start != null || member.avatar != null;
        Avatar avatar = member.avatar != null
                ? member.avatar
                : create(
                        member,
                        carried.id() == Client.Carried.NO_ID || takenIds.get(carried.id()) ? freeId() : carried.id(),
                        position,
                        now);
        if (avatar.actor.id() != carried.id()) {
            takeBack(member, carried);
        }
        announce(member, carried.presence(), now);
        if (placed || avatar.gap(position, avatar.actor.position()) > 0) {
            avatar.expectStale(position, now);
        }
        if (!placed) {
            avatar.provisionalAt = avatar.actor.position();
        }
    }

    private static void takeBack(Member member, Client.Carried carried) {
        if (carried.id() != Client.Carried.NO_ID) {
            member.send(ActorFrames.despawn(carried.id()));
        }
    }

    /** Kind 16. Only the one that makes the avatar can choose its place, and only if the room has not. */
    void announce(Member member, Announce presence, double now) {
        if (member.avatar == null && !scene.admitsAvatar(member)) {
            if (scope.isLobby()) {
                // A crowd in the lobby must not cost it the avatar in its room.
                member.client.carried = new Client.Carried(Client.Carried.NO_ID, presence);
            }
            return;
        }
        Vec3 claimed = scene.space.fromWire(presence.xform().position());
        Avatar avatar = member.avatar != null ? member.avatar : create(member, freeId(), claimed, now);
        WorldActor actor = avatar.actor;
        Replica replica = avatar.replica;
        Vec3 provisional = avatar.provisionalAt;
        if (provisional != null && provisional.distanceTo(actor.position()) < actor.height()) {
            // Without telling this client, which is there already.
            avatar.relayed = false;
            world.teleport(actor, avatar.check.startFor(claimed), Vec3.ZERO);
        }
        avatar.provisionalAt = null;
        scene.lookBeforeRollCall(member);
        if (!replica.announced) {
            replica.archetype = presence.archetype();
            replica.announced = true;
            actor.setRotation(presence.xform().rotation());
        }
        avatar.relayed = !settings.predictedArchetypes().contains(replica.archetype);
        avatar.predicted |= !avatar.relayed;
        avatar.learnOrigin(claimed);
        boolean agreed = avatar.gap(claimed, actor.position()) == 0;
        if (agreed) {
            actor.setVelocity(avatar.clientsPart(
                    scene.space.velocityFromWire(presence.xform().velocity())));
        }

        member.send(ActorFrames.spawn(replica.spawn(scene.space)));
        if (!avatar.relayed) {
            sendAssignment(member, avatar);
        }
        if (!avatar.check.takesHeightFromClient()) {
            member.send(ActorFrames.heightKept(actor.id()));
        }
        scene.sendRollCall(member);
        scene.introduce(replica);
        if (avatar.relayed && !agreed) {
            member.send(ActorFrames.correction(actor.id(), scene.space.xformOf(actor), true));
        }
    }

    /** Follows a hello. An avatar that the client already has is its slot, or keeps it from having one. */
    void assignSlot(Member member, double now) {
        Avatar avatar = member.avatar;
        int id = avatar == null ? freeId() : avatar.actor.id();
        if (id <= settings.playerSlots() && (avatar != null || scene.admitsAvatar(member))) {
            if (avatar == null) {
                avatar = create(member, id, StartingPoints.ofSlot(world, id), now);
            }
            avatar.predicted = true;
            sendAssignment(member, avatar);
        }
    }

    /** For a member that is no longer in the scene. */
    void departed(Member member) {
        Avatar avatar = member.avatar;
        boolean inRoom = !scope.isLobby();
        Whereabouts last = avatar == null ? member.start : new Whereabouts(avatar.actor.position(), avatar.check);
        if (inRoom && last != null) {
            leavers.put(member.session.id(), last);
            if (leavers.size() > REMEMBERED_LEAVERS) {
                leavers.remove(leavers.keySet().iterator().next());
            }
        }
        if (avatar == null) {
            return;
        }
        WorldActor actor = avatar.actor;
        if (avatar.replica.announced && inRoom) {
            member.send(ActorFrames.despawn(actor.id()));
        } else if (avatar.replica.announced) {
            Announce presence = new Announce(avatar.replica.archetype, scene.space.xformOf(actor));
            member.client.carried = new Client.Carried(actor.id(), presence);
            carriedIds.put(member.session.id(), actor.id());
        }
        takenIds.set(actor.id(), carriedIds.containsKey(member.session.id()));
        world.despawn(actor);
    }

    private Avatar create(Member member, int id, Vec3 unlessPlaced, double now) {
        Whereabouts start = Objects.requireNonNullElse(member.start, new Whereabouts(unlessPlaced, null));
        MoveValidator check = start.check() != null
                ? start.check()
                : world.rules().newMoveValidator(moveLimits(limitsOf(member)), start.position(), now);
        if (member.start == null) {
            check.place(check.startFor(unlessPlaced), now);
        }
        WorldActor actor = world.spawnAvatar(id, member.session.id(), world.defaultTraits(0), check.position());
        Avatar avatar = new Avatar(world, scene.replicaOf(actor), ++member.client.lastEpoch, check, limitsOf(member));
        takenIds.set(id);
        member.start = null;
        member.avatar = avatar;
        applyLimits(member);
        return avatar;
    }

    private int freeId() {
        return takenIds.nextClearBit(DemoMovers.count(settings) + 1);
    }

    private static void sendAssignment(Member member, Avatar avatar) {
        member.send(ActorFrames.assignment(
                avatar.actor.id(), member.session.id(), avatar.epoch, avatar.replica.generation));
    }
}
