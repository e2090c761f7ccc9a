package citadel.engine.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import citadel.api.RpcReply;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.RoomSettings;
import citadel.engine.wire.Frames;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tokens of the sessions that may resume, and the requests to resume them. Thread-safe. */
public final class ResumeRegistry {
    private static final int TOKEN_BYTES = 24;
    private static final Pattern TOKEN = Pattern.compile("[\\w-]{32}");
    private static final int HEAP_SHARE = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    final SuspendedSessions suspended;
    final DisconnectedSessions disconnected;
    final Counter resumes;

    private final RoomSettings settings;
    private final ReplayBuffer.Budget budget;
    private final Map<ResumeRequest.Failure, Counter> failures = new EnumMap<>(ResumeRequest.Failure.class);
    private final Map<String, ResumableLink> byToken = new ConcurrentHashMap<>();

    /** Null on a single node. */
    private final @Nullable ResumeForwarder forwarder;

    public ResumeRegistry(
            EngineSettings engine, Metrics metrics, LongSupplier nanoClock, @Nullable ResumeForwarder forwarder) {
        this.settings = engine.rooms();
        this.forwarder = forwarder;

        suspended = new SuspendedSessions(engine, metrics, nanoClock);
        disconnected = new DisconnectedSessions(settings.resumeGrace().toNanos(), nanoClock);
        budget = new ReplayBuffer.Budget(
                settings.replayBytes(), Runtime.getRuntime().maxMemory() / HEAP_SHARE, new AtomicLong());
        resumes = metrics.counter("citadel.resumes", "Sessions that went on with a new connection");

        metrics.gauge("citadel.replay.bytes", "Reliable frames kept for clients that may resume", budget.used()::get);

        for (ResumeRequest.Failure failure : ResumeRequest.Failure.values()) {
            failures.put(failure, metrics.refusals(failure.metric));
        }
    }

    /** A token has 192 random bits. In a cluster the node's prefix replaces 48 of them. */
    String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        RANDOM.nextBytes(bytes);
        String prefix = forwarder == null ? "" : forwarder.tokenPrefix();
        return prefix + Base64.getUrlEncoder().encodeToString(bytes).substring(prefix.length());
    }

    /** Answers the RPC {@code citadel.resumable}. The caller must hold the session. */
    public RpcReply optIn(Session session) {
        if (settings.resumeGrace().isZero()) {
            return RpcReply.error("this server lets no session resume");
        }
        return RpcReply.of("{\"token\":\"" + tokenOf(session) + "\",\"grace_ms\":"
                + settings.resumeGrace().toMillis() + ",\"id\":" + session.id() + "}");
    }

    /** Lets a held session resume, if it could not yet, and returns its token. */
    public String tokenOf(Session session) {
        if (session.link() instanceof ResumableLink existing) {
            return existing.token();
        }
        ResumableLink resumable = new ResumableLink(session, this, new ReplayBuffer(budget));
        issue(resumable.token(), resumable);
        session.makeResumable(resumable);
        return resumable.token();
    }

    /** Takes the body of a {@code resume} frame, and answers it on the link. */
    public ResumeRequest resume(ClientLink link, ByteBuffer body) {
        ByteBuffer whole = body.slice();
        long lastNumber = body.remaining() < Long.BYTES ? 0 : body.getLong();
        String token = UTF_8.decode(body).toString();
        ResumableLink resumable = byToken.get(token);
        ResumeRequest request =
                new ResumeRequest(link, token, lastNumber, resumable == null ? null : resumable.session);
        Runnable refusal = () -> refuse(request, ResumeRequest.Failure.UNKNOWN_TOKEN);
        if (resumable != null) {
            resumable.request(request);
        } else if (forwarder != null && TOKEN.matcher(token).matches() && !token.startsWith(forwarder.tokenPrefix())) {
            byte[] frameBody = Frames.read(whole, whole.remaining());
            request.passTo(
                    forwarder.tunnel(token.substring(0, ResumeForwarder.PREFIX_CHARS), frameBody, link, refusal));
        } else {
            refusal.run();
        }
        return request;
    }

    /** Ends the sessions whose time is up, or for which there is no space. */
    public void expire() {
        disconnected.expire();
        for (ResumableLink next = suspended.pollExpired(); next != null; next = suspended.pollExpired()) {
            next.expire();
        }
    }

    void issue(String token, ResumableLink resumable) {
        byToken.put(token, resumable);
    }

    void withdraw(String token) {
        byToken.remove(token);
    }

    void refuse(ResumeRequest request, ResumeRequest.Failure failure) {
        requireNonNull(failures.get(failure)).increment();
        String reason = disconnected.reasonFor(request.token);
        request.link.send(reason == null ? Frames.notResumed(failure.status) : Frames.notResumed(reason), true);
        request.link.dismiss(failure.text);
    }
}
