package citadel.cluster.registry;

/** Why the cluster cannot serve a request now. The message is fit for a client, and the log has the details. */
public final class ClusterUnavailableException extends RuntimeException {
    static final String NO_REDIS = "this node has lost touch with the cluster's Redis; try again later";
    static final String CLAIMING = "the cluster is settling who has which room; try again in a few seconds";

    private static final long serialVersionUID = 1;

    ClusterUnavailableException(String reason) {
        super(reason, null, false, false);
    }

    /** The message for a client when a future of the registry, or one that depends on it, has failed. */
    public static String reason(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClusterUnavailableException) {
                return String.valueOf(cause.getMessage());
            }
        }
        return NO_REDIS;
    }
}
