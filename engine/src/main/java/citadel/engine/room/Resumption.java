package citadel.engine.room;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The link of a session that may resume. It stands in front of one connection after another, so that rooms see none of
 * them end. Safe on any thread.
 *
 * <p>A takeover has three steps: a {@link #claim} dismisses the old connection, that connection {@linkplain #linkEnded
 * lets go}, and the session's place reads what it left in the inbox and then calls {@link #takeOver}. So the count of
 * frames that the client is given is final.
 */
final class Resumption implements ClientLink {
    private static final String REPLACED = "resumed on another connection";

    final Session session;

    private final Resumptions all;
    private final ReplayBuffer replay;
    /** Null while suspended. */
    private volatile @Nullable ClientLink link;

    private volatile @Nullable ResumeRequest claim;
    private String token;
    /** Good until the client sends a frame, since the answer with the next token may be lost too. */
    private volatile @Nullable String usedToken;

    private boolean ended;

    Resumption(Session session, Resumptions all, ReplayBuffer replay) {
        this.session = session;
        this.all = all;
        this.replay = replay;
        link = session.link();
        token = all.newToken();
    }

    synchronized String token() {
        return token;
    }

    boolean isSuspended() {
        return link == null;
    }

    boolean isClaimed() {
        return link == null && claim != null;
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

    /** Sees each of the client's frames first, and returns whether it has dealt with it. */
    boolean takes(int kind, ByteBuffer body) {
        if (usedToken != null) {
            retireUsedToken();
        }
        if (kind == MessageKind.CONFIRM && body.remaining() >= Long.BYTES) {
            confirm(body.getLong());
        }
        return kind == MessageKind.CONFIRM;
    }

    synchronized void claim(ResumeRequest next) {
        if (ended || !(next.token.equals(token) || next.token.equals(usedToken))) {
            all.refuse(next, ResumeRequest.Failure.UNKNOWN_TOKEN);
            return;
        }
        ResumeRequest earlier = claim;
        claim = next;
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
        ResumeRequest waiting = claim;
        if (waiting != null && waiting.link.equals(gone)) {
            claim = null;
        } else if (gone.equals(link)) {
            link = null;
            if (ended || (!dropped && waiting == null)) {
                end();
            } else {
                all.suspended(this);
                session.wake();
            }
        }
    }

    /** For the place that has found the session {@linkplain #isClaimed claimed} and then its inbox empty. */
    synchronized boolean takeOver() {
        ResumeRequest next = claim;
        if (next == null) {
            return false;
        }
        claim = null;
        if (!replay.holdsAllAfter(next.lastNumber)) {
            all.refuse(next, ResumeRequest.Failure.FRAMES_LOST);
            end();
            return false;
        }
        replaceToken(next.token);
        link = next.link;
        all.resumed(this);
        next.grant();
        next.link.send(Frames.resumed(session.framesRead(), token), true);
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
        all.withdraw(token);
        all.stopWaiting(this);
        replay.confirm(Long.MAX_VALUE);
        ResumeRequest waiting = claim;
        claim = null;
        if (waiting != null) {
            all.refuse(waiting, ResumeRequest.Failure.UNKNOWN_TOKEN);
        }
        if (link == null) {
            session.disconnect();
        }
    }

    private synchronized void confirm(long number) {
        replay.confirm(number);
        ClientLink current = link;
        if (current != null) {
            current.send(Frames.confirmed(session.framesRead()), true);
        }
    }

    private void replaceToken(String used) {
        if (used.equals(token)) {
            retireUsedToken();
        } else {
            all.withdraw(token);
        }
        usedToken = used;
        token = all.newToken();
        all.issue(token, this);
    }

    private synchronized void retireUsedToken() {
        String used = usedToken;
        if (used != null) {
            all.withdraw(used);
            usedToken = null;
        }
    }
}
