package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cli.loadtest.ChildServer;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import io.netty.buffer.ByteBuf;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of our servers or several, with a Lua hook for each message. */
final class CitadelRelay implements RelayServer {
    static final List<String> JAVA_OPTIONS = List.of("-Xmx1g");
    static final String SCRIPT =
            "citadel.on_message(%d, function(ctx, body) citadel.broadcast(%<d, body) end)\n".formatted(MESSAGE);

    private final List<URI> entrances;
    private final List<ChildServer> processes;
    private final String namePrefix;
    private final Map<Integer, Integer> seatsTaken = new HashMap<>();

    /** A room's members take the entrances in turn. */
    CitadelRelay(List<URI> entrances, List<ChildServer> processes, String namePrefix) {
        this.entrances = entrances;
        this.processes = processes;
        this.namePrefix = namePrefix;
    }

    @Override
    public Duration processorTime() {
        return processes.stream()
                .map(child -> child.handle().info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public URI reserve(int room) {
        return entrances.get((room + seatsTaken.merge(room, 1, Integer::sum)) % entrances.size());
    }

    @Override
    public byte[] greeting(int room) {
        byte[] name = (namePrefix + room).getBytes(UTF_8);
        return Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                .putShort((short) name.length)
                .put(name)
                .array();
    }

    @Override
    public boolean isWelcome(ByteBuf received) {
        int kind = received.getShort(received.readerIndex() + Frames.LENGTH_BYTES);
        if (kind == MessageKind.REJECTED) {
            received.skipBytes(Frames.HEADER_BYTES + 2 * Short.BYTES);
            throw new IllegalStateException("room refused: " + received.toString(UTF_8));
        }
        return kind == MessageKind.JOINED;
    }

    @Override
    public byte[] thanks() {
        return new byte[0];
    }

    @Override
    public byte[] header(int payloadBytes) {
        return ByteBuffer.allocate(Frames.HEADER_BYTES)
                .putInt(Frames.KIND_BYTES + payloadBytes)
                .putShort((short) MESSAGE)
                .array();
    }
}
