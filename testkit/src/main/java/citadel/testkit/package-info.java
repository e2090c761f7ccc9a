/**
 * Tests a game without a server. {@link citadel.testkit.TestEngine} runs the real lobby and rooms on the test's own
 * thread, a {@link citadel.testkit.FakePlayer} stands for a client, and time passes only when the test says so.
 *
 * <pre>{@code
 * try (TestEngine engine = TestEngine.builder().maps(Path.of("maps")).rooms(Arena::new).start()) {
 *     FakePlayer player = engine.connect().join("courtyard");
 *     engine.advance(Duration.ofSeconds(10));
 *     assertEquals(List.of("time is up"), player.takeTexts(100));
 * }
 * }</pre>
 *
 * <p>It needs no particular test framework, and reports failures as {@link java.lang.AssertionError}.
 */
@NullMarked
package citadel.testkit;

import org.jspecify.annotations.NullMarked;
