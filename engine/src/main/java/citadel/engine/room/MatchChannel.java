package citadel.engine.room;

/**
 * One direction of the talk between a client's {@link MatchTicket} and the {@link Matcher}, which may
 * be on another node. Thread-safe, and no method blocks.
 *
 * <p>The end of a channel undoes whatever was under way, whether either side closed it or a node was lost. A ticket that
 * still wants a room then opens a new one.
 */
public interface MatchChannel {
    /** Nodes exchange the ordinals, so a change needs a new version of the cluster's protocol. */
    enum Step {
        /** To the matcher, before {@link #REQUEST}: do not offer this room. */
        AVOID,
        /** To the matcher: the text is the client's request. */
        REQUEST,
        /** To the ticket: ask this room for a seat. The text is its name. */
        JOIN,
        /** To the ticket: as {@link #JOIN}, for the room that another member of its party is creating. */
        JOIN_NEW,
        /** To the ticket: create a room of the name in the text. */
        CREATE,
        /** To the matcher: this room has granted a member of a party its seat, which the member has not taken yet. */
        SEATED,
        /** To the ticket: the whole party has seats, so take yours. */
        ENTER,
        /** To the matcher: the client is in this room. */
        ENTERED,
        /** Either way: the party must give up, for the reason in the text. */
        FAILED
    }

    /** The way to a matcher. Two are equal if they lead to the same one. */
    interface Opener {
        /** Takes the channel to a ticket, and returns the one for that ticket's steps. A failure closes the first. */
        MatchChannel open(MatchChannel toTicket);
    }

    /** The room's id is 0, and the text is empty, if the step has none. */
    void send(Step step, long roomId, String text);

    /** Ends the channel. A second call does nothing. */
    void close();
}
