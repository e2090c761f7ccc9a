package citadel.cluster.link;

import io.netty.channel.EventLoop;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The peers that this node has heard of. They are remembered so that links can be made while Redis is down or empty.
 * That is safe, because a key dies with its process. Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed refresh only leaves the list as it was.
final class KnownPeers {
    /** This many digits of a fingerprint tell nodes apart. They are too few to authenticate one. */
    static final int TAG_DIGITS = 12;

    private static final int MAX_REMEMBERED = 4096;
    /** Any caller can cause a refresh, so refreshes are spaced out. */
    private static final long REFRESH_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final EventLoop loop;
    private final LinkOptions options;
    private final CompletableFuture<Peers> source = new CompletableFuture<>();

    // Guarded by this.
    /** The one that was listed longest ago comes first. */
    private final Map<String, Peer> byTag = new LinkedHashMap<>();

    private @Nullable CompletableFuture<Boolean> nextRefresh;
    private long lastRefreshNanos = System.nanoTime() - REFRESH_GAP_NANOS;

    KnownPeers(EventLoop loop, LinkOptions options) {
        this.loop = loop;
        this.options = options;
    }

    static String tagOf(String fingerprint) {
        return fingerprint.substring(0, TAG_DIGITS);
    }

    void start(Peers peers) {
        source.complete(peers);
        loop.scheduleWithFixedDelay(this::remember, 0, options.silence().toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Empty if the peer is not listed even by a refresh that began after this call. */
    CompletableFuture<Optional<Peer>> find(String tag) {
        Optional<Peer> known = lookUp(tag);
        return known.isPresent()
                ? CompletableFuture.completedFuture(known)
                : refreshed().thenApply(done -> lookUp(tag));
    }

    /** Decided by a refresh that began after this call or, if that fails, by the last list. */
    CompletableFuture<Boolean> isStillListed(Peer peer) {
        return refreshed()
                .thenCombine(
                        source,
                        (done, peers) -> peers.known().stream()
                                .anyMatch(listed -> listed.fingerprint().equals(peer.fingerprint())));
    }

    private Optional<Peer> lookUp(String tag) {
        return remembered(tag).or(() -> {
            remember();
            return remembered(tag);
        });
    }

    private synchronized Optional<Peer> remembered(String tag) {
        return Optional.ofNullable(byTag.get(tag));
    }

    private void remember() {
        if (source.isDone()) {
            source.join().known().forEach(this::remember);
        }
    }

    private synchronized void remember(Peer peer) {
        if (peer.fingerprint().length() >= TAG_DIGITS) {
            String tag = tagOf(peer.fingerprint());
            byTag.remove(tag);
            byTag.put(tag, peer);
        }
        if (byTag.size() > MAX_REMEMBERED) {
            byTag.remove(byTag.keySet().iterator().next());
        }
    }

    private synchronized CompletableFuture<Boolean> refreshed() {
        if (nextRefresh == null) {
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            try {
                long wait = lastRefreshNanos + REFRESH_GAP_NANOS - System.nanoTime();
                loop.schedule(() -> refresh(done), wait, TimeUnit.NANOSECONDS);
            } catch (RejectedExecutionException stopped) {
                return CompletableFuture.completedFuture(false);
            }
            // This leaves time to tell a caller why it is refused.
            nextRefresh = done.completeOnTimeout(false, options.handshake().toNanos() / 2, TimeUnit.NANOSECONDS);
        }
        return nextRefresh;
    }

    private void refresh(CompletableFuture<Boolean> done) {
        synchronized (this) {
            nextRefresh = null;
            lastRefreshNanos = System.nanoTime();
        }
        source.thenCompose(peers -> peers.refresh().thenApply(read -> true))
                .whenComplete((read, failure) -> done.complete(failure == null));
    }
}
