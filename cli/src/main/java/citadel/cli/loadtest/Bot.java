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
 * One simulated player. It walks the map, acknowledges snapshots, and once a second makes an RPC and sends the rest of
 * its room a numbered message. For the clients' thread.
 */
final class Bot implements WebSocketClients.Caller {
    /** As in the load test's own game, which passes this kind on. */
    private static final int MESSAGE = 200;

    private static final String OWN_GAME_MODE = "loadtest";
    private static final byte[] PING = "loadtest.ping".getBytes(UTF_8);
    private static final int XFORM_BYTES = 40;
    private static final int MAX_MESSAGE_BYTES = 256;
    private static final int LOGIN_REFUSED = 2;

    private final BotRoom party;
    private final ClientStats tally;
    private final int seat;
    private final long dialled = System.nanoTime();
    /** By seat, the number of the message that should come next. */
    private final int[] expected;

    private final ByteBuffer out = ByteBuffer.allocate(MAX_MESSAGE_BYTES);
    private WebSocketClients.@Nullable Line line;
    private @Nullable RandomWalk stroll;
    private boolean relays;
    private boolean leaving;
    private int avatar;
    private int snapshotId;
    private long lastSnapshot;
    private int messagesSent;
    private int movesUntilMessage;

    Bot(BotRoom party, int seat) {
        this.party = party;
        this.seat = seat;
        tally = party.stand.tally();
        expected = new int[party.stand.load().clients()];
        movesUntilMessage = party.stand.random().nextInt(party.stand.load().movesPerSecond());
    }

    @Override
    public void opened(WebSocketClients.Line opened) {
        line = opened;
        if (leaving) {
            opened.hangUp();
            return;
        }
        byte[] token = Objects.requireNonNullElse(party.stand.target().loginToken(), "")
                .getBytes(UTF_8);
        byte[] login =
                Frames.allocate(MessageKind.LOGIN, token.length).put(token).array();
        opened.send(login, login.length);
        byte[] name = party.name.getBytes(UTF_8);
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
                tally.window.roundTrips.recordValue(System.nanoTime() - frame.readLong());
                party.arrived();
            }
            case MessageKind.JOINED -> joined(frame);
            case MessageKind.SPAWN -> spawned(frame);
            case MessageKind.CORRECTION -> corrected(frame);
            case MessageKind.REJECTED -> party.fail("room refused: " + text(frame.skipBytes(Short.BYTES)));
            case MessageKind.ROOM_CLOSED -> party.fail("the server closed a room");
            case MessageKind.LOGIN_RESULT -> {
                if (frame.readByte() == LOGIN_REFUSED) {
                    party.fail("login refused; set " + TargetServer.LOGIN_TOKEN_VARIABLE + " to a valid token");
                }
            }
            default -> {}
        }
    }

    @Override
    public void closed(String reason) {
        line = null;
        if (!leaving) {
            party.fail(reason);
        }
    }

    /** Latency counts from when the step was due, so that a stall of this program hides nothing. */
    void step(long due, boolean talk) {
        if (avatar == 0 || stroll == null) {
            return;
        }
        LoadProfile load = party.stand.load();
        stroll.advance(1.0 / load.movesPerSecond());
        putXform(begin(MessageKind.MOVE, Integer.BYTES + XFORM_BYTES).putInt(avatar), stroll);
        tally.window.moves++;
        if (snapshotId != 0) {
            begin(MessageKind.ACKNOWLEDGE, 2 * Integer.BYTES).putInt(snapshotId).putInt(0);
            snapshotId = 0;
        }
        if (talk && movesUntilMessage-- == 0) {
            movesUntilMessage = load.movesPerSecond() - 1;
            begin(MessageKind.RPC, Long.BYTES + Short.BYTES + PING.length)
                    .putLong(due)
                    .putShort((short) PING.length)
                    .put(PING);
            party.expect(1);
            if (relays) {
                begin(MESSAGE, 2 * Integer.BYTES + Long.BYTES)
                        .putInt(seat)
                        .putInt(messagesSent++)
                        .putLong(due);
                party.expect(load.clients() - 1);
            }
        }
        flush();
    }

    void leave() {
        leaving = true;
        if (line != null) {
            line.hangUp();
        }
    }

    private void joined(ByteBuf body) {
        String map = text(body.skipBytes(Long.BYTES));
        relays = text(body).equals(OWN_GAME_MODE);
        stroll = party.stand.strollOn(map);
        if (stroll == null) {
            party.fail("the room's map \"" + map + "\" is not in maps_dir, or has no navmesh");
            return;
        }
        putXform(begin(MessageKind.ANNOUNCE, Short.BYTES + XFORM_BYTES).putShort((short) 0), stroll);
        begin(MessageKind.SUBSCRIBE, 0);
        flush();
    }

    /** The first spawn with an owner is the answer to our own announcement. */
    private void spawned(ByteBuf body) {
        int id = body.readInt();
        if (avatar == 0 && stroll != null && body.skipBytes(Short.BYTES).readLong() != 0) {
            avatar = id;
            stroll.restartAt(position(body));
            tally.window.joins.recordValue(System.nanoTime() - dialled);
            party.seated();
        }
    }

    private void corrected(ByteBuf body) {
        Vec3 position = position(body.skipBytes(Integer.BYTES));
        Objects.requireNonNull(stroll).restartAt(position);
        if (body.getByte(body.writerIndex() - 1) == 0) {
            tally.window.refusedMoves++;
        }
    }

    private void snapshot(ByteBuf body) {
        long now = System.nanoTime();
        snapshotId = body.skipBytes(Integer.BYTES).readInt();
        tally.window.updates += body.skipBytes(Integer.BYTES + 1 + Short.BYTES).readUnsignedShort();
        tally.window.snapshots++;
        if (lastSnapshot != 0) {
            tally.window.snapshotGaps.recordValue(now - lastSnapshot);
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
            party.fail("a reliable message came twice or out of order");
            return;
        }
        party.giveUp(number - expected[sender]);
        expected[sender] = number + 1;
        tally.window.deliveries.recordValue(System.nanoTime() - body.readLong());
        party.arrived();
    }

    private ByteBuffer begin(int kind, int bodyBytes) {
        return out.putInt(Frames.KIND_BYTES + bodyBytes).putShort((short) kind);
    }

    private void flush() {
        int length = out.position();
        out.clear();
        if (line != null) {
            line.send(out.array(), length);
        }
    }

    private static void putXform(ByteBuffer body, RandomWalk stroll) {
        put(body, stroll.position()).putFloat(0).putFloat(0).putFloat(0).putFloat(1);
        put(body, stroll.velocity());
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
