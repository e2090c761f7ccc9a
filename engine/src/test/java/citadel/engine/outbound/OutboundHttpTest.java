package citadel.engine.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Http;
import citadel.api.HttpException;
import citadel.api.HttpException.Kind;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.OutboundSettings;
import citadel.engine.settings.UrlPrefix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The queue and the limits, over a transport whose answers and clock the test gives by hand. */
class OutboundHttpTest {
    private static final String URL = "https://api.example.com/";
    private static final WebResponse OK = WebResponse.of(200, "");

    private record Task(long dueNanos, Runnable action) {}

    private final Metrics metrics = new Metrics();
    private final Queue<Task> tasks = new PriorityQueue<>(Comparator.comparingLong(Task::dueNanos));
    private final List<String> paths = new ArrayList<>();
    private final List<CompletableFuture<WebResponse>> sent = new ArrayList<>();
    private boolean answersAtOnce;
    private long nanos;

    private OutboundHttp limitedTo(int inFlight, int perSecond) {
        HttpTransport transport = new HttpTransport() {
            @Override
            public CompletableFuture<WebResponse> send(WebRequest request) {
                paths.add(request.url().getPath().substring(1));
                sent.add(answersAtOnce ? CompletableFuture.completedFuture(OK) : new CompletableFuture<>());
                return sent.get(sent.size() - 1);
            }

            @Override
            public Runnable schedule(Duration delay, Runnable action) {
                Task task = new Task(nanos + delay.toNanos(), action);
                tasks.add(task);
                return () -> tasks.remove(task);
            }
        };
        var settings = new OutboundSettings(List.of(UrlPrefix.parse(URL)), inFlight, perSecond, Map.of());
        return new OutboundHttp(
                settings, transport, new Secrets(Set.of(), Map.of("key", "hunter2")), () -> nanos, metrics);
    }

    private void advance(long millis) {
        long end = nanos + millis * 1_000_000;
        while (!tasks.isEmpty() && tasks.element().dueNanos <= end) {
            nanos = tasks.element().dueNanos;
            tasks.remove().action.run();
        }
        nanos = end;
    }

    private static List<CompletableFuture<WebResponse>> send(Http client, String path, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> client.request(WebRequest.get(URL + path)))
                .toList();
    }

    private static HttpException failureOf(CompletableFuture<WebResponse> request) {
        return (HttpException) request.handle((response, failure) -> failure).getNow(null);
    }

    @Test
    void aRefusalNamesTheSettingAndSendsNothing() {
        var refused = failureOf(limitedTo(8, 8).newClient(true).request(WebRequest.get("https://example.org/a?key=1")));

        assertThat(refused).hasMessage("GET https://example.org: runtime.http_allow does not allow this URL");
        assertThat(sent).isEmpty();
        assertThat(metrics.scrape()).contains("citadel_outbound_requests_total{outcome=\"not_allowed\"} 1.0");
    }

    @Test
    void oneRoomHasAnEighthAndAllRoomsLeaveAQuarterForTheLobby() {
        OutboundHttp http = limitedTo(128, 100_000);

        send(http.newClient(true), "greedy", 500);
        assertThat(sent).hasSize(16);
        IntStream.range(0, 20).forEach(room -> send(http.newClient(true), "room", 16));
        assertThat(sent).hasSize(96);
        send(http.newClient(false), "login", 100);

        assertThat(paths).hasSize(128).filteredOn("login"::equals).hasSize(32);
        assertThat(metrics.scrape()).contains("citadel_outbound_in_flight 128.0", "citadel_outbound_waiting 792.0");
    }

    @Test
    void roomsTakeTurnsAndEachKeepsItsOrder() {
        OutboundHttp http = limitedTo(1, 1000);
        for (String room : List.of("a", "b")) {
            Http client = http.newClient(true);
            IntStream.rangeClosed(1, 3).forEach(i -> send(client, room + i, 1));
        }

        for (int i = 0; i < 6; i++) {
            sent.get(i).complete(OK);
        }

        assertThat(paths).containsExactly("a1", "a2", "b1", "a3", "b2", "b3");
        assertThat(tasks).isEmpty();
    }

    @Test
    void aBurstOfLoginsWaitsAndGetsThroughAsTheManualSays() {
        var logins = send(limitedTo(128, 1000).newClient(false), "login", 2000);

        for (int step = 0; step < 49; step++) {
            advance(100);
            List.copyOf(sent).forEach(request -> request.complete(OK));
        }

        assertThat(logins).allSatisfy(login -> assertThat(login).isCompletedWithValue(OK));
    }

    @Test
    void theRateHoldsRequestsBack() {
        answersAtOnce = true;
        var requests = send(limitedTo(128, 80).newClient(true), "a", 100);
        assertThat(sent).hasSize(10);

        advance(2050);
        assertThat(sent).hasSize(30);

        advance(3000);
        assertThat(failureOf(requests.get(99)))
                .hasMessageEndingWith(
                        "not sent, because it waited 5000 ms for its turn; see limits.outbound_requests_per_second");
    }

    @Test
    void aLoginPassesRoomsThatHaveUsedUpTheirRate() {
        answersAtOnce = true;
        OutboundHttp http = limitedTo(128, 80);
        IntStream.range(0, 100).forEach(room -> send(http.newClient(true), "room", 1));
        assertThat(sent).hasSize(60);

        assertThat(send(http.newClient(false), "login", 1).get(0)).isCompletedWithValue(OK);
        advance(1000);
        assertThat(sent).hasSize(101);
    }

    @Test
    void theQueueIsBoundedInNumberAndInBytesForEachRoom() {
        OutboundHttp http = limitedTo(8, 100_000);
        var many = send(http.newClient(true), "a", 1 + 2000 + 1);
        Http heavy = http.newClient(true);
        WebRequest large = WebRequest.of("PUT", URL).withBody(new byte[1_000_000]);
        var few = IntStream.range(0, 1 + 8 + 1)
                .mapToObj(i -> heavy.request(large))
                .toList();

        assertThat(many.get(2000)).isNotDone();
        assertThat(failureOf(many.get(2001))).hasMessageEndingWith("are waiting; see limits.outbound_requests");
        assertThat(few.get(8)).isNotDone();
        assertThat(failureOf(few.get(9)).kind()).isEqualTo(Kind.BUSY);
        assertThat(send(http.newClient(true), "other", 2)).noneMatch(CompletableFuture::isDone);
        assertThat(metrics.scrape()).contains("citadel_refusals_total{reason=\"outbound_requests\"} 2.0");
    }

    @Test
    void aLongQueueOfInstantAnswersDoesNotOverflowTheStack() {
        var requests = send(limitedTo(1, 1_000_000).newClient(false), "a", 8000);

        answersAtOnce = true;
        sent.get(0).complete(OK);

        assertThat(requests).allMatch(request -> OK.equals(request.getNow(null)));
    }

    @Test
    void timeRunsOutInFlightAndInTheQueue() {
        Http room = limitedTo(8, 1000).newClient(true);
        var inFlight = room.request(WebRequest.get(URL + "first").withTimeout(Duration.ofSeconds(2)));
        var waiting = room.request(WebRequest.get(URL + "second").withTimeout(Duration.ofSeconds(1)));
        send(room, "third", 1);

        advance(2000);

        assertThat(failureOf(waiting).kind()).isEqualTo(Kind.BUSY);
        assertThat(failureOf(inFlight)).hasMessage("GET https://api.example.com: timed out after 2000 ms");
        assertThat(sent.get(0)).isCancelled();
        assertThat(paths).containsExactly("first", "third");
    }

    @Test
    void aReasonHoldsNoSecret() {
        var request = send(limitedTo(8, 8).newClient(true), "a", 1).get(0);

        sent.get(0).completeExceptionally(new IllegalStateException("bad key hunter2"));

        assertThat(failureOf(request)).hasMessageEndingWith("bad key (hidden)").hasNoCause();
    }
}
