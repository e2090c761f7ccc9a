package citadel.server.outbound;

import citadel.api.HttpException;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/** Collects the body of a response, and fails its request as soon as the body is too large. */
final class LimitedBody implements HttpResponse.BodySubscriber<byte[]> {
    private final int maxBytes;
    private final CompletableFuture<?> request;
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();

    /** Copies are kept, because a small buffer of the client's may be a view of a large one. */
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** @param request failing it must close the connection */
    LimitedBody(int maxBytes, CompletableFuture<?> request) {
        this.maxBytes = maxBytes;
        this.request = request;
    }

    @Override
    public CompletionStage<byte[]> getBody() {
        return body;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            if (bytes.size() + buffer.remaining() > maxBytes) {
                request.completeExceptionally(new HttpException(
                        HttpException.Kind.TOO_LARGE, "a response may have a body of " + maxBytes + " bytes"));
                return;
            }
            byte[] part = new byte[buffer.remaining()];
            buffer.get(part);
            bytes.writeBytes(part);
        }
    }

    @Override
    public void onError(Throwable failure) {
        body.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        body.complete(bytes.toByteArray());
    }
}
