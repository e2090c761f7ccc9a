package citadel.console.admin;

import static citadel.console.admin.AdminGame.lua;
import static citadel.console.admin.AdminGame.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.ApiClient;
import citadel.system.TestCluster;
import citadel.testing.TestClient;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every call here is made on a node that does not have the room. */
@Integration
class AdminAcrossNodesTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster().lease(3000).each(AdminGame::setUp);

    private int owner;
    private ApiClient far;
    private String room;

    @BeforeEach
    void createARoom() throws Exception {
        cluster.start(2);
        String body =
                "{\"name\": \"a\", \"listed\": false, \"metadata\": {\"tier\": 3}, \"reserved\": [\"ann\"], \"data\": 7}";
        room = "/v1/rooms/"
                + AdminGame.api(cluster.node(0)).post(201, "/v1/rooms", body).get("id");
        owner = cluster.node(0).rooms().listRooms().isEmpty() ? 1 : 0;
        far = AdminGame.api(cluster.node(1 - owner));
    }

    @Test
    void aRoomIsFoundCalledEmptiedAndClosed() throws Exception {
        far.error(409, "POST", "/v1/rooms", "{\"name\": \"a\"}");
        assertThat(far.get("/v1/rooms?exact_name=a").toString())
                .contains("\"open\":true,\"reserved\":1,\"metadata\":{\"tier\":3}");
        assertThat(far.get("/v1/rooms?exact_name=A").get("total").asInt()).isZero();
        assertThat(far.post(room + "/admin", lua("return room.data"))
                        .get("result")
                        .asInt())
                .isEqualTo(7);
        assertThat(far.error(422, "POST", room + "/admin", lua("return nil, 'no'")))
                .isEqualTo("no");
        String large = '"' + "x".repeat(1_000_000) + '"';
        assertThat(far.post(room + "/admin", large).get("result").asText()).hasSize(1_000_000);
        TestClient ann = user(cluster.node(1 - owner), "ann");
        ann.enter("a");
        cluster.node(owner).guest().enter("a");
        cluster.node(1 - owner).guest().enter("a");

        far.post(room + "/kick", "{\"user_id\": \"ann\", \"reason\": \"cheat\", \"disconnect\": true}");
        assertThat(ann.awaitClose()).contains("cheat");
        far.post(
                room + "/kick",
                "{\"participant\": " + far.get(room).at("/snapshot/players/0/id") + ", \"reason\": \"idle\"}");
        assertThat(far.send("POST", room + "/close", "{\"reason\": \"over\"}").statusCode())
                .isEqualTo(204);

        assertThat(cluster.node(owner).printed())
                .containsExactly("disconnected ann: cheat", "kicked nil: idle", "ended: over");
        far.error(404, "POST", room + "/close", "");
    }

    @Test
    void aLobbyIsThatOfTheNodeThatIsAskedOrNamed() throws Exception {
        String ownersId = AdminGame.api(cluster.node(owner))
                .get("/v1/cluster")
                .get("node")
                .asText();

        far.post("/v1/lobby/admin", lua("print('near')"));
        far.post(
                "/v1/lobby/admin?node="
                        + far.get("/v1/cluster").get("node").asText().replace("#", "%23"),
                lua("print('near')"));
        far.post("/v1/lobby/admin?node=" + ownersId.replace("#", "%23"), lua("print('named')"));

        assertThat(cluster.node(1 - owner).printed()).containsExactly("near", "near");
        assertThat(cluster.node(owner).printed()).containsExactly("named");
        far.error(404, "POST", "/v1/lobby/admin?node=other", "");
        assertThat(far.error(503, "GET", "/v1/storage", "")).contains("storage.url");
    }

    @Test
    void aUserIsDisconnectedOnEveryNode() throws Exception {
        List<TestClient> sessions = List.of(user(cluster.node(owner), "ann"), user(cluster.node(1 - owner), "ann"));
        sessions.get(1).enter("a");

        assertThat(far.post("/v1/players/disconnect", "{\"user_id\": \"ann\", \"reason\": \"ban\"}")
                        .get("removed")
                        .asInt())
                .isEqualTo(2);

        assertThat(sessions)
                .allSatisfy(session -> assertThat(session.awaitClose()).contains("ban"));
        await().until(() -> cluster.node(owner).printed().contains("disconnected ann: ban"));
    }

    @Test
    void aNodeThatCannotBeReachedGivesA504() throws Exception {
        cluster.node(owner).links().close();

        far.error(504, "POST", room + "/close", "");
        far.error(504, "POST", "/v1/players/disconnect", "{\"user_id\": \"ann\"}");
    }
}
