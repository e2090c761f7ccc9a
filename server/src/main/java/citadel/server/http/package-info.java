/** The HTTP endpoints. */
@NullMarked
package citadel.server.http;

import org.jspecify.annotations.NullMarked;
