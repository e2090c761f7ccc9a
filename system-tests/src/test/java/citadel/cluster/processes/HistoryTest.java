package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.processes.History.Admission;
import org.junit.jupiter.api.Test;

/** That the checker catches what it is there to catch, on histories small enough to judge by eye. */
class HistoryTest {
    private final History history = new History();

    @Test
    void aNameMayPassOnOnceItsPlayersAreLeaving() {
        history.leaving(admit(1, "a", 1, 0, 10), 20);
        admit(2, "b", 1, 15, 25);

        assertThat(history.violations()).isEmpty();
    }

    @Test
    void aSecondRoomBesideAnOccupiedOneIsCaughtUnlessThatOnesNodeWasInTrouble() {
        history.leaving(admit(1, "a", 1, 0, 10), 100);
        admit(2, "b", 1, 30, 40);
        history.troubled("b", 20, 50);
        assertThat(history.violations()).singleElement().asString().endsWith("while room 1 had the name");

        history.troubled("a", 20, 50);
        assertThat(history.violations()).isEmpty();
    }

    @Test
    void noTroubleExcusesARoomThatAdmitsAgainAfterAnotherHas() {
        history.troubled("a", 0, 100);
        admit(1, "a", 1, 0, 10);
        admit(2, "b", 1, 30, 40);
        admit(1, "a", 2, 50, 60);

        assertThat(history.violations()).hasSize(1);
    }

    @Test
    void aRequestThatWaitedOutAPauseCountsFromTheWaking() {
        history.troubled("a", 15, 100);
        admit(1, "a", 1, 0, 10);
        admit(1, "a", 2, 25, 60);
        admit(2, "b", 1, 30, 40);
        assertThat(history.violations()).isEmpty();

        history.paused("a", 20, 50);
        assertThat(history.violations()).hasSize(1);
    }

    @Test
    void repeatedIdsAreCaught() {
        history.loggedIn(7);
        history.loggedIn(7);
        admit(1, "a", 1, 0, 10);
        admit(1, "a", 1, 20, 30);
        admit(2, "a", 1, 40, 50);
        admit(2, "b", 2, 60, 70);

        assertThat(history.violations())
                .containsExactlyInAnyOrder(
                        "two participants had the id 7", "two rooms had the id 1", "two rooms had the id 2");
    }

    private Admission admit(long room, String node, int entrant, long asked, long answered) {
        Admission admission = new Admission("arena", room, node, entrant, asked, answered);
        history.admitted(admission);
        return admission;
    }
}
