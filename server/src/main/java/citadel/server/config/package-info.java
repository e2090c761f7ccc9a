/** The settings of the server and of each map, as described in docs/reference/settings.md. */
@NullMarked
package citadel.server.config;

import org.jspecify.annotations.NullMarked;
