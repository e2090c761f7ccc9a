/** Steps and routes on a layered grid. Start from {@link citadel.spatial.layered.LayeredNavigator}. */
@NullMarked
package citadel.spatial.layered;

import org.jspecify.annotations.NullMarked;
