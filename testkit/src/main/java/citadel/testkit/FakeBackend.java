package citadel.testkit;

import citadel.api.HttpException;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import java.time.Duration;

/** Answers a game's HTTP requests in a test. It gets those that the settings allow, and nothing reaches a network. */
@FunctionalInterface
public interface FakeBackend {
    /**
     * Gives the response. Throw an {@link HttpException} to stand for a backend that is down. Anything else that is
     * thrown fails the test. The game is in the middle of a hook, so this may not call the engine or its players.
     */
    WebResponse answer(WebRequest request);

    /** How much of the game's time passes before it gets the answer that was just given. */
    default Duration delay() {
        return Duration.ZERO;
    }

    /** The same answers, but later. A request whose timeout is shorter times out. */
    default FakeBackend delayedBy(Duration time) {
        FakeBackend prompt = this;
        return new FakeBackend() {
            @Override
            public WebResponse answer(WebRequest request) {
                return prompt.answer(request);
            }

            @Override
            public Duration delay() {
                return time;
            }
        };
    }
}
