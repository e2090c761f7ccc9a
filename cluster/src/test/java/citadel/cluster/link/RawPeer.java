package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.JdkSslContext;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * A caller on a plain socket, with its own certificate. Its frames are written from docs/internals/cluster-link.md and
 * RFC 9113, without Netty.
 */
final class RawPeer implements AutoCloseable {
    static final int RST_STREAM = 3;

    private static final int DATA = 0;
    private static final int HEADERS = 1;
    private static final int SETTINGS = 4;
    private static final int PING = 6;
    private static final int WINDOW_UPDATE = 8;
    private static final int ACK = 1;
    private static final int END_HEADERS = 4;

    private final Socket socket;
    private final DataInputStream in;

    RawPeer(TestNode node, boolean listed) throws IOException {
        NodeKey key = NodeKey.generate();
        if (listed) {
            node.listed.add(new Peer("raw", TestNode.ANY_PORT, key.fingerprint()));
        }
        InetSocketAddress address = node.port.address();
        socket = ((JdkSslContext) key.calling())
                .context()
                .getSocketFactory()
                .createSocket(address.getAddress(), address.getPort());
        socket.setSoTimeout(30_000);
        in = new DataInputStream(socket.getInputStream());
    }

    /** Exchanges hellos, starts HTTP/2 and opens stream 1. */
    static RawPeer withStream(TestNode node) throws IOException {
        RawPeer peer = new RawPeer(node, true);
        peer.hello().nextOfHandshake();
        return peer.startHttp2().open(1);
    }

    static byte[] number(int value) {
        return ByteBuffer.allocate(4).putInt(value).array();
    }

    RawPeer hello() throws IOException {
        return write(ByteBuffer.allocate(12)
                .putShort((short) 4)
                .putInt(8, Links.PROTOCOL)
                .array());
    }

    RawPeer startHttp2() throws IOException {
        return write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(UTF_8)).send(SETTINGS, 0, 0, new byte[0]);
    }

    /** In HPACK, 0x83 is the method POST, 0x87 is the scheme https, and 4 starts a literal path. */
    RawPeer open(int stream) throws IOException {
        return send(HEADERS, END_HEADERS, stream, ("\u0083\u0087\4\5/" + TestNode.SERVICE).getBytes(ISO_8859_1));
    }

    RawPeer data(int stream, byte[] payload) throws IOException {
        return send(DATA, 0, stream, payload);
    }

    RawPeer send(int type, int flags, int stream, byte[] payload) throws IOException {
        return write(ByteBuffer.allocate(9 + payload.length)
                .putInt(payload.length << 8 | type)
                .put((byte) flags)
                .putInt(stream)
                .put(payload)
                .array());
    }

    /** Pings, and adds up by stream the credit that comes before the answer. */
    Map<Integer, Integer> creditSoFar() throws IOException {
        send(PING, 0, 0, new byte[8]);
        Map<Integer, Integer> credit = new HashMap<>();
        while (true) {
            int lengthAndType = in.readInt();
            int flags = in.readUnsignedByte();
            int stream = in.readInt();
            ByteBuffer payload = ByteBuffer.wrap(in.readNBytes(lengthAndType >>> 8));
            if ((lengthAndType & 0xFF) == PING && flags == ACK) {
                return credit;
            } else if ((lengthAndType & 0xFF) == WINDOW_UPDATE && stream != 0) {
                credit.merge(stream, payload.getInt(), Integer::sum);
            }
        }
    }

    private RawPeer write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    /** The kind of a frame of the handshake, and its payload as text. */
    String nextOfHandshake() throws IOException {
        int length = in.readUnsignedShort();
        int kind = in.readUnsignedByte();
        in.skipNBytes(5);
        return kind + " " + new String(in.readNBytes(length), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
