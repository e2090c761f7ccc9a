package citadel.api;

import citadel.map.Frame;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The map, actors and obstacles of one room or of the lobby. Use it only from that room's callbacks.
 *
 * <pre>{@code
 * Npc guard = world.spawn(ActorSpec.at(round.get(0)).withArchetype(GUARD));
 * guard.patrol(round);
 * long door = world.addObstacle(new Obstacle.Box(center, size, 0));
 * }</pre>
 *
 * <p>Positions and lengths are in the map's own axes and units, which {@link #frame} gives. Every change takes effect at
 * once, and is not undone if the callback then fails. A value that does not fit throws {@link ArgumentException}, and a
 * change that would exceed a limit throws {@link LimitException}; nothing has changed after either.
 *
 * <p>The queries inherited from {@link MapQueries} see the room's map with its obstacles and links. The lobby has no map,
 * and nor does a room whose level the server does not know. There a list of markers is empty, and the other queries
 * throw {@link NoMapException}.
 */
public interface World extends MapQueries {
    /** The call needs a map, and this world has none. {@link World#map()} tells in advance. */
    final class NoMapException extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        public NoMapException() {
            super("this world has no map");
        }
    }

    /** The events that cost time even if the {@link WorldListener} ignores them. */
    enum EventType {
        /** {@link WorldListener#onNpcEvent}. */
        NPC,
        /** {@link WorldListener#onVolumeEnter} and {@link WorldListener#onVolumeExit}. */
        VOLUME
    }

    /** The up axis and the scale. Without a map, Y is up and the unit is a centimetre. */
    Frame frame();

    /** The room's map as it was loaded, without obstacles or added links. Null if there is none. */
    @Nullable
    LevelMap map();

    /**
     * Any map of the server, as it was loaded. Null if there is none of that name. The room's own map stays in the version
     * that the room started with. For any other, ask again in each callback to see a reloaded file.
     */
    @Nullable
    LevelMap map(String name);

    /** The names of the server's maps, sorted. */
    List<String> mapNames();

    /** Adds an actor of the default size and speed, with its feet at the position. */
    default Npc spawn(Vec3 position) {
        return spawn(ActorSpec.at(position));
    }

    /**
     * Adds an actor, which clients see from their next snapshot.
     *
     * @throws LimitException past {@code limits.actors_per_room} or {@code limits.replication_bytes}
     */
    Npc spawn(ActorSpec spec);

    /** The NPC or avatar with that id, or null. */
    @Nullable
    Actor actor(int id);

    /** A copy of the list of all actors, by ascending id. Avatars come first. */
    List<Actor> actors();

    /** The actors whose position is within the radius, nearest first and then by id. Walls do not matter. */
    List<Actor> actorsNear(Vec3 point, double radius);

    /** The first actor between {@code origin} and {@code origin + displacement}. Null if there is none before a wall. */
    default @Nullable ActorHit raycastActors(Vec3 origin, Vec3 displacement) {
        return raycastActors(origin, displacement, null, null);
    }

    /**
     * Casts a shot with lag compensation. Use it when the game has its own message for firing.
     *
     * @param seenBy the shooter. Targets stand where its last acknowledged snapshot had them, and the ray passes through
     *     its avatar and the actors hidden from it. Null, or a player who is not here, uses the present positions.
     * @param ignored an actor that the ray passes through, such as the NPC that fires
     */
    @Nullable
    ActorHit raycastActors(Vec3 origin, Vec3 displacement, @Nullable Player seenBy, @Nullable Actor ignored);

    /**
     * Adds a solid that blocks paths, rays, bodies and players in this room. Clients that ask are told of it.
     *
     * @return its id, which is above 0 and is never used again in this room
     * @throws LimitException past {@code limits.obstacles_per_room}, or if the obstacles would cover too much ground
     * @throws NoMapException if there is no map
     */
    long addObstacle(Obstacle obstacle);

    /** Removes an obstacle, and returns whether there was one with that id. */
    boolean removeObstacle(long id);

    /**
     * Moves or turns an obstacle, in place of any move that is under way. It carries the actors that stand on it, and
     * pushes those in its way. After a move that is made at once, queries see the new pose, and the actors follow before
     * the next step or snapshot.
     *
     * @return whether there is an obstacle with that id
     */
    boolean moveObstacle(long id, ObstacleMove move);

    /** An obstacle in its present pose, or null if there is none with that id. */
    @Nullable
    Obstacle obstacle(long id);

    /** Whether a smooth move of that obstacle is under way. */
    boolean isObstacleMoving(long id);

    /**
     * Adds a jump, a ladder or a teleporter that paths and NPCs can take in this room.
     *
     * @return its id, which is above 0 and is never used again in this room
     * @throws ArgumentException for the parameter {@code from} or {@code to}, if that end is on no agent's navmesh
     * @throws LimitException past {@code limits.obstacles_per_room}, or on a layered grid, which takes no links
     * @throws NoMapException if there is no map
     */
    long addLink(OffMeshLink link);

    /** Removes a link that {@link #addLink} added, and returns whether there was one with that id. */
    boolean removeLink(long id);

    /** The player's avatar. Null if the player is not here, or its client has not announced one yet. */
    @Nullable
    Actor avatar(Player player);

    /**
     * Teleports the player's avatar, or decides where it will appear. Without this, a player starts at one of the
     * {@link #spawnPoints}. The position is the point that the client reports. If the player does not fit there, it goes to
     * the nearest free place.
     *
     * @return false, with nothing changed, if the player is not here
     */
    boolean place(Player player, Vec3 position);

    /**
     * Where the players that the game does not place start: free ground at each of the map's spawn markers. If there are
     * none, each client chooses a place on the ground.
     */
    List<Vec3> spawnPoints();

    /** The room's own replicated values, such as the score. */
    PropertySet properties();

    /**
     * The {@linkplain Actor#properties properties} of the player's avatar. They can be set from the moment that the player
     * joins, and the avatar starts with them. Null if the player is not here.
     */
    @Nullable
    PropertySet properties(Player player);

    /** The limits of the players who have none of their own. */
    PlayerLimits limits();

    /** The player's own limits, or else the room's. */
    PlayerLimits limits(Player player);

    /** Sets the limits of the players who have none of their own. Null restores the defaults. */
    void setLimits(@Nullable PlayerLimits limits);

    /**
     * Gives one player its own limits until it leaves. Null restores the room's.
     *
     * @return false, with nothing changed, if the player is not here
     */
    boolean setLimits(Player player, @Nullable PlayerLimits limits);

    /** Decides which actors are sent to the players who have no rule of their own. Null restores the default. */
    void setInterest(@Nullable Interest interest);

    /**
     * Gives one player its own rule until it leaves. Null restores the room's.
     *
     * @return false, with nothing changed, if the player is not here
     */
    boolean setInterest(Player player, @Nullable Interest interest);

    /**
     * Turns one type of event off to save its cost, or on again. A type starts on if the logic has a hook for it. When
     * volume events come on, each actor that is already inside a volume enters it.
     */
    void setEventsEnabled(EventType type, boolean enabled);

    /** An estimate of the heap that the NPCs, obstacles, properties and waiting events take, in bytes. */
    long memoryBytes();
}
