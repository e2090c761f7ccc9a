package citadel.cluster.registry;

import java.time.Duration;

/**
 * The part of a node's row that each renewal writes.
 *
 * @param renewedMicros by Redis's clock
 */
record Row(String id, long renewedMicros, long aboutVersion, Node.State state, Load load) {
    /** What the node itself adds to the six words that the script writes. */
    static String status(long aboutVersion, boolean draining, Load load) {
        return aboutVersion + " " + draining + " " + load.rooms() + " " + load.players() + " " + load.connections()
                + " " + load.full();
    }

    static Row parse(String id, String text, long nowMicros, Duration lease) {
        String[] words = text.split(" ", -1);
        long renewed = Long.parseLong(words[3]);
        Node.State state = Boolean.parseBoolean(words[7]) ? Node.State.DRAINING : Node.State.READY;
        if (nowMicros - renewed > lease.toMillis() * 1000 / 2) {
            state = Node.State.SILENT;
        } else if (state == Node.State.READY && !words[5].equals(Lease.Stage.SETTLED.word())) {
            state = Node.State.CLAIMING;
        }
        Load load = new Load(
                Integer.parseInt(words[8]),
                Integer.parseInt(words[9]),
                Integer.parseInt(words[10]),
                Boolean.parseBoolean(words[11]));
        return new Row(id, renewed, Long.parseLong(words[6]), state, load);
    }
}
