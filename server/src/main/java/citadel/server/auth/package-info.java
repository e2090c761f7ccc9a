/** Logins: checks tokens, and decides whether guests may enter. It does not use Netty. */
@NullMarked
package citadel.server.auth;

import org.jspecify.annotations.NullMarked;
