package citadel.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.server.config.Version;
import citadel.system.ApiClient;
import citadel.system.TestServer;
import citadel.testing.Page;
import citadel.testing.SyncClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SingleNodeStatusTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aServerThatRunsAloneListsItselfAsTheManualShows() throws Exception {
        ApiClient api = new ApiClient(server.start());
        String example = Page.read("http-api.md").examples("json").get(0);
        assertThat(api.get("/v1/cluster"))
                .isEqualTo(ApiClient.JSON.readTree(example.replace("0.1.0", Version.current())));

        new SyncClient(server.guest()).enter("a");
        new SyncClient(server.guest()).enter("a");
        await().until(() -> api.get("/v1/cluster").at("/nodes/0/players").asInt() == 2);
        assertThat(api.get("/v1/cluster").at("/nodes/0/rooms").asInt()).isEqualTo(1);
        assertThat(api.get("/v1/rooms?node=dev-1").get("rooms")).hasSize(1);
        assertThat(api.get("/v1/rooms?node=other").get("rooms")).isEmpty();
    }
}
