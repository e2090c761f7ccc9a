/**
 * Sessions: clients that have logged in, their unread frames, and resuming after a lost connection.
 *
 * <p>A {@link citadel.engine.session.Session} is either idle or <i>held</i> by exactly one task. That task reads its
 * frames or runs one step of a join, and then passes the session on or releases it. The unread frames travel with the
 * session, so they keep their order across a join. docs/internals/rooms.md has the whole picture.
 */
@NullMarked
package citadel.engine.session;

import org.jspecify.annotations.NullMarked;
