package citadel.api;

import citadel.map.Agent;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link World#spawn} makes. Start from {@link #at}, since later versions may add components.
 *
 * @param position where its feet are
 * @param rotation as a marker has it, or from {@link Rotation#ofYaw}
 * @param archetype tells clients what to show; from 0 to 65535
 * @param agent which of the map's agent sizes it walks as
 * @param radius of its capsule; null for the agent's
 * @param height of its capsule, from tip to tip; null for the agent's
 * @param speed when walking, in map units a second; null for 3 metres a second
 * @param waypoints a patrol that it starts at once, unless its speed is 0; null for none
 * @param map the name of the map that it walks on, which then has no obstacles; null for the room's
 * @param solid whether it blocks players and bodies
 */
public record ActorSpec(
        Vec3 position,
        Rotation rotation,
        int archetype,
        String agent,
        @Nullable Double radius,
        @Nullable Double height,
        @Nullable Double speed,
        @Nullable List<Vec3> waypoints,
        @Nullable String map,
        boolean solid) {
    /** An actor of archetype 0 and of the default agent's size, standing at the position. */
    public static ActorSpec at(Vec3 position) {
        return new ActorSpec(position, Rotation.NONE, 0, Agent.DEFAULT_NAME, null, null, null, null, null, false);
    }

    public ActorSpec withRotation(Rotation rotation) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    public ActorSpec withArchetype(int archetype) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    /** Sets {@link #agent()}. Walls are kept at the agent's radius, so a large actor needs a large agent. */
    public ActorSpec withAgent(String agent) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    /** Sets the capsule that other actors avoid and that shots hit. */
    public ActorSpec withSize(double radius, double height) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    /** Sets {@link #speed()}. Below 0 counts as 0. */
    public ActorSpec withSpeed(double speed) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    /** Has it patrol from the start, as {@link Npc#patrol} does. */
    public ActorSpec withPatrol(List<Vec3> waypoints) {
        return new ActorSpec(
                position, rotation, archetype, agent, radius, height, speed, List.copyOf(waypoints), map, solid);
    }

    /** Sets {@link #solid()}. It then blocks as an upright cylinder, but rays, sight and paths do not meet it. */
    public ActorSpec withSolid(boolean solid) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }

    /** Has it walk on a map other than the room's, as an NPC in the lobby must. */
    public ActorSpec withMap(String map) {
        return new ActorSpec(position, rotation, archetype, agent, radius, height, speed, waypoints, map, solid);
    }
}
