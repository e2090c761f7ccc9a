package citadel.cli.loadtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.map.Vec3;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One player of the load test. It walks the map, acknowledges snapshots, and once a second makes an RPC and sends the rest of
 * its room a numbered message. For the clients' thread.
 */
final class Bot implements WebSocketClients.Listener {
    /** As in the load test's own game, which passes this kind on. */
    private static final int MESSAGE = 200;

    private static final String OWN_GAME_MODE = "loadtest";
    private static final byte[] PING = "loadtest.ping".getBytes(UTF_8);
    private static final int XFORM_BYTES = 40;
    private static final int MAX_MESSAGE_BYTES = 256;
    private static final int LOGIN_REFUSED = 2;

    private final BotRoom room;
    private final ClientStats stats;
    private final int index;
    private final long connectNanos = System.nanoTime();
    /** By index, the number of the message that should come next. */
    private final int[] expected;

    private final ByteBuffer out = ByteBuffer.allocate(MAX_MESSAGE_BYTES);
    private WebSocketClients.@Nullable Socket socket;
    private @Nullable RandomWalk walk;
    private boolean relays;
    private boolean leaving;
    private int avatar;
    private int snapshotId;
    private long lastSnapshot;
    private int messagesSent;
    private int movesUntilMessage;

    Bot(BotRoom room, int index) {
        this.room = room;
        this.index = index;
        stats = room.run.stats();
        expected = new int[room.run.load().clients];
        movesUntilMessage = room.run.random().nextInt(room.run.load().hz);
    }

    @Override
    public void opened(WebSocketClients.Socket opened) {
        socket = opened;
        if (leaving) {
            opened.sendClose();
            return;
        }
        byte[] login = room.run.loginFrame();
        opened.send(login, login.length);
        byte[] name = room.name.getBytes(UTF_8);
        byte[] join = Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                .putShort((short) name.length)
                .put(name)
                .array();
        opened.send(join, join.length);
    }

    @Override
    public void received(ByteBuf frame) {
        if (leaving) {
            return;
        }
        switch (frame.skipBytes(Frames.LENGTH_BYTES).readUnsignedShort()) {
            case MessageKind.SNAPSHOT -> snapshot(frame);
            case MESSAGE -> message(frame);
            case MessageKind.RPC_REPLY -> {
                stats.window.roundTrips.recordValue(System.nanoTime() - frame.readLong());
                room.arrived();
            }
            case MessageKind.JOINED -> joined(frame);
            case MessageKind.SPAWN -> spawned(frame);
            case MessageKind.CORRECTION -> corrected(frame);
            case MessageKind.REJECTED -> room.fail("room refused: " + text(frame.skipBytes(Short.BYTES)));
            case MessageKind.ROOM_CLOSED -> room.fail("the server closed a room");
            case MessageKind.LOGIN_RESULT -> {
                if (frame.readByte() == LOGIN_REFUSED) {
                    room.fail("login refused; set " + TargetServer.LOGIN_TOKEN_VARIABLE + " to a valid token");
                }
            }
            default -> {}
        }
    }

    @Override
    public void closed(String reason) {
        socket = null;
        if (!leaving) {
            room.fail(reason);
        }
    }

    /** Latency counts from when the step was due, so that a stall of this program hides nothing. */
    void step(long due, boolean sendsMessages) {
        if (avatar == 0 || walk == null) {
            return;
        }
        LoadProfile load = room.run.load();
        walk.advance(1.0 / load.hz);
        putXform(begin(MessageKind.MOVE, Integer.BYTES + XFORM_BYTES).putInt(avatar), walk);
        stats.window.moves++;
        if (snapshotId != 0) {
            begin(MessageKind.ACKNOWLEDGE, 2 * Integer.BYTES).putInt(snapshotId).putInt(0);
            snapshotId = 0;
        }
        if (sendsMessages && movesUntilMessage-- == 0) {
            movesUntilMessage = load.hz - 1;
            begin(MessageKind.RPC, Long.BYTES + Short.BYTES + PING.length)
                    .putLong(due)
                    .putShort((short) PING.length)
                    .put(PING);
            room.expect(1);
            if (relays) {
                begin(MESSAGE, 2 * Integer.BYTES + Long.BYTES)
                        .putInt(index)
                        .putInt(messagesSent++)
                        .putLong(due);
                room.expect(load.clients - 1);
            }
        }
        flush();
    }

    void leave() {
        leaving = true;
        if (socket != null) {
            socket.sendClose();
        }
    }

    private void joined(ByteBuf body) {
        String map = text(body.skipBytes(Long.BYTES));
        relays = text(body).equals(OWN_GAME_MODE);
        walk = room.run.walkOn(map);
        if (walk == null) {
            room.fail("the room's map \"" + map + "\" is not in maps_dir, or has no navmesh");
            return;
        }
        putXform(begin(MessageKind.ANNOUNCE, Short.BYTES + XFORM_BYTES).putShort((short) 0), walk);
        begin(MessageKind.SUBSCRIBE, 0);
        flush();
    }

    /** The first spawn with an owner is the answer to our own announcement. */
    private void spawned(ByteBuf body) {
        int id = body.readInt();
        if (avatar == 0 && walk != null && body.skipBytes(Short.BYTES).readLong() != 0) {
            avatar = id;
            walk.restartAt(position(body));
            stats.window.joins.recordValue(System.nanoTime() - connectNanos);
            room.botJoined();
        }
    }

    private void corrected(ByteBuf body) {
        Vec3 position = position(body.skipBytes(Integer.BYTES));
        Objects.requireNonNull(walk).restartAt(position);
        if (body.getByte(body.writerIndex() - 1) == 0) {
            stats.window.refusedMoves++;
        }
    }

    private void snapshot(ByteBuf body) {
        long now = System.nanoTime();
        snapshotId = body.skipBytes(Integer.BYTES).readInt();
        stats.window.updates += body.skipBytes(Integer.BYTES + 1 + Short.BYTES).readUnsignedShort();
        stats.window.snapshots++;
        if (lastSnapshot != 0) {
            stats.window.snapshotGaps.recordValue(now - lastSnapshot);
        }
        lastSnapshot = now;
    }

    private void message(ByteBuf body) {
        if (!relays) {
            return;
        }
        int sender = body.readInt();
        int number = body.readInt();
        if (number < expected[sender]) {
            room.fail("a reliable message came twice or out of order");
            return;
        }
        room.markLost(number - expected[sender]);
        expected[sender] = number + 1;
        stats.window.deliveries.recordValue(System.nanoTime() - body.readLong());
        room.arrived();
    }

    private ByteBuffer begin(int kind, int bodyBytes) {
        return out.putInt(Frames.KIND_BYTES + bodyBytes).putShort((short) kind);
    }

    private void flush() {
        int length = out.position();
        out.clear();
        if (socket != null) {
            socket.send(out.array(), length);
        }
    }

    private static void putXform(ByteBuffer body, RandomWalk walk) {
        put(body, walk.position()).putFloat(0).putFloat(0).putFloat(0).putFloat(1);
        put(body, walk.velocity());
    }

    private static ByteBuffer put(ByteBuffer body, Vec3 vector) {
        return body.putFloat((float) vector.x()).putFloat((float) vector.y()).putFloat((float) vector.z());
    }

    private static Vec3 position(ByteBuf body) {
        return new Vec3(body.readFloat(), body.readFloat(), body.readFloat());
    }

    private static String text(ByteBuf body) {
        return body.readString(body.readUnsignedShort(), UTF_8);
    }
}
