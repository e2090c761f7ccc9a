/** Carries a session's frames and hand-overs to a room on another node, over a stream of the link. */
@NullMarked
package citadel.cluster.forward;

import org.jspecify.annotations.NullMarked;
