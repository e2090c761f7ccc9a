/** The server's side of the console's tools: why there is no path, trial bakes, and previews of dropped files. */
@NullMarked
package citadel.console.tools;

import org.jspecify.annotations.NullMarked;
