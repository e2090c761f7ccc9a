/** The embeddable server. Start with {@link citadel.server.Citadel}. */
@NullMarked
package citadel.server;

import org.jspecify.annotations.NullMarked;
