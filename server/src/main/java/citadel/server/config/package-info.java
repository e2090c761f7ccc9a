/** The server's settings, as described in docs/reference/settings.md. */
@NullMarked
package citadel.server.config;

import org.jspecify.annotations.NullMarked;
