/** Puts a node of a cluster together from the packages below this one. A single node loads none of it. */
@NullMarked
package citadel.cluster;

import org.jspecify.annotations.NullMarked;
