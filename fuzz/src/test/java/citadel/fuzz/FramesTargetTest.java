package citadel.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class FramesTargetTest {
    /** A frame's length, its kind and, for a resume, the status. */
    private static final String SHOT_RESULT = "\0\0\0\33\0\14";

    private static final String RESUMED = "\0\0\0\53\360\1\0";

    @ParameterizedTest
    @ValueSource(ints = {Conversations.SAMPLE_GAME, Conversations.RELAY})
    void theSeedsGetAsFarAsAShotAndAResume(int game) throws Exception {
        FramesTarget target = new FramesTarget();
        assertThat(target.play(Conversations.avatars(game, "courtyard", 480, 0, 400)))
                .contains(SHOT_RESULT);
        assertThat(target.play(Conversations.resume(game))).contains(RESUMED);
    }

    @Test
    void theSeedsReachASimulatedPlayer() throws Exception {
        String bodyState = "\360\13";
        String geometry = "\360\14";
        assertThat(new FramesTarget().play(Conversations.steering(Conversations.SAMPLE_GAME)))
                .contains(bodyState, geometry, SHOT_RESULT);
    }

    @Test
    void theSeedsReachTheSampleGamesQueries() throws Exception {
        assertThat(new FramesTarget().play(Conversations.calls(Conversations.SAMPLE_GAME)))
                .contains("\"points\"", "\"hit\"");
    }

    @Test
    void anExceptionThatIsOnlyLoggedIsAFinding() throws Exception {
        FramesTarget target = new FramesTarget();
        LoggerFactory.getLogger("citadel.engine.room").error("internal error", new IllegalStateException());
        assertThatThrownBy(() -> target.play(new byte[0])).isInstanceOf(Finding.class);
    }
}
