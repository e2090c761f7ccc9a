package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import citadel.api.Logic.HandledFrame;
import citadel.api.PlainValue;
import citadel.api.RoomSpec;
import citadel.engine.sync.ClientSyncState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes join requests and {@link NodeMessage}s. Any change here needs a new {@code Links.PROTOCOL}. */
final class NodeMessageCodec {
    /** Takes the place of a length, for a value that is null. */
    private static final int ABSENT = -1;

    private interface Writing {
        void to(DataOutputStream out) throws IOException;
    }

    private NodeMessageCodec() {}

    static byte[] encode(RemoteJoinRequest request) {
        return write(out -> {
            out.writeLong(request.participantId());
            writeText(request.userId(), out);
            out.writeLong(request.roomId());
            writeText(request.name(), out);
            out.writeBoolean(request.isTransfer());
            RoomSpec spec = request.spec();
            out.writeBoolean(spec != null);
            if (spec != null) {
                writeBytes(RoomCallCodec.encode(spec), out);
            }
            writeData(request.data(), out);
        });
    }

    static RemoteJoinRequest decodeJoin(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            return new RemoteJoinRequest(
                    in.readLong(),
                    readText(in),
                    in.readLong(),
                    readText(in),
                    in.readBoolean(),
                    in.readBoolean() ? readSpec(in) : null,
                    readData(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] encode(NodeMessage message) {
        return write(out -> {
            out.writeUTF(message.opcode().name());
            SessionState state = message.state();
            writeData(state.data(), out);
            var syncState = state.syncState();
            out.writeBoolean(syncState != null);
            if (syncState != null) {
                syncState.write(out);
            }
            HandledFrame frame = state.unreported();
            out.writeBoolean(frame != null);
            if (frame != null) {
                out.writeInt(frame.kind());
                writeBytes(frame.body().array(), out);
                out.writeBoolean(frame.dropped());
                out.writeLong(frame.delivered());
            }
            writeBytes(message.body().array(), out);
        });
    }

    static NodeMessage decodeMessage(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            return new NodeMessage(
                    NodeMessage.Opcode.valueOf(in.readUTF()),
                    new SessionState(
                            readData(in),
                            in.readBoolean() ? ClientSyncState.read(in) : null,
                            in.readBoolean() ? readHandledFrame(in) : null),
                    readBuffer(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RoomSpec readSpec(DataInputStream in) throws IOException {
        return RoomCallCodec.decodeSpec(requireNonNull(readBytes(in)));
    }

    private static HandledFrame readHandledFrame(DataInputStream in) throws IOException {
        return new HandledFrame(in.readInt(), readBuffer(in), in.readBoolean(), in.readLong());
    }

    private static byte[] write(Writing writing) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            writing.to(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void writeData(@Nullable PlainValue data, DataOutputStream out) throws IOException {
        writeBytes(data == null ? null : data.toBytes(), out);
    }

    private static @Nullable PlainValue readData(DataInputStream in) throws IOException {
        byte[] bytes = readBytes(in);
        return bytes == null ? null : PlainValue.fromBytes(bytes);
    }

    private static void writeText(@Nullable String text, DataOutputStream out) throws IOException {
        writeBytes(text == null ? null : text.getBytes(UTF_8), out);
    }

    private static @Nullable String readText(DataInputStream in) throws IOException {
        byte[] bytes = readBytes(in);
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private static void writeBytes(byte @Nullable [] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes == null ? ABSENT : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    private static ByteBuffer readBuffer(DataInputStream in) throws IOException {
        return ByteBuffer.wrap(requireNonNull(readBytes(in)));
    }

    private static byte @Nullable [] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length == ABSENT) {
            return null;
        }
        if (length < 0 || length > in.available()) {
            throw new IOException("a message from another node ends inside a field of " + length + " bytes");
        }
        return in.readNBytes(length);
    }
}
