package citadel.engine.session;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The link of a session that may resume. It stands in front of one connection after another, so that rooms do not
 * see a connection end. Thread-safe.
 *
 * <p>A resume has three steps. First {@link #request} dismisses the old connection. Then that connection {@linkplain
 * #linkEnded ends}. Last, the session's owner reads what is left in the inbox and calls {@link #completeResume}. So the
 * count of frames that the client is given is final.
 */
final class ResumableLink implements ClientLink {
    private static final String REPLACED = "resumed on another connection";

    final Session session;

    private final ResumeRegistry registry;
    private final ReplayBuffer replay;
    /** Null while suspended. */
    private volatile @Nullable ClientLink link;

    /** Unlike a null {@link #link}, this is not set by a connection that has ended on purpose. */
    private volatile boolean suspended;

    private volatile @Nullable ResumeRequest pending;
    private String token;
    /** The previous token. It is valid until the client sends a frame, because the answer with the next token may be lost too. */
    private volatile @Nullable String usedToken;

    private boolean ended;

    ResumableLink(Session session, ResumeRegistry registry, ReplayBuffer replay) {
        this.session = session;
        this.registry = registry;
        this.replay = replay;
        link = session.link();
        token = registry.newToken();
    }

    synchronized String token() {
        return token;
    }

    @Override
    public boolean isSuspended() {
        return suspended;
    }

    @Override
    public boolean isCongested() {
        ClientLink current = link;
        return current != null && current.isCongested();
    }

    boolean isResumePending() {
        return suspended && pending != null;
    }

    @Override
    public synchronized void send(byte[] frame, boolean reliable) {
        if (!ended) {
            byte[] sent = reliable ? replay.add(frame) : frame;
            ClientLink current = link;
            if (current != null) {
                current.send(sent, reliable);
            }
        }
    }

    @Override
    public void resumeReading() {
        ClientLink current = link;
        if (current != null) {
            current.resumeReading();
        }
    }

    @Override
    public synchronized void close(String reason) {
        end();
        ClientLink current = link;
        if (current != null) {
            current.close(reason);
        }
    }

    /** Keeps the game's reason for ending the session, for a client that tries to resume it. */
    synchronized void keepReason(String reason) {
        if (!ended) {
            registry.disconnected.add(token, reason);
            String used = usedToken;
            if (used != null) {
                registry.disconnected.add(used, reason);
            }
        }
    }

    /** Sees each of the client's frames first, and returns whether the frame needs no other handling. */
    boolean onFrame(int kind, ByteBuffer body) {
        if (usedToken != null) {
            retireUsedToken();
        }
        if (kind == MessageKind.CONFIRM && body.remaining() >= Long.BYTES) {
            confirm(body.getLong());
        }
        return kind == MessageKind.CONFIRM;
    }

    synchronized void request(ResumeRequest next) {
        if (ended || !(next.token.equals(token) || next.token.equals(usedToken))) {
            registry.refuse(next, ResumeRequest.Failure.UNKNOWN_TOKEN);
            return;
        }
        ResumeRequest earlier = pending;
        pending = next;
        if (earlier != null) {
            earlier.link.dismiss(REPLACED);
        }
        ClientLink current = link;
        if (current != null) {
            current.dismiss(REPLACED);
        } else {
            session.wake();
        }
    }

    synchronized void linkEnded(ClientLink gone, boolean dropped) {
        ResumeRequest waiting = pending;
        if (waiting != null && waiting.link.equals(gone)) {
            pending = null;
        } else if (gone.equals(link)) {
            link = null;
            if (ended || (!dropped && waiting == null)) {
                end();
            } else {
                suspended = true;
                registry.suspended.add(this);
                session.wake();
            }
        }
    }

    /** Call it if a resume was {@linkplain #isResumePending pending} and the inbox was then found empty. */
    synchronized boolean completeResume() {
        ResumeRequest next = pending;
        if (next == null) {
            return false;
        }
        pending = null;
        if (!replay.holdsAllAfter(next.lastNumber)) {
            registry.refuse(next, ResumeRequest.Failure.FRAMES_LOST);
            end();
            return false;
        }
        replaceToken(next.token);
        link = next.link;
        suspended = false;
        registry.suspended.remove(this);
        registry.resumes.increment();
        next.grant();
        next.link.send(Frames.resumed(session.frames.count(), token), true);
        replay.confirm(next.lastNumber);
        replay.forEach(frame -> next.link.send(frame, true));
        return true;
    }

    /** Ends the session unless it has resumed meanwhile. */
    synchronized void expire() {
        if (link == null) {
            end();
        }
    }

    /** Frees the tokens and the frames. The session ends as soon as it has no connection. */
    private void end() {
        ended = true;
        retireUsedToken();
        registry.withdraw(token);
        registry.suspended.remove(this);
        replay.confirm(Long.MAX_VALUE);
        ResumeRequest waiting = pending;
        pending = null;
        if (waiting != null) {
            registry.refuse(waiting, ResumeRequest.Failure.UNKNOWN_TOKEN);
        }
        if (link == null) {
            session.disconnect();
        }
    }

    private synchronized void confirm(long number) {
        replay.confirm(number);
        ClientLink current = link;
        if (current != null) {
            current.send(Frames.confirmed(session.frames.count()), true);
        }
    }

    private void replaceToken(String used) {
        if (used.equals(token)) {
            retireUsedToken();
        } else {
            registry.withdraw(token);
        }
        usedToken = used;
        token = registry.newToken();
        registry.issue(token, this);
    }

    private synchronized void retireUsedToken() {
        String used = usedToken;
        if (used != null) {
            registry.withdraw(used);
            usedToken = null;
        }
    }
}
