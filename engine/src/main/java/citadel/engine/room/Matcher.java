package citadel.engine.room;

import citadel.engine.scheduler.Strand;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses rooms for the {@linkplain MatchTicket tickets} of all nodes, while the {@link Topology} gives this node that job.
 * All requests thus meet in one {@link MatchQueue}, and cannot race each other. It keeps nothing that the tickets cannot
 * send again, so another node can take over at any time.
 */
public final class Matcher implements MatchChannel.Opener {
    private final Strand strand;
    private final MatchQueue queue;

    private volatile boolean active;

    Matcher(RoomManager manager, Strand strand) {
        this.strand = strand;
        queue = new MatchQueue(manager, strand);
    }

    @Override
    public MatchChannel open(MatchChannel toTicket) {
        return new Seeker(toTicket);
    }

    /** Whether {@link #poll} has anything to do. May be called from any thread. */
    boolean isActive() {
        return active;
    }

    void poll(long nowNanos) {
        active = queue.poll(nowNanos);
    }

    /** The matcher's side of one ticket. */
    final class Seeker implements MatchChannel {
        final MatchChannel toTicket;
        final Set<Long> avoided = new HashSet<>();

        /** Null before its request, and once the matcher is done with it. */
        @Nullable
        MatchParty party;

        private Seeker(MatchChannel toTicket) {
            this.toTicket = toTicket;
        }

        @Override
        public void send(Step step, long roomId, String text) {
            strand.post(() -> {
                if (step == Step.AVOID) {
                    avoided.add(roomId);
                } else if (step == Step.REQUEST) {
                    active = true;
                    // The client's node has checked it, against its own limit on names.
                    queue.add(this, MatchQuery.parse(text, Integer.MAX_VALUE));
                } else if (party != null) {
                    party.onStep(this, step, roomId, text);
                }
            });
        }

        @Override
        public void close() {
            strand.post(() -> {
                if (party != null) {
                    party.onLeft(this);
                }
            });
        }
    }
}
