/** The database behind {@code citadel.db}: SQLite or PostgreSQL, and its export and import. */
@NullMarked
package citadel.server.storage;

import org.jspecify.annotations.NullMarked;
