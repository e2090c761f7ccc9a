package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A server with no Redis has nothing of a cluster. {@link ThreeNodesIT} shows that these probes would see it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it reads /proc")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SingleNodeIT {
    @Test
    void itOpensTwoPortsCountsFromOneAndLoadsNothingOfRedis(@TempDir Path folder) throws Exception {
        try (NodeProcess node = new NodeProcess(folder, "a", "", Map.of())) {
            node.awaitListening();
            try (Guest first = new Guest(node, new History());
                    Guest second = new Guest(node, new History())) {
                assertThat(first.client.rpc("id", "")).isEqualTo("1");
                assertThat(second.client.rpc("id", "")).isEqualTo("2");
                assertThat(first.enter("a").room()).isEqualTo(1);
                assertThat(second.enter("a").room()).isEqualTo(1);
                first.say("hello");
                second.hears("hello");
                assertThat(first.client.rpc("citadel.rooms", "")).contains("\"players\":2");
                assertThat(node.get("/metrics")).startsWith("HTTP/1.1 200");

                assertThat(node.openPorts())
                        .containsExactlyInAnyOrder(node.webSocket().getPort(), node.httpPort());
            }
            node.signal("TERM");
            assertThat(node.awaitExit()).isZero();
            assertThat(node.loadedClasses())
                    .contains("citadel.engine.room.RoomManager")
                    .filteredOn(name -> name.matches(
                            "(io\\.lettuce|reactor|redis|org\\.(bouncycastle|sqlite|postgresql)|com\\.zaxxer)\\..*"))
                    .isEmpty();
            assertThat(node.log()).doesNotContainIgnoringCase("redis").doesNotContain("WARN", "ERROR");
        }
    }
}
