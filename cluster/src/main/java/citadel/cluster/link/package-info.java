/** Ordered streams from node to node, over mutual TLS. It knows nothing of Redis. See docs/internals/cluster-link.md. */
@NullMarked
package citadel.cluster.link;

import org.jspecify.annotations.NullMarked;
