package citadel.engine.session;

import org.jspecify.annotations.Nullable;

/** A new connection's request to take over a session. It is answered on the link. Thread-safe. */
public final class ResumeRequest {
    /** Why a resume fails. */
    enum Failure {
        UNKNOWN_TOKEN(1, "resume_token", "the session has ended, or the token is not its latest"),
        FRAMES_LOST(2, "replay_bytes", "the frames after that number cannot be sent again");

        final int status;
        final String metric;
        final String text;

        Failure(int status, String metric, String text) {
            this.status = status;
            this.metric = metric;
            this.text = text;
        }
    }

    final ClientLink link;
    final String token;
    /** The number of the last {@code numbered} frame that the client has. */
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

    /** Returns null until the request is granted. That happens before the client is told. */
    public @Nullable Session session() {
        return granted ? wanted : null;
    }

    /** Returns null unless the session is on another node. In that case there is never a {@link #session}. */
    public @Nullable Tunnel tunnel() {
        return tunnel;
    }

    /** As {@link Session#linkEnded}, whether or not the request has been granted. */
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
