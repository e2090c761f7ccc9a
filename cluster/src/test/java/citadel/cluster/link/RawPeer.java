package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.JdkSslContext;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A caller on a plain socket, with a certificate of its own. Its frames are written from docs/internals/cluster-link.md. */
final class RawPeer implements AutoCloseable {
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

    /** Greets the node, and opens stream 1. */
    static RawPeer withStream(TestNode node) throws IOException {
        RawPeer peer = new RawPeer(node, true);
        peer.send(0, 0, number(Links.PROTOCOL)).next();
        return peer.send(3, 1, TestNode.SERVICE.getBytes(UTF_8));
    }

    static byte[] number(int value) {
        return ByteBuffer.allocate(4).putInt(value).array();
    }

    RawPeer send(int kind, int stream, byte[] payload) throws IOException {
        socket.getOutputStream()
                .write(ByteBuffer.allocate(8 + payload.length)
                        .putShort((short) payload.length)
                        .put((byte) kind)
                        .put((byte) 0)
                        .putInt(stream)
                        .put(payload)
                        .array());
        return this;
    }

    /** The kind, and the payload as text. */
    String next() throws IOException {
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
