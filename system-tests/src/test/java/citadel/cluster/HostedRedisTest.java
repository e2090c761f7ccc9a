package citadel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.TestCluster;
import citadel.system.TestServer;
import citadel.testing.TestRedis;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The limits that hosted services put on a client, as far as a local Redis can show them. */
@Integration
class HostedRedisTest {
    private static final Pattern KEY = Pattern.compile("\"citadel:[^\"]*\"");

    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @RegisterExtension
    final TestServer node = new TestServer();

    @Test
    void underTheManualsAclScriptsTouchOnlyTheKeysThatTheyDeclare() throws IOException {
        TestRedis redis = cluster.redis();
        String manual = Files.readString(Path.of("../docs/operate/cluster.md"));
        String acl = manual.lines()
                .filter(line -> line.startsWith("ACL "))
                .findFirst()
                .orElseThrow();
        redis.command("ACL", "DELUSER", "node");
        assertThat(redis.command(acl.replace("PASSWORD", "word").split(" "))).isEqualTo("OK");
        Set<String> commands = new HashSet<>();
        try (Socket monitor = new Socket(InetAddress.getLoopbackAddress(), redis.port())) {
            monitor.getOutputStream().write("MONITOR\r\n".getBytes(UTF_8));
            var lines = new BufferedReader(new InputStreamReader(monitor.getInputStream(), UTF_8));
            assertThat(lines.readLine()).isEqualTo("+OK");

            cluster.each(each -> each.script("citadel.store.add('states', 1)")).start(1);
            cluster.node(0).guest().enter("room");
            await().until(() -> redis.command("HLEN", "citadel:listing:values").equals("1"));
            cluster.node(0).stop();
            redis.command("ECHO", "the end");

            List<String> declared = new ArrayList<>();
            for (String line = lines.readLine(); !line.endsWith("\"the end\""); line = lines.readLine()) {
                List<String> keys =
                        KEY.matcher(line).results().map(MatchResult::group).toList();
                if (line.contains(" lua] ")) {
                    commands.add(line.split("\"", 3)[1]);
                    assertThat(declared).as(line).containsAll(keys);
                } else {
                    declared = keys;
                }
            }
        }
        assertThat(commands).contains("HSET", "ZADD").doesNotContain("INFO");
    }

    @Test
    void clusterModeIsNamedWithItsRemedy(@TempDir Path folder) throws IOException {
        try (TestRedis sharded = TestRedis.start(
                "--cluster-enabled", "yes",
                "--cluster-port", "" + TestRedis.freePort(),
                "--cluster-config-file", folder + "/nodes.conf")) {
            assertRefusedAsSharded(sharded.url());
            assertRefusedAsSharded(sharded.url() + "/1");

            sharded.command("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
            await().until(() -> sharded.command("CLUSTER", "INFO").contains("cluster_state:ok"));
            assertRefusedAsSharded(sharded.url());
        }
    }

    @Test
    void aUserWithTooFewRightsIsToldWhichItNeeds() {
        cluster.redis().command("ACL", "SETUSER", "node", "-@scripting");
        node.set("cluster.redis_url", "'" + cluster.redis().url() + "'");

        assertThatThrownBy(node::start).hasMessageContainingAll("its ACL refuses", "~citadel:* +@all -@dangerous");
    }

    private void assertRefusedAsSharded(String url) {
        node.set("cluster.redis_url", "'" + url + "'");
        assertThatThrownBy(node::start)
                .hasMessageContainingAll("cannot use Redis at", "it runs in cluster mode", "with cluster mode off");
    }
}
