package citadel.cluster.registry;

import java.time.Duration;

/**
 * The part of a node's entry in Redis that each renewal of its lease writes.
 *
 * @param renewedMicros by Redis's clock
 */
record NodeHeartbeat(String id, long renewedMicros, long descriptionVersion, ClusterNode.State state, NodeLoad load) {
    /** The words that the node appends to the six that {@code registry.lua} writes. */
    static String status(long descriptionVersion, boolean draining, NodeLoad load) {
        return descriptionVersion + " " + draining + " " + load.rooms() + " " + load.players() + " "
                + load.connections() + " " + load.full();
    }

    static NodeHeartbeat parse(String id, String text, long nowMicros, Duration lease) {
        String[] words = text.split(" ", -1);
        long renewed = Long.parseLong(words[3]);
        ClusterNode.State state = Boolean.parseBoolean(words[7]) ? ClusterNode.State.DRAINING : ClusterNode.State.READY;
        if (nowMicros - renewed > lease.toMillis() * 1000 / 2) {
            state = ClusterNode.State.SILENT;
        } else if (state == ClusterNode.State.READY && !words[5].equals(Lease.Stage.SETTLED.word())) {
            state = ClusterNode.State.CLAIMING;
        }
        NodeLoad load = new NodeLoad(
                Integer.parseInt(words[8]),
                Integer.parseInt(words[9]),
                Integer.parseInt(words[10]),
                Boolean.parseBoolean(words[11]));
        return new NodeHeartbeat(id, renewed, Long.parseLong(words[6]), state, load);
    }
}
