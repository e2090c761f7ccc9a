package citadel.engine.room;

import citadel.engine.session.ResumeForwarder;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** How this server relates to others. It is the only way in which a cluster enters the engine. Thread-safe. */
public interface Topology {
    /** A server on its own, whose participant ids count from 1. */
    static Topology singleNode() {
        return new AtomicLong()::incrementAndGet;
    }

    /** Returns an id that has never been used, or 0 if none can be had now. */
    long nextParticipantId();

    /** What to tell a client for which there was no id. */
    default String loginRefusal() {
        return "server is busy; try again later";
    }

    /** Called once, from the manager's constructor, so the router must not use the manager before its first join. */
    default JoinRouter newRouter(RoomManager manager) {
        return new LocalJoinRouter(manager);
    }

    /** The {@link Matcher} that serves all nodes now, or null for this node's. Nodes that know the same nodes agree. */
    default MatchChannel.@Nullable Opener matcher() {
        return null;
    }

    /** The room list of all nodes, or null if there is only this node's. */
    default @Nullable SharedDirectory directory() {
        return null;
    }

    /** Returns null if every session that can resume is on this node. */
    default @Nullable ResumeForwarder resumeForwarder() {
        return null;
    }
}
