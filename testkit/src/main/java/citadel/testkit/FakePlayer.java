package citadel.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.RpcReply;
import citadel.engine.room.PlainJson;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A well-behaved client. It talks to its room in the real protocol, and knows only what it has been sent. Positions are
 * in the axes and units of its room's map.
 *
 * <p>If the game answers a join or an RPC late, the call runs ticks until the answer comes.
 */
public final class FakePlayer {
    /** What the server said when it let the player in. */
    public record JoinedRoom(long id, String map, String mode) {}

    /**
     * An actor in the player's latest snapshot.
     *
     * @param archetype -1 if the player has not been told, as for the actors that were there before it had an avatar
     * @param owner the id of the player whose avatar it is, or 0
     */
    public record SeenActor(int id, Vec3 position, int archetype, long owner) {}

    /** An obstacle where it is at present. It is moving while a smooth move is under way. */
    public record SeenObstacle(long id, Obstacle obstacle, boolean moving) {}

    /** The actor that a shot hit, and where. Both are zero for a miss. */
    public record ShotResult(int actorId, Vec3 point) {}

    /** An RPC that has been sent. */
    public final class PendingRpc {
        private final String method;
        private @Nullable RpcReply reply;

        private PendingRpc(String method) {
            this.method = method;
        }

        /** The reply, or null if it has not come yet. */
        public @Nullable RpcReply reply() {
            return reply;
        }

        /**
         * Runs ticks until the reply has come.
         *
         * @throws AssertionError if none comes
         */
        public RpcReply await() {
            awaitAnswer(() -> reply != null);
            if (reply == null) {
                throw new AssertionError("the RPC " + method + " got no reply");
            }
            return reply;
        }
    }

    /** A request to join a room that has been sent. */
    public final class PendingJoin {
        private boolean answered;
        private @Nullable String refusal;

        private PendingJoin() {}

        public boolean isAnswered() {
            return answered;
        }

        /** Runs ticks until the answer has come. Returns the server's reason for refusing, or null if it let the player in. */
        public @Nullable String await() {
            return awaitAnswer(() -> answered) ? refusal : "no answer";
        }
    }

    /** In game time. It is longer than the server lets any hook wait. */
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(60);

    private final TestEngine engine;
    private final TestConnection connection;
    private final ClientWorld world;
    private final ClientRoom room;
    private final AvatarControls controls;
    private final ReceivedMessages messages;
    private final Map<Long, PendingRpc> pendingRpcs = new HashMap<>();
    private long lastRequestId;
    private @Nullable PendingJoin pendingJoin;

    FakePlayer(TestEngine engine, TestConnection connection) {
        this.engine = engine;
        this.connection = connection;
        messages = new ReceivedMessages(engine);
        world = new ClientWorld(connection.id(), () -> engine.elapsed().toNanos() / 1e9);
        room = new ClientRoom(engine, world, () -> answerJoin(null));
        controls = new AvatarControls(engine, this, world);
        connection.respondWith(this::readFrames);
        send(Frames.allocate(MessageKind.SUBSCRIBE, 0));
    }

    /** The id that the game sees. */
    public long id() {
        return connection.id();
    }

    /** The id of its room, or 0 while it is in none. */
    public long roomId() {
        return room.id();
    }

    /** Null while it is in no room. */
    public @Nullable JoinedRoom room() {
        return room.current;
    }

    /**
     * Joins the room of that name, which is created if there is none.
     *
     * @throws AssertionError if the server refuses
     */
    public FakePlayer join(String roomName) {
        String reason = tryJoin(roomName);
        if (reason != null) {
            throw new AssertionError("could not join " + roomName + ": " + reason);
        }
        return this;
    }

    /** As {@link #join}, but returns the server's reason for refusing, or null if the player is in. */
    public @Nullable String tryJoin(String roomName) {
        return awaitJoin(startJoin(roomName));
    }

    /** As {@link #tryJoin(String)}, for the room with that id. */
    public @Nullable String tryJoin(long roomId) {
        return awaitJoin(startJoin(roomId));
    }

    /** Asks to join a room, with no time passing. Use it to act while the game has yet to decide. */
    public PendingJoin startJoin(String roomName) {
        byte[] name = ShortText.encode(roomName);
        return startJoin(Frames.allocate(MessageKind.JOIN_BY_NAME, name.length).put(name));
    }

    /** As {@link #startJoin(String)}, for the room with that id. */
    public PendingJoin startJoin(long roomId) {
        return startJoin(Frames.allocate(MessageKind.JOIN_BY_ID, Long.BYTES).putLong(roomId));
    }

    /**
     * Calls {@code citadel.match}, and returns when the player is in the room.
     *
     * @param request a map or a table with the RPC's fields, as {@link PlainValue#of} takes it
     * @return the reply, with the room's {@code id} and {@code name}, and {@code created}
     * @throws AssertionError if the server refuses
     */
    public PlainValue match(Object request) {
        RpcReply reply = startMatch(request).await();
        if (!reply.ok()) {
            throw new AssertionError("could not match: " + reply.text());
        }
        return PlainJson.parse(reply.text());
    }

    /** As {@link #match}, with no time passing. Use it for each member of a party, or to test a refusal. */
    public PendingRpc startMatch(Object request) {
        return startRpc("citadel.match", PlainJson.write(PlainValue.of(request)).getBytes(UTF_8));
    }

    /** Withdraws its request for a match, and returns whether it had one. */
    public boolean cancelMatch() {
        return PlainJson.parse(rpc("citadel.cancel_match", "")).get("cancelled").isTrue();
    }

    /** Leaves its room for the lobby. */
    public void leave() {
        send(Frames.allocate(MessageKind.LEAVE, Long.BYTES).putLong(roomId()));
    }

    /** Hangs up, which ends its session. */
    public void disconnect() {
        try {
            connection.close();
        } finally {
            room.set(null);
        }
    }

    /** Loses its connection. It keeps its seat for {@code transport.resume_grace_ms}, and hears nothing until it resumes. */
    public void drop() {
        connection.drop();
    }

    /** Connects again after {@link #drop}, and gets the messages that it missed. Returns false if its session has ended. */
    public boolean resume() {
        connection.resume();
        engine.tickUntil(() -> !connection.isDropped(), LONGEST_ANSWER);
        return connection.isOpen();
    }

    /** The latest kick, closed room, transfer or disconnect that it has been told of, or null. */
    public @Nullable Notice lastNotice() {
        return room.lastNotice;
    }

    /** Whether it has a connection, which neither side has closed. */
    public boolean isConnected() {
        return connection.isOpen();
    }

    /** Sends one of the game's own messages. */
    public void send(Message message) {
        connection.send(message.frame());
    }

    /** Sends one of the game's own messages, with the text as UTF-8. */
    public void send(int kind, String text) {
        send(Message.of(kind, text));
    }

    /** Removes and returns all the game's messages that have come so far, oldest first. */
    public List<Message> takeMessages() {
        return messages.take(message -> true);
    }

    /** As {@link #takeMessages()}, for the messages of one kind. */
    public List<Message> takeMessages(int kind) {
        return messages.take(message -> message.kind() == kind);
    }

    /** As {@link #takeMessages(int)}, with each body read as UTF-8. */
    public List<String> takeTexts(int kind) {
        return takeMessages(kind).stream().map(Message::text).toList();
    }

    /**
     * Runs ticks until the player has a message of that kind, and then removes and returns the oldest.
     *
     * @throws AssertionError if none comes within that much of the game's time
     */
    public Message awaitMessage(int kind, Duration limit) {
        return messages.await(kind, limit);
    }

    /**
     * Calls a method of the game, and returns its reply as text.
     *
     * @throws AssertionError if the reply is an error
     */
    public String rpc(String method, String body) {
        RpcReply answer = tryRpc(method, body.getBytes(UTF_8));
        if (!answer.ok()) {
            throw new AssertionError("the RPC " + method + " failed: " + answer.text());
        }
        return answer.text();
    }

    /** Calls a method of the game, and returns its reply, which may be an error. */
    public RpcReply tryRpc(String method, byte[] body) {
        return startRpc(method, body).await();
    }

    /** Calls a method of the game, with no time passing. Use it to act while the game has yet to answer. */
    public PendingRpc startRpc(String method, byte[] body) {
        byte[] name = ShortText.encode(method);
        PendingRpc call = new PendingRpc(method);
        pendingRpcs.put(++lastRequestId, call);
        send(Frames.allocate(MessageKind.RPC, Long.BYTES + name.length + body.length)
                .putLong(lastRequestId)
                .put(name)
                .put(body));
        return call;
    }

    /** Asks for an avatar of archetype 0 at the map's origin. Use it if the game or the map places players. */
    public FakePlayer spawn() {
        return spawn(0, Vec3.ZERO);
    }

    /** Asks for an avatar. If the game has placed the player, or the map has a spawn marker, it appears there instead. */
    public FakePlayer spawn(int archetype, Vec3 position) {
        send(world.announce(archetype, position));
        if (!awaitAnswer(() -> world.avatarId != 0)) {
            throw new AssertionError("the server gave the player no avatar");
        }
        return this;
    }

    /** The actor id of its avatar, or 0 while it has none. */
    public int avatarId() {
        return world.avatarId;
    }

    /** Where its avatar is: where it last moved to, or where the server has put it since. */
    public Vec3 position() {
        return world.position();
    }

    /**
     * Reports one move. No time passes, except that it waits until 0.1 s after a refused move. An avatar that moves by
     * inputs sends one input of 0.1 s, and waits for the snapshot that has the result. A simulated one walks there at full speed.
     *
     * @return false if the server refused the move, or put the avatar elsewhere
     */
    public boolean moveTo(Vec3 position) {
        return controls.moveTo(position);
    }

    /**
     * Walks in a straight line, with 20 moves for each second, while the game's time passes. A simulated avatar is
     * steered there, and the ground decides its height.
     *
     * @param speed in map units a second
     * @return false if it stopped early, because the server refused a move or put the avatar elsewhere
     */
    public boolean walkTo(Vec3 goal, double speed) {
        return controls.walkTo(goal, speed);
    }

    /**
     * Holds an intent while the game's time passes, and then waits for the snapshot that has the result. The body then
     * takes a moment to stop.
     *
     * @throws AssertionError unless the game has made the player a simulated one
     */
    public void steer(Intent intent, Duration time) {
        controls.steer(intent, time);
    }

    /** Fires a shot, which the server judges against the player's latest snapshot. */
    public ShotResult shoot(Vec3 origin, Vec3 direction) {
        return controls.shoot(origin, direction);
    }

    /** The actors in its latest snapshot, by ascending id. Snapshots come as time passes, so run a tick first. */
    public List<SeenActor> seenActors() {
        return world.actors();
    }

    /** The positions of the {@link #seenActors}, by actor id. */
    public Map<Integer, Vec3> visibleActors() {
        Map<Integer, Vec3> actors = new TreeMap<>();
        seenActors().forEach(actor -> actors.put(actor.id, actor.position));
        return actors;
    }

    /** The room's own properties, as far as it has been told. They come with the snapshots. */
    public Map<String, PlainValue> roomProperties() {
        return world.properties.of(0);
    }

    /** What it has been told of an actor's properties. They are empty once the actor is hidden or gone. */
    public Map<String, PlainValue> properties(int actorId) {
        return actorId == 0 ? Map.of() : world.properties.of(actorId);
    }

    /** The room's obstacles by ascending id, as far as it has been told. Changes come with the snapshots. */
    public List<SeenObstacle> seenObstacles() {
        return world.obstacles();
    }

    private PendingJoin startJoin(ByteBuffer request) {
        PendingJoin join = new PendingJoin();
        pendingJoin = join;
        send(request);
        return join;
    }

    private @Nullable String awaitJoin(PendingJoin join) {
        String refusal = join.await();
        return refusal == null && room.current == null ? room.whyOut() : refusal;
    }

    /** An answer does not name its request, so it is taken for the latest. */
    private void answerJoin(@Nullable String refusal) {
        if (pendingJoin != null) {
            pendingJoin.answered = true;
            pendingJoin.refusal = refusal;
            pendingJoin = null;
        }
    }

    boolean awaitAnswer(BooleanSupplier hasCome) {
        engine.tickUntil(() -> hasCome.getAsBoolean() || !connection.isOpen(), LONGEST_ANSWER);
        return hasCome.getAsBoolean();
    }

    @SuppressWarnings("ByteBufferBackingArray") // A frame is the whole of its array.
    void send(ByteBuffer frame) {
        connection.send(frame.array());
    }

    /** Returns whether it has sent anything. */
    @SuppressWarnings("ByteBufferBackingArray") // A frame is the whole of its array.
    private boolean readFrames() {
        for (Message message = connection.poll(); message != null; message = connection.poll()) {
            try {
                read(message, ByteBuffer.wrap(message.body()));
            } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new AssertionError(
                        "the game sent a message of kind " + message.kind()
                                + ", which a client takes for one of the protocol's; use kinds from 100 up",
                        e);
            }
        }
        List<ByteBuffer> replies = connection.isOpen() ? world.replies() : List.of();
        replies.forEach(frame -> connection.post(frame.array()));
        return !replies.isEmpty();
    }

    private void read(Message message, ByteBuffer body) {
        switch (message.kind()) {
            case MessageKind.REJECTED -> answerJoin(ShortText.read(body.position(Short.BYTES)));
            case MessageKind.RPC_REPLY -> {
                PendingRpc call = pendingRpcs.remove(body.getLong());
                if (call != null) {
                    call.reply = new RpcReply(body.get() == 0, body.slice());
                }
            }
            default -> {
                if (!room.read(message, body) && !world.read(message, body)) {
                    messages.add(message);
                }
            }
        }
    }
}
