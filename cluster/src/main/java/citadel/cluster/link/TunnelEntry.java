package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.session.ClientLink;
import citadel.engine.session.Tunnel;
import citadel.engine.wire.Frames;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The end of a tunnel on the node that has the client's connection. It consumes everything that the session sends at
 * once, so the rules for a slow reader apply here, as for any other client.
 */
final class TunnelEntry implements Tunnel, StreamHandler {
    private static final String DROPPED = "the connection dropped";

    private final ClientLink client;
    private final Runnable refuse;
    /** Null until the node has been found. */
    private volatile @Nullable LinkStream stream;

    private volatile boolean granted;
    private volatile boolean clientLeft;

    // These belong to the stream's thread.
    private boolean answered;
    private boolean closedByExit;

    TunnelEntry(ClientLink client, Runnable refuse) {
        this.client = client;
        this.refuse = refuse;
    }

    synchronized TunnelEntry begin(LinkStream opened, byte[] request) {
        stream = opened;
        if (clientLeft) {
            opened.close(DROPPED);
        } else {
            opened.send(ResumeTunnels.REQUEST, request, Delivery.RELIABLE);
        }
        return this;
    }

    @Override
    public boolean isGranted() {
        return granted;
    }

    @Override
    public void receive(byte[] message) {
        Objects.requireNonNull(stream).send(ResumeTunnels.FRAMES, message, Delivery.RELIABLE);
    }

    @Override
    public boolean isFull() {
        LinkStream open = stream;
        return open != null && open.isFull();
    }

    @Override
    public synchronized void linkEnded(boolean dropped) {
        clientLeft = true;
        LinkStream open = stream;
        if (open != null) {
            open.close(dropped ? DROPPED : ResumeTunnels.ENDS_SESSION);
        }
    }

    @Override
    public boolean onMessage(int type, byte[] body) {
        switch (type) {
            case ResumeTunnels.FRAMES -> {
                if (!answered) {
                    // The first frame is the resume result, whose body starts with the status.
                    answered = true;
                    granted = body[Frames.HEADER_BYTES] == 0;
                }
                client.send(body, true);
            }
            case ResumeTunnels.UNRELIABLE_FRAME -> client.send(body, false);
            case ResumeTunnels.CLOSE -> client.close(new String(body, UTF_8));
            case ResumeTunnels.DISMISS -> client.dismiss(new String(body, UTF_8));
            default -> throw new IllegalArgumentException("a tunnel's entry got a message of type " + type);
        }
        closedByExit |= type == ResumeTunnels.CLOSE || type == ResumeTunnels.DISMISS;
        return true;
    }

    @Override
    public void onSpace() {
        client.resumeReading();
    }

    @Override
    public void onEnd(StreamEnd end) {
        if (closedByExit || clientLeft) {
            return;
        }
        if (answered) {
            // The session may still exist if only the link failed, so let the client try to resume again.
            client.drop("lost the node that has the session");
        } else {
            refuse.run();
        }
    }
}
