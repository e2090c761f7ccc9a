/** The list of the rooms of all nodes. */
@NullMarked
package citadel.cluster.listing;

import org.jspecify.annotations.NullMarked;
