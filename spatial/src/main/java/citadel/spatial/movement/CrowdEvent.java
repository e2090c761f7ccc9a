package citadel.spatial.movement;

/** What a walker reports. */
public enum CrowdEvent {
    /** It is at its goal, or as near as others let it come. A follower goes on following. */
    ARRIVED,
    /** Neither the walker nor the queue that it is in has advanced for a while. It keeps trying. */
    STUCK,
    /** There is no route, and it has stopped. A follower sets off again when there is one. */
    UNREACHABLE,
    /** It has begun to cross an off-mesh link. */
    LINK
}
