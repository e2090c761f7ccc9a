package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import citadel.api.MatchRequest;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.engine.room.MatchChannel.Step;
import citadel.engine.session.MatchJoin;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code citadel.match}, on the client's node. It asks the matcher for a room, tries the room that it is offered,
 * and asks again if that fails. The session is not held between tries, so the client can go on playing, or cancel. It
 * runs on the strand of {@link MatchRequests}, except where a comment says otherwise.
 */
final class MatchTicket {
    /** How many rooms may refuse a client before it is offered only new ones. */
    static final int MAX_AVOIDED_ROOMS = 8;

    /** How many joins one call may make. */
    private static final int MAX_TRIES = 16;

    /** How many of those may be for a new room, which a party can lose before all its members have seats. */
    private static final int MAX_NEW_ROOMS = 3;

    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    final Session session;

    private final RoomManager manager;
    private final MatchRequests requests;
    private final long requestId;
    private final MatchQuery query;
    private final long deadlineNanos;
    private final Set<Long> avoided = new LinkedHashSet<>();

    /** Set from any thread, so that no join begins once the call is about to end. */
    private volatile boolean withdrawn;

    private @Nullable Connection connection;
    private @Nullable Attempt attempt;
    private long checkedNanos;
    private int tries;
    private int newRooms;

    /** @param currentRoomId the room that the client wants to leave, or 0 */
    MatchTicket(RoomManager manager, Session session, long requestId, MatchQuery query, long currentRoomId) {
        this.manager = manager;
        requests = manager.matchRequests;
        this.session = session;
        this.requestId = requestId;
        this.query = query;
        deadlineNanos = manager.nanoTime() + query.timeout().toNanos();
        if (currentRoomId != 0) {
            avoided.add(currentRoomId);
        }
    }

    void connect() {
        disconnect();
        checkedNanos = manager.nanoTime();
        connection = new Connection(requests.matcher());
        avoided.forEach(roomId -> tell(Step.AVOID, roomId, ""));
        tell(Step.REQUEST, 0, query.json());
    }

    /** Notices what sends no event: the time, a lost connection, a stop, and a change of the cluster's nodes. */
    void poll(long nowNanos) {
        if (endIfGone() || attempt != null) {
            return;
        }
        if (nowNanos - deadlineNanos >= 0) {
            fail(
                    query.partySize() > 1
                            ? "the party was not complete, or got no room, in time"
                            : "no room was found in time");
        } else if (nowNanos - checkedNanos >= RECHECK_NANOS) {
            checkedNanos = nowNanos;
            if (connection == null || !connection.matcher.equals(requests.matcher())) {
                connect();
            }
        }
    }

    /** May be called from any thread. */
    void withdraw(String reason) {
        withdrawn = true;
        requests.strand.post(() -> fail(reason));
    }

    private boolean endIfGone() {
        if (manager.shutdown().isStopping()) {
            fail(JoinRefusal.STOPPING.text);
        } else if (session.isDisconnected() || (session.isSuspended() && attempt == null)) {
            fail("the connection was lost");
        }
        return withdrawn;
    }

    private void onStep(Step step, long roomId, String text) {
        switch (step) {
            case JOIN, JOIN_NEW, CREATE -> {
                if (!endIfGone()) {
                    attempt = new Attempt(step, roomId, text);
                    session.inject(attempt);
                }
            }
            case ENTER -> requireNonNull(attempt).mayEnter.complete(true);
            case FAILED -> fail(text);
            default -> throw new IllegalStateException(step + " is not a step for a ticket");
        }
    }

    private void onAttemptDone(Attempt done) {
        attempt = null;
        String refusal = done.refusal;
        if (refusal == null && done.hasBegun) {
            tell(Step.ENTERED, done.roomId, "");
            finish(RpcReply.of(RoomQuery.JSON
                    .createObjectNode()
                    .put("id", done.roomId)
                    .put("name", done.roomName)
                    .put("created", done.offer != Step.JOIN)
                    .toString()));
        } else if (done.isCalledOff()) {
            tryAgain(done);
        } else if (refusal != null && done.leavesOtherRooms(refusal)) {
            avoided.add(done.roomId);
            tryAgain(done);
        } else {
            // With no refusal, the interceptor has dropped the join.
            String reason = requireNonNullElse(refusal, JoinRefusal.NOT_ALLOWED.text);
            tell(Step.FAILED, 0, reason);
            fail(reason);
        }
    }

    private void tryAgain(Attempt failed) {
        newRooms += failed.offer == Step.JOIN || failed.roomId == 0 ? 0 : 1;
        if (withdrawn) {
            return;
        }
        if (++tries < MAX_TRIES && newRooms < MAX_NEW_ROOMS) {
            connect();
        } else {
            fail("no room took the " + (query.partySize() > 1 ? "party" : "player") + "; try again later");
        }
    }

    void fail(String reason) {
        finish(RpcReply.error(reason));
    }

    private void finish(RpcReply reply) {
        withdrawn = true;
        disconnect();
        if (requests.remove(this)) {
            session.send(Frames.rpcReply(requestId, reply), true);
        }
    }

    private void tell(Step step, long roomId, String text) {
        if (connection != null) {
            connection.toMatcher.send(step, roomId, text);
        }
    }

    private void disconnect() {
        if (connection != null) {
            connection.toMatcher.close();
            connection = null;
        }
        if (attempt != null) {
            attempt.mayEnter.complete(false);
        }
    }

    /** Takes the matcher's steps on any thread, and ignores them once the ticket has moved on. */
    private final class Connection implements MatchChannel {
        final Opener matcher;
        final MatchChannel toMatcher;

        Connection(Opener matcher) {
            this.matcher = matcher;
            toMatcher = matcher.open(this);
        }

        @Override
        public void send(Step step, long roomId, String text) {
            post(() -> onStep(step, roomId, text));
        }

        @Override
        public void close() {
            post(MatchTicket.this::disconnect);
        }

        private void post(Runnable task) {
            requests.strand.post(() -> {
                if (connection == this) {
                    task.run();
                }
            });
        }
    }

    /** The join for one offer. The task that holds the session writes its fields, and the ticket reads them when it is done. */
    private final class Attempt implements MatchJoin {
        final Step offer;
        final String roomName;

        /** True once the whole party has seats, or false if the offer ends before that. */
        final CompletableFuture<Boolean> mayEnter = new CompletableFuture<>();

        long roomId;
        boolean hasBegun;

        @Nullable
        String refusal;

        Attempt(Step offer, long roomId, String roomName) {
            this.offer = offer;
            this.roomId = roomId;
            this.roomName = roomName;
        }

        boolean isCalledOff() {
            return withdrawn || !mayEnter.getNow(true);
        }

        /** Whether another room is worth a try. If a party's own new room says no, so would the next. */
        boolean leavesOtherRooms(String reason) {
            boolean othersHaveEntered = query.partySize() > 1 && mayEnter.isDone();
            return !othersHaveEntered
                    && (offer == Step.JOIN || (offer == Step.JOIN_NEW && !reason.equals(JoinRefusal.NOT_ALLOWED.text)));
        }

        @Override
        public @Nullable ByteBuffer frame() {
            if (isCalledOff()) {
                return null;
            }
            byte[] name = roomName.getBytes(UTF_8);
            ByteBuffer frame = offer == Step.CREATE
                    ? Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                            .putShort((short) name.length)
                            .put(name)
                    : Frames.allocate(MessageKind.JOIN_BY_ID, Long.BYTES).putLong(roomId);
            return frame.position(Frames.LENGTH_BYTES).slice();
        }

        @Override
        public boolean begin() {
            hasBegun = !isCalledOff();
            return hasBegun;
        }

        @Override
        public MatchRequest request() {
            return query.toRequest(roomName);
        }

        @Override
        public @Nullable String refusalOf(RoomSpec spec) {
            if (isCalledOff()) {
                return "";
            }
            // The next request would not find a room that does not fit, and so would make another.
            return query.fits(spec) ? null : "the game makes no room that fits the request";
        }

        @Override
        public CompletableFuture<Boolean> onSeatGranted(long grantedId) {
            roomId = grantedId;
            if (query.partySize() == 1) {
                mayEnter.complete(true);
            } else if (!mayEnter.isDone()) {
                requests.strand.post(() -> tell(Step.SEATED, grantedId, ""));
            }
            return mayEnter;
        }

        @Override
        public void onRefused(String reason) {
            refusal = reason;
        }

        @Override
        public void onDone() {
            requests.strand.post(() -> onAttemptDone(this));
        }
    }
}
