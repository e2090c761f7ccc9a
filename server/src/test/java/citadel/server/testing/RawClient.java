package citadel.server.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A WebSocket client on a plain socket (RFC 6455), which unlike the JDK's can stop reading or ignore pings. */
public final class RawClient implements AutoCloseable {
    public static final int BINARY = 2;
    public static final int CLOSE = 8;
    public static final int PING = 9;
    public static final int PONG = 10;

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private byte[] payload = {};

    public RawClient(InetSocketAddress address) throws IOException {
        socket.setReceiveBufferSize(16 * 1024);
        socket.setSoTimeout(30_000);
        socket.connect(address);
        in = new DataInputStream(socket.getInputStream());
        write("""
                GET / HTTP/1.1
                Host: localhost
                Upgrade: websocket
                Connection: Upgrade
                Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==
                Sec-WebSocket-Version: 13

                """.replace("\n", "\r\n").getBytes(US_ASCII));
        StringBuilder response = new StringBuilder();
        while (response.indexOf("\r\n\r\n") < 0) {
            response.append((char) in.readUnsignedByte());
        }
        assertThat(response).startsWith("HTTP/1.1 101").contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    }

    /** Sends one unfragmented message, masked with zeros. */
    public void send(int opcode, byte[] data) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(14).put((byte) (0x80 | opcode));
        if (data.length < 126) {
            header.put((byte) (0x80 | data.length));
        } else if (data.length <= 0xFFFF) {
            header.put((byte) (0x80 | 126)).putShort((short) data.length);
        } else {
            header.put((byte) (0x80 | 127)).putLong(data.length);
        }
        header.putInt(0);
        socket.getOutputStream().write(header.array(), 0, header.position());
        write(data);
    }

    public void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Reads one message and returns its opcode, or -1 if the server has hung up. */
    public int read() throws IOException {
        int first = in.read();
        if (first < 0) {
            return -1;
        }
        int length = in.readUnsignedByte();
        payload = in.readNBytes(length < 126 ? length : length == 126 ? in.readUnsignedShort() : (int) in.readLong());
        return first & 0x0F;
    }

    /** The content of the message last read. */
    public byte[] payload() {
        return payload.clone();
    }

    public Received next() throws IOException {
        assertThat(read()).isEqualTo(BINARY);
        return new Received(payload);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
