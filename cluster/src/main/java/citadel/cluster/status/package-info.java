/** What operators see of a cluster: its nodes over HTTP, their meters, and the way to other nodes' rooms. */
@NullMarked
package citadel.cluster.status;

import org.jspecify.annotations.NullMarked;
