package citadel.server.cluster.forward;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.testing.TestClient;
import citadel.server.testing.TestCluster;
import citadel.server.testing.Wire;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ForwardingTest {
    @RegisterExtension
    static final TestCluster CLUSTER = new TestCluster().shared();

    @BeforeAll
    static void start() {
        CLUSTER.start(3);
    }

    @Test
    void clientsOfThreeNodesPlayInOneRoom() {
        TestClient first = CLUSTER.node(0).guest();
        TestClient second = CLUSTER.node(1).guest();
        TestClient third = CLUSTER.node(2).guest();
        long room = first.enter("arena");
        assertThat(second.enter("arena")).isEqualTo(room);
        third.send(Wire.join(room), Wire.frame(1, "here")).expect(23);

        assertThat(first.expect(2).textFrom(8)).isEqualTo("here");
        assertThat(second.expect(2).textFrom(8)).isEqualTo("here");
    }
}
