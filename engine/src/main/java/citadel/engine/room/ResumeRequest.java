package citadel.engine.room;

import org.jspecify.annotations.Nullable;

/** A new connection's request to take over a session. It is answered on the link. Safe on any thread. */
public final class ResumeRequest {
    /** Why a claim fails. */
    enum Failure {
        UNKNOWN_TOKEN(1, Refusal.RESUME_TOKEN, "the session has ended, or the token is not its latest"),
        FRAMES_LOST(2, Refusal.REPLAY_BYTES, "the frames after that number cannot be sent again");

        final int status;
        final Refusal refusal;
        final String text;

        Failure(int status, Refusal refusal, String text) {
            this.status = status;
            this.refusal = refusal;
            this.text = text;
        }
    }

    final ClientLink link;
    final String token;
    /** Of the last numbered frame that the client has. */
    final long lastNumber;

    private final @Nullable Session wanted;
    private volatile boolean granted;
    private volatile @Nullable Tunnel tunnel;

    ResumeRequest(ClientLink link, String token, long lastNumber, @Nullable Session wanted) {
        this.link = link;
        this.token = token;
        this.lastNumber = lastNumber;
        this.wanted = wanted;
    }

    /** Null until the claim is granted, which is before the client can have heard of that. */
    public @Nullable Session session() {
        return granted ? wanted : null;
    }

    /** Null unless the session is on another node. There is then never a {@link #session}. */
    public @Nullable Tunnel tunnel() {
        return tunnel;
    }

    /** As {@link Session#linkEnded}, whether or not the claim has been granted. */
    public void linkEnded(boolean dropped) {
        if (wanted != null) {
            wanted.linkEnded(link, dropped);
        }
        Tunnel open = tunnel;
        if (open != null) {
            open.linkEnded(dropped);
        }
    }

    void passTo(Tunnel opened) {
        tunnel = opened;
    }

    void grant() {
        granted = true;
    }
}
