package citadel.cluster.link;

import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.ResumeForwarder;
import citadel.engine.session.Tunnel;
import java.util.Base64;
import java.util.HexFormat;

/**
 * Lets a client resume on any node. A session never moves: its token starts with the first 48 bits of its node's
 * fingerprint, and the connection is tunnelled there, from a {@link TunnelEntry} to a {@link TunnelExit}.
 */
public final class ResumeTunnels implements ResumeForwarder {
    static final String SERVICE = "resume";

    /** To the exit, first and once: the body of the resume frame. */
    static final int REQUEST = 0;
    /** To the exit, a client's message. To the entry, a reliable frame. */
    static final int FRAMES = 1;

    static final int UNRELIABLE_FRAME = 2;
    /** To the entry: the reason for {@link ClientLink#close}. */
    static final int CLOSE = 3;
    /** To the entry: the reason for {@link ClientLink#dismiss}. */
    static final int DISMISS = 4;

    /** The reason with which an entry closes the stream to end the session. Any other end keeps it. */
    static final String ENDS_SESSION = "the session ends";

    private final Links links;

    public ResumeTunnels(Links links) {
        this.links = links;
    }

    /** Accepts the tunnels that other nodes open. Call it before the links start. */
    public static void serve(Links links, RoomManager rooms) {
        links.serve(SERVICE, stream -> new TunnelExit(stream, rooms));
    }

    @Override
    public String tokenPrefix() {
        return Base64.getUrlEncoder().encodeToString(HexFormat.of().parseHex(KnownPeers.tagOf(links.fingerprint())));
    }

    @Override
    public Tunnel tunnel(String prefix, byte[] request, ClientLink client, Runnable refuse) {
        TunnelEntry entry = new TunnelEntry(client, refuse);
        links.find(HexFormat.of().formatHex(Base64.getUrlDecoder().decode(prefix)))
                .thenAccept(found -> found.ifPresentOrElse(
                        home -> links.open(home, SERVICE, stream -> entry.begin(stream, request)), refuse));
        return entry;
    }
}
