package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.RpcReply;
import citadel.engine.settings.RoomSettings;
import citadel.engine.wire.Frames;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of the sessions that may resume, and the time that the suspended ones have left. Safe on any thread. It
 * never calls a {@link Resumption} while it holds its own lock.
 */
final class Resumptions {
    static final String METHOD = "citadel.resumable";

    private static final int TOKEN_BYTES = 24;
    private static final Pattern TOKEN = Pattern.compile("[\\w-]{32}");
    private static final int HEAP_SHARE = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final RoomSettings settings;
    private final RoomMeters meters;
    private final LongSupplier nanoClock;
    private final ReplayBuffer.Budget budget;
    private final Counter resumes;
    private final Map<String, Resumption> byToken = new ConcurrentHashMap<>();
    /** Overflow rule: its surplus ends at the next tick. */
    private final SuspendedSessions waiting;

    /** Null on a single node. */
    private volatile @Nullable OtherNodes others;

    Resumptions(RoomSettings settings, int perAddress, RoomMeters meters, LongSupplier nanoClock) {
        this.settings = settings;
        this.meters = meters;
        this.nanoClock = nanoClock;
        waiting = new SuspendedSessions(settings.suspendedSessions(), perAddress);
        budget = new ReplayBuffer.Budget(
                settings.replayBytes(), Runtime.getRuntime().maxMemory() / HEAP_SHARE, new AtomicLong());
        resumes = meters.counter("citadel.resumes", "Sessions that went on with a new connection");
        meters.gauge("citadel.suspended.sessions", "Dropped clients that may still resume", this::suspendedCount);
        meters.gauge("citadel.replay.bytes", "Reliable frames kept for clients that may resume", budget.used()::get);
    }

    void resumeThrough(OtherNodes nodes) {
        others = nodes;
    }

    /** A node's prefix leaves 144 random bits of the 192. */
    String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        RANDOM.nextBytes(bytes);
        OtherNodes nodes = others;
        String prefix = nodes == null ? "" : nodes.tokenPrefix();
        return prefix + Base64.getUrlEncoder().encodeToString(bytes).substring(prefix.length());
    }

    /** Answers the RPC, for the place that has the session in hand. */
    RpcReply optIn(Session session) {
        if (settings.resumeGrace().isZero()) {
            return RpcReply.error("this server lets no session resume");
        }
        Resumption resumption = session.resumption();
        if (resumption == null) {
            resumption = new Resumption(session, this, new ReplayBuffer(budget));
            issue(resumption.token(), resumption);
            session.makeResumable(resumption);
        }
        return RpcReply.of("{\"token\":\"" + resumption.token() + "\",\"grace_ms\":"
                + settings.resumeGrace().toMillis() + ",\"id\":" + session.id() + "}");
    }

    /** Takes the body of a resume frame. */
    ResumeRequest claim(ClientLink link, ByteBuffer body) {
        ByteBuffer whole = body.slice();
        long lastNumber = body.remaining() < Long.BYTES ? 0 : body.getLong();
        String token = UTF_8.decode(body).toString();
        Resumption resumption = byToken.get(token);
        ResumeRequest claim =
                new ResumeRequest(link, token, lastNumber, resumption == null ? null : resumption.session);
        OtherNodes nodes = others;
        Runnable refusal = () -> refuse(claim, ResumeRequest.Failure.UNKNOWN_TOKEN);
        if (resumption != null) {
            resumption.claim(claim);
        } else if (nodes != null && TOKEN.matcher(token).matches() && !token.startsWith(nodes.tokenPrefix())) {
            byte[] request = new byte[whole.remaining()];
            whole.get(request);
            claim.passTo(nodes.tunnel(token.substring(0, OtherNodes.PREFIX_CHARS), request, link, refusal));
        } else {
            refusal.run();
        }
        return claim;
    }

    /** Ends the sessions whose time is up, or for which there is no space. */
    void expire() {
        for (Resumption next = nextToExpire(); next != null; next = nextToExpire()) {
            next.expire();
        }
    }

    void issue(String token, Resumption resumption) {
        byToken.put(token, resumption);
    }

    void withdraw(String token) {
        byToken.remove(token);
    }

    void refuse(ResumeRequest claim, ResumeRequest.Failure failure) {
        meters.count(failure.refusal);
        claim.link.send(Frames.notResumed(failure.status), true);
        claim.link.dismiss(failure.text);
    }

    synchronized void suspended(Resumption resumption) {
        waiting.add(resumption, nanoClock.getAsLong());
    }

    void resumed(Resumption resumption) {
        stopWaiting(resumption);
        resumes.increment();
    }

    synchronized void stopWaiting(Resumption resumption) {
        waiting.remove(resumption);
    }

    private synchronized int suspendedCount() {
        return waiting.size();
    }

    private synchronized @Nullable Resumption nextToExpire() {
        Resumption next = waiting.longerThan(settings.resumeGrace(), nanoClock.getAsLong());
        if (next == null) {
            next = waiting.surplus();
            if (next == null) {
                return null;
            }
            meters.count(Refusal.SUSPENDED_SESSIONS);
        }
        waiting.remove(next);
        return next;
    }
}
