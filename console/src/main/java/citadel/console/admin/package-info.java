/** The routes that change a running game or show its stored data. They always need the token. */
@NullMarked
package citadel.console.admin;

import org.jspecify.annotations.NullMarked;
