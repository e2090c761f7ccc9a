package citadel.engine.sync;

import citadel.api.PlayerLimits;
import citadel.api.PropertySet;
import citadel.engine.session.RoomServices;
import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.ActorFrames;
import citadel.engine.wire.SyncRequest.Announce;
import citadel.engine.world.PropertyTable;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each member of a room at most one avatar, by an {@code announce} or by a player slot, and removes it again. */
final class Avatars {
    /** How many departed players' positions are kept. When there are more, the oldest is forgotten. */
    private static final int MAX_DEPARTED = 256;

    private final ReplicationGraph graph;
    private final SimulatedPlayers simulated;
    private final WorldState world;
    private final RoomServices scope;
    private final SyncSettings settings;
    /** Where each departed player last was, by participant. */
    private final Map<Long, SyncMember.StartPosition> departed = new LinkedHashMap<>();
    /**
     * In the lobby, the avatar id that each participant took into a room. It is not given out again, so players who
     * join one room can all keep theirs.
     */
    private final Map<Long, Integer> carriedIds = new HashMap<>();
    /** The ids of the avatars here, and of those that were carried into rooms. */
    private final BitSet takenIds = new BitSet();

    private PlayerLimits limits;

    Avatars(ReplicationGraph graph, SimulatedPlayers simulated, RoomServices scope, SyncSettings settings) {
        this.simulated = simulated;
        this.graph = graph;
        this.world = graph.world;
        this.scope = scope;
        this.settings = settings;
        this.limits = defaultLimits(world);
    }

    static PlayerLimits defaultLimits(WorldState world) {
        return new PlayerLimits(world.frame(), world.defaultAgent());
    }

    static MoveLimits moveLimits(PlayerLimits limits) {
        return new MoveLimits(
                limits.speed(),
                limits.radius(),
                limits.height(),
                limits.surf(),
                limits.jump(),
                limits.gravity(),
                limits.airJumps(),
                limits.fly(),
                limits.lag());
    }

    /** A member's limits, or the room's if the member is null or has none of its own. */
    PlayerLimits limitsOf(@Nullable SyncMember member) {
        return member == null || member.limits == null ? limits : member.limits;
    }

    void setLimits(PlayerLimits limits) {
        this.limits = limits;
        graph.members.values().forEach(this::applyLimits);
    }

    void applyLimits(SyncMember member) {
        if (member.avatar != null) {
            member.avatar.setLimits(limitsOf(member));
            // In the lobby a player sees only its own group, and must not walk into the others.
            world.solids().set(member.avatar.actor, limitsOf(member).solid() && !scope.isLobby());
            simulated.limitsChanged(member, member.avatar);
            ActorReplica replica = member.avatar.replica;
            int archetype = allowedArchetype(member, replica.actor.archetype());
            if (replica.announced && archetype != replica.actor.archetype()) {
                replica.actor.setArchetype(archetype);
                tellOwner(member, member.avatar);
                graph.respawn(replica);
            }
        }
    }

    /** Where the feet of players go at each of the map's spawn markers. */
    List<Vec3> spawnPoints(double now) {
        MoveValidator validator = newValidator(limits, Vec3.ZERO, now);
        return world.markers().playerSpawns().stream()
                .map(marker -> StartPositions.feetNear(world, marker.position(), validator))
                .toList();
    }

    PropertySet propertiesOf(SyncMember member) {
        if (member.avatar != null) {
            return member.avatar.actor.properties();
        }
        if (member.earlyProperties == null) {
            member.earlyProperties = new PropertyTable(world);
        }
        return member.earlyProperties;
    }

    void arrived(SyncMember member) {
        member.start = departed.remove(member.session.id());
        releaseCarriedId(member.session.id());
    }

    void releaseCarriedId(long participant) {
        Integer id = carriedIds.remove(participant);
        if (id != null) {
            takenIds.clear(id);
        }
    }

    /**
     * Brings in the avatar that the client announced in the lobby. It becomes the player's slot, or keeps its old id if
     * that is free.
     */
    void bringIn(SyncMember member, double now) {
        ClientSyncState.Carried carried = member.client.carried;
        if (carried == null) {
            return;
        }
        member.client.carried = null;
        if (member.avatar == null && !graph.admitsAvatar(member)) {
            takeBack(member, carried);
            return;
        }
        Vec3 position = graph.space.fromWire(carried.announce().xform().position());
        boolean placed = member.start != null || member.avatar != null;
        Avatar avatar = member.avatar != null
                ? member.avatar
                : create(
                        member,
                        carried.id() == ClientSyncState.Carried.NO_ID || takenIds.get(carried.id())
                                ? freeId()
                                : carried.id(),
                        position,
                        now);
        if (avatar.actor.id() != carried.id()) {
            takeBack(member, carried);
        }
        announce(member, carried.announce(), now);
        if (placed || avatar.gap(position, avatar.actor.position()) > 0) {
            avatar.expectStale(position, now);
        }
        if (!placed && member.spawnIndex < 0) {
            avatar.provisionalAt = avatar.actor.position();
        }
    }

    private static void takeBack(SyncMember member, ClientSyncState.Carried carried) {
        if (carried.id() != ClientSyncState.Carried.NO_ID) {
            member.send(ActorFrames.despawn(carried.id()));
        }
    }

    /** Handles an {@code announce}. One that creates the avatar can choose its place, unless the game or the map has done so. */
    void announce(SyncMember member, Announce announce, double now) {
        if (member.avatar == null && !graph.admitsAvatar(member)) {
            if (scope.isLobby()) {
                // A full lobby must not stop the client from getting an avatar in its room.
                member.client.carried = new ClientSyncState.Carried(ClientSyncState.Carried.NO_ID, announce);
            }
            return;
        }
        Vec3 claimed = graph.space.fromWire(announce.xform().position());
        Avatar avatar = member.avatar != null ? member.avatar : create(member, freeId(), claimed, now);
        WorldActor actor = avatar.actor;
        ActorReplica replica = avatar.replica;
        Vec3 provisional = avatar.provisionalAt;
        if (provisional != null && provisional.distanceTo(actor.position()) < actor.height()) {
            // Clearing this skips the correction, because the client is there already.
            avatar.relayed = false;
            world.teleport(actor, avatar.validator.startFor(claimed), Vec3.ZERO);
        }
        avatar.provisionalAt = null;
        graph.updateVisible(member, false);
        if (!replica.announced) {
            replica.actor.setArchetype(allowedArchetype(member, announce.archetype()));
            // Reports from far away would be refused until the client has had its correction.
            if (avatar.gap(claimed, actor.position()) > actor.height()) {
                avatar.expectStale(claimed, now);
            }
            replica.announced = true;
            // A turn that the game has given it stays.
            if (Math.abs(actor.rotation().w()) == 1) {
                actor.setRotation(announce.xform().rotation());
            }
        }

        learnOrigin(avatar, claimed);
        boolean agreed = avatar.gap(claimed, actor.position()) == 0;
        if (agreed && avatar.simulated == null) {
            actor.setVelocity(avatar.clientsPart(
                    graph.space.velocityFromWire(announce.xform().velocity())));
        }

        boolean assigned = tellOwner(member, avatar);
        if (!avatar.validator.takesHeightFromClient()) {
            member.send(ActorFrames.heightKept(actor.id()));
        }
        graph.sendSpawns(member);
        graph.broadcastSpawn(replica);
        if (!assigned && !agreed) {
            member.send(ActorFrames.correction(actor.id(), graph.space.xformOf(actor), true));
        }
    }

    /** Sets the mode that the archetype chooses, and tells the client of its avatar. Returns whether it moves by inputs. */
    private boolean tellOwner(SyncMember member, Avatar avatar) {
        avatar.relayed = !settings.predictedArchetypes().contains(avatar.actor.archetype());
        boolean assigned = !avatar.relayed || avatar.simulated != null;
        avatar.predicted |= assigned;
        member.send(ActorFrames.spawn(avatar.replica.spawn(graph.space)));
        simulated.sendSettings(member, avatar);
        if (assigned) {
            sendAssignment(member, avatar);
        }
        return assigned;
    }

    /** A client that asks for one that its limits do not list gets the first that they do. */
    private int allowedArchetype(SyncMember member, int wanted) {
        List<Integer> allowed = limitsOf(member).archetypes();
        return allowed == null || allowed.contains(wanted) ? wanted : allowed.get(0);
    }

    /**
     * Gives a player slot after a {@code hello}. If the client already has an avatar, that becomes its slot if its id
     * is a slot's, and otherwise it gets none.
     */
    void assignSlot(SyncMember member, double now) {
        Avatar avatar = member.avatar;
        int id = avatar == null ? freeId() : avatar.actor.id();
        if (id <= settings.playerSlots() && (avatar != null || graph.admitsAvatar(member))) {
            if (avatar == null) {
                avatar = create(member, id, null, now);
            }
            avatar.predicted = true;
            sendAssignment(member, avatar);
        }
    }

    /** Call this after the member has been removed from the room's members. */
    void departed(SyncMember member) {
        Avatar avatar = member.avatar;
        if (member.earlyProperties != null) {
            member.earlyProperties.close();
        }
        boolean inRoom = !scope.isLobby();
        // A simulated player's validator has not followed it.
        SyncMember.StartPosition last = avatar == null
                ? member.start
                : avatar.simulated == null
                        ? new SyncMember.StartPosition(avatar.actor.position(), false, avatar.validator)
                        : new SyncMember.StartPosition(avatar.simulated.landingPlace(), false, null);
        if (inRoom && last != null) {
            departed.put(member.session.id(), last);
            if (departed.size() > MAX_DEPARTED) {
                departed.remove(departed.keySet().iterator().next());
            }
        }
        if (avatar == null) {
            return;
        }
        WorldActor actor = avatar.actor;
        if (avatar.replica.announced && inRoom) {
            member.send(ActorFrames.despawn(actor.id()));
        } else if (avatar.replica.announced) {
            Announce announce = new Announce(avatar.actor.archetype(), graph.space.xformOf(actor));
            member.client.carried = new ClientSyncState.Carried(actor.id(), announce);
            carriedIds.put(member.session.id(), actor.id());
        }
        takenIds.set(actor.id(), carriedIds.containsKey(member.session.id()));
        world.despawn(actor);
    }

    /** @param claimed where the client has announced it, or null for a player slot */
    private Avatar create(SyncMember member, int id, @Nullable Vec3 claimed, double now) {
        PlayerLimits own = limitsOf(member);
        SyncMember.StartPosition start = member.start;
        // A player who left in mid-jump comes back on the ground, or it could climb by leaving and joining.
        boolean mayFloat = start != null && (start.placed() || own.fly() || !own.checks());
        if (start != null
                && !mayFloat
                && !world.markers().playerSpawns().isEmpty()
                && !StartPositions.isAboveGround(
                        world,
                        start.position(),
                        start.validator() != null ? start.validator() : newValidator(own, start.position(), now))) {
            start = null;
        }
        Marker marker = start == null ? StartPositions.chooseMarker(world, graph.members.values(), member) : null;
        Vec3 wanted = start != null
                ? start.position()
                : marker != null ? marker.position() : claimed != null ? claimed : StartPositions.ofSlot(world, id);
        MoveValidator earlier = start == null ? null : start.validator();
        MoveValidator validator = earlier != null ? earlier : newValidator(own, wanted, now);
        validator.setLimits(moveLimits(own));
        Vec3 position = mayFloat ? validator.freePlaceNear(wanted) : validator.startFor(wanted);
        boolean isFeet = start == null && (marker != null || !position.equals(claimed));
        position = isFeet ? StartPositions.feetNear(world, position, validator) : position;
        if (!position.equals(wanted)) {
            validator.place(position, now);
        }

        WorldActor actor = world.spawnAvatar(id, member.session.id(), world.defaultTraits(0), validator.position());
        actor.setPlacement(validator::freePlaceNear);
        Avatar avatar = new Avatar(world, graph.replicaOf(actor), ++member.client.lastEpoch, validator, own);
        avatar.setLimits(own);
        if (claimed != null) {
            learnOrigin(avatar, claimed);
        }
        if (isFeet && actor.lift() > 0) {
            validator.place(position.plus(world.up().times(actor.lift())), now);
            actor.moveTo(validator.position());
        }
        if (member.earlyProperties != null) {
            actor.adopt(member.earlyProperties);
            member.earlyProperties = null;
        }
        takenIds.set(id);
        member.start = null;
        member.avatar = avatar;
        applyLimits(member);
        return avatar;
    }

    /** A client that leaves its place to the server often announces the map's origin, which may be inside a wall. */
    private static void learnOrigin(Avatar avatar, Vec3 claimed) {
        if (avatar.validator.freePlaceNear(claimed).equals(claimed)) {
            avatar.learnOrigin(claimed);
        }
    }

    private MoveValidator newValidator(PlayerLimits own, Vec3 position, double now) {
        return world.rules().newMoveValidator(moveLimits(own), position, now);
    }

    private int freeId() {
        return takenIds.nextClearBit(DemoMovers.count(settings) + 1);
    }

    static void sendAssignment(SyncMember member, Avatar avatar) {
        member.send(ActorFrames.assignment(
                avatar.actor.id(), member.session.id(), avatar.epoch, avatar.replica.generation));
    }
}
