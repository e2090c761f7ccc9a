/** Runs several servers as one cluster. A host needs only {@link citadel.cluster.RedisCluster}. */
@NullMarked
package citadel.cluster;

import org.jspecify.annotations.NullMarked;
