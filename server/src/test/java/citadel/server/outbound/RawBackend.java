package citadel.server.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A backend on loopback that keeps each request as it came, and writes what the test says. One character is one byte. */
final class RawBackend implements AutoCloseable {
    interface Reply {
        void write(Socket socket) throws IOException;
    }

    private interface Work {
        void run() throws IOException;
    }

    final List<String> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger endedConnections = new AtomicInteger();
    volatile Reply reply = text("200 OK", "", "");

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    RawBackend() throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket socket = listener.accept();
                sockets.add(socket);
                inBackground(() -> serve(socket));
            }
        });
    }

    static Reply text(String status, String headers, String body) {
        return raw("HTTP/1.1 " + status + "\r\n" + headers + "Content-Length: " + body.length() + "\r\n\r\n" + body);
    }

    static Reply raw(String bytes) {
        return socket -> socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    private void serve(Socket socket) throws IOException {
        try (socket) {
            InputStream in = socket.getInputStream();
            StringBuilder head = new StringBuilder();
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (head.append((char) next).indexOf("\r\n\r\n") >= 0) {
                    Matcher length =
                            Pattern.compile("(?i)content-length: (\\d+)").matcher(head);
                    byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
                    requests.add(head + new String(body, ISO_8859_1));
                    head.setLength(0);
                    reply.write(socket);
                }
            }
        } finally {
            endedConnections.incrementAndGet();
        }
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException ended) {
                // One side has closed the connection, as many of the tests do.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
