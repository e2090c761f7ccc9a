/** Rate limits. They are in this module because it is the lowest one that needs them. */
@NullMarked
package citadel.spatial.rate;

import org.jspecify.annotations.NullMarked;
