package citadel.engine.world;

import citadel.api.Npc;
import citadel.api.WorldListener;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Marker.Rotation;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.movement.MovementRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The actors of one room or of the lobby, moved in fixed steps. It belongs to that room's thread. */
public final class WorldState {
    /** Without a map, game logic uses the protocol's centimetres. */
    private static final Level NO_MAP =
            Level.withoutNavigation(GameMap.of("", TriangleMesh.EMPTY).withFrame(new Frame(UpAxis.Y, 100)));

    private static final double WALKING_METERS_PER_SECOND = 3;

    /** The memory of one actor, measured for an NPC with a route across a town and its position history. */
    private static final long ACTOR_BYTES = 4096;
    /** The memory of one waypoint, or one queued event. */
    private static final long ITEM_BYTES = 64;

    /**
     * Follows changes to the actors. It is called at once, often from inside a hook, so it must not run game code. Use
     * {@link #post} for that.
     */
    public interface Listener {
        default void spawned(WorldActor actor) {}

        /** The actor is already out of the world. */
        default void despawned(WorldActor actor) {}

        /** The actor is already at its new position. */
        default void teleported(WorldActor actor) {}

        /** Game logic has applied an impulse to a player's avatar. */
        default void pushed(WorldActor avatar, Vec3 impulse) {}

        /** The actor has come in a straight line from that position. */
        default void moved(WorldActor actor, Vec3 from) {}

        /** Game logic has set the actor's rotation. */
        default void turned(WorldActor actor) {}

        /** Null stands for the room, or a player with no avatar. */
        default void propertyChanged(@Nullable WorldActor actor) {}
    }

    private final @Nullable Overlay overlay;
    private final MovementRules rules;
    private final GameMap map;
    private final Vec3 up;
    private final int simHz;
    private final NavigableMap<Integer, WorldActor> actors = new TreeMap<>();
    private final Collection<WorldActor> actorView = Collections.unmodifiableCollection(actors.values());
    private final List<Listener> listeners = new ArrayList<>();
    private final EventQueue events = new EventQueue();
    private final ActorBodies bodies;
    private final Npcs npcs;
    private final BlockingActors solids;
    private final Platforms platforms;
    /** The memory of all the room's {@link PropertyTable}s, which keep this count. */
    long propertyBytes;

    private @Nullable PropertyTable properties;
    private boolean hasUsedProperties;
    private int nextId = Npc.FIRST_ID;
    private long tick;
    private int maxActors = Integer.MAX_VALUE;
    private boolean countsAvatars = true;
    private int avatarCount;
    private Runnable onFull = () -> {};
    private Runnable threadCheck = () -> {};
    private BiConsumer<String, Consumer<WorldListener>> hooks = (name, call) -> {};

    /** @param level null for a room with no map */
    public WorldState(@Nullable Level level, int simHz) {
        this.simHz = simHz;
        // Actors can be solid with no map too.
        Overlay room = new Overlay(level == null ? NO_MAP : level);
        overlay = level == null ? null : room;
        rules = room.rules();
        solids = new BlockingActors(room);
        platforms = new Platforms(this, room);
        map = (level == null ? NO_MAP : level).map();
        up = frame().up().direction();
        bodies = new ActorBodies(this);
        npcs = new Npcs(this);
        listeners.add(bodies);
        listeners.add(npcs);
        listeners.add(solids);
        listeners.add(platforms);
    }

    /** Null if there is no map. It never changes. */
    public @Nullable Overlay overlay() {
        return overlay;
    }

    /** How things move here. If there is no map, nothing is in their way. */
    public MovementRules rules() {
        return rules;
    }

    public MarkerIndex markers() {
        return (overlay == null ? NO_MAP : overlay.level()).markers();
    }

    /** The map's up axis and scale. With no map it is Y up, in centimetres. */
    public Frame frame() {
        return map.requireFrame();
    }

    /** The unit vector against gravity. */
    public Vec3 up() {
        return up;
    }

    /** The map's default agent, or a person if there is no map. */
    public Agent defaultAgent() {
        return map.agentOrDefault();
    }

    /** The default agent's size, at walking pace. */
    public WorldActor.Traits defaultTraits(int archetype) {
        Agent agent = defaultAgent();
        double speed = WALKING_METERS_PER_SECOND * frame().unitsPerMeter();
        return new WorldActor.Traits(archetype, Agent.DEFAULT_NAME, agent.radius(), agent.height(), speed);
    }

    public ActorBodies bodies() {
        return bodies;
    }

    public Npcs npcs() {
        return npcs;
    }

    /** The room's own properties. */
    public PropertyTable properties() {
        if (properties == null) {
            properties = new PropertyTable(this);
        }
        return properties;
    }

    /** Null if game logic has never asked for them. */
    public @Nullable PropertyTable propertiesOrNull() {
        return properties;
    }

    /** False until a property has been set on anything in this world. */
    public boolean hasUsedProperties() {
        return hasUsedProperties;
    }

    public BlockingActors solids() {
        return solids;
    }

    public Platforms platforms() {
        return platforms;
    }

    public int simHz() {
        return simHz;
    }

    public double stepSeconds() {
        return 1.0 / simHz;
    }

    /** The world's age in steps. It keeps up with the clock, so it also counts the steps that were skipped. */
    public long tick() {
        return tick;
    }

    /** A live view, in ascending order of id: avatars come first. */
    public Collection<WorldActor> actors() {
        return actorView;
    }

    /** The avatars among {@link #actors}. */
    public Collection<WorldActor> players() {
        return Collections.unmodifiableCollection(actors.headMap(Npc.FIRST_ID).values());
    }

    public @Nullable WorldActor actor(int id) {
        return actors.get(id);
    }

    public void setThreadCheck(Runnable threadCheck) {
        this.threadCheck = threadCheck;
    }

    /** Throws unless this is the room's thread. The public API calls it, since a game may have threads of its own. */
    public void checkThread() {
        threadCheck.run();
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void removeListener(Listener listener) {
        listeners.remove(listener);
    }

    /** False for an actor that has been despawned, even if another now has its id. */
    boolean contains(WorldActor actor) {
        return actor.equals(actors.get(actor.id()));
    }

    public void limitActors(int maxActors, boolean countAvatars, Runnable onFull) {
        this.countsAvatars = countAvatars;
        this.maxActors = maxActors;
        this.onFull = onFull;
    }

    /** As {@link #admitsActor}, for an avatar. */
    public boolean admitsAvatar() {
        return !countsAvatars || admitsActor();
    }

    /** Whether there is room for one more actor. Ask before adding one. A refusal is counted. */
    public boolean admitsActor() {
        if (actors.size() - (countsAvatars ? 0 : avatarCount) < maxActors) {
            return true;
        }
        onFull.run();
        return false;
    }

    /** An estimate of the memory of what game logic has put in the world. Avatars do not count. */
    public long heapBytes() {
        return ACTOR_BYTES * (actors.size() - avatarCount)
                + ITEM_BYTES * (npcs.waypointCount() + events.waiting())
                + propertyBytes
                + platforms.heapBytes();
    }

    /** Adds an actor that the server owns. */
    public NpcActor spawn(WorldActor.Traits traits, Vec3 position) {
        return spawn(traits, position, Rotation.NONE);
    }

    public NpcActor spawn(WorldActor.Traits traits, Vec3 position, Rotation rotation) {
        platforms.settle();
        int id;
        do {
            id = nextId;
            nextId = id == Integer.MAX_VALUE ? Npc.FIRST_ID : id + 1;
        } while (actors.containsKey(id));
        NpcActor npc = new NpcActor(this, id, traits, rules.footing(position, false));
        npc.setRotation(rotation);
        return add(npc);
    }

    /** Adds a participant's avatar, under a free id below {@link Npc#FIRST_ID}. */
    public WorldActor spawnAvatar(int id, long owner, WorldActor.Traits traits, Vec3 position) {
        if (id < 1 || id >= Npc.FIRST_ID || owner == 0 || actors.containsKey(id)) {
            throw new IllegalArgumentException("avatar " + id + " for participant " + owner);
        }
        return add(new WorldActor(this, id, owner, traits, position));
    }

    public void despawn(WorldActor actor) {
        if (actors.remove(actor.id(), actor)) {
            avatarCount -= actor.isPlayer() ? 1 : 0;
            actor.closeProperties();
            listeners.forEach(listener -> listener.despawned(actor));
        }
    }

    /** Puts an actor somewhere else without crossing what lies between. */
    public void teleport(WorldActor actor, Vec3 position, Vec3 velocity) {
        actor.jumpTo(actor.lift() == 0 ? rules.footing(position, actor.isPlayer()) : position);
        actor.setVelocity(velocity);
        listeners.forEach(listener -> listener.teleported(actor));
    }

    void push(WorldActor avatar, Vec3 impulse) {
        listeners.forEach(listener -> listener.pushed(avatar, impulse));
    }

    /** Sets what makes each {@link #callHook call} of the game's logic, and contains what it throws. */
    public void setHooks(BiConsumer<String, Consumer<WorldListener>> hooks) {
        this.hooks = hooks;
    }

    /** Runs game code now, so call it only between steps and outside any hook. The name is for the log. */
    public void callHook(String name, Consumer<WorldListener> call) {
        hooks.accept(name, call);
    }

    /** Queues an event until the step is over. It may then run game code, which may spawn and despawn. */
    public void post(Runnable event) {
        events.add(event);
    }

    /** Moves every actor by one step, and then fires the events. */
    public void step() {
        platforms.settle();
        tick++;
        platforms.advance();
        if (!events.isBehind()) {
            move(stepSeconds());
        }
        events.fire();
    }

    public EventQueue events() {
        return events;
    }

    /** Whether a step would only advance the tick. */
    public boolean isIdle() {
        return actors.isEmpty() && platforms.isIdle() && events.waiting() == 0;
    }

    /** Lets steps go by with nothing moving but the obstacles, and what they carry and push. */
    public void skip(long steps) {
        tick += steps;
        if (steps > 0) {
            platforms.advance();
        }
    }

    void turned(WorldActor actor) {
        listeners.forEach(listener -> listener.turned(actor));
    }

    void propertyChanged(@Nullable WorldActor actor) {
        hasUsedProperties = true;
        listeners.forEach(listener -> listener.propertyChanged(actor));
    }

    void moved(WorldActor actor, Vec3 from) {
        for (Listener listener : listeners) {
            listener.moved(actor, from);
        }
    }

    private void move(double seconds) {
        npcs.step(seconds);
        bodies.step(seconds);
        for (WorldActor actor : actors.values()) {
            if (actor.driver() == WorldActor.Driver.COAST && !actor.velocity().equals(Vec3.ZERO)) {
                actor.moveTo(actor.position().plus(actor.velocity().times(seconds)));
            }
        }
    }

    private <A extends WorldActor> A add(A actor) {
        actors.put(actor.id(), actor);
        avatarCount += actor.isPlayer() ? 1 : 0;
        listeners.forEach(listener -> listener.spawned(actor));
        return actor;
    }
}
