package citadel.server.net;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.server.auth.Authenticator;
import citadel.server.auth.Login;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.AttributeKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * Checks a login off the event loop if its key is slow or must first come from the issuer: otherwise a stream of forged
 * tokens would hold up every player's frames. It comes before the connection in the pipeline, and holds
 * back the messages that arrive meanwhile.
 */
final class LoginHandler extends ChannelInboundHandlerAdapter {
    private static final AttributeKey<Login> OUTCOME = AttributeKey.valueOf(LoginHandler.class, "outcome");

    private final Authenticator authenticator;
    private final List<Object> held = new ArrayList<>();

    LoginHandler(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    /** The outcome for a connection's first message, decided now unless this handler already has. */
    static Login outcome(Channel channel, Authenticator authenticator, ByteBuffer firstMessage) {
        Login known = channel.attr(OUTCOME).get();
        return known != null ? known : authenticator.logIn(token(firstMessage));
    }

    private static byte[] token(ByteBuffer message) {
        boolean isLogin = message.getShort(Frames.LENGTH_BYTES) == MessageKind.LOGIN;
        byte[] token = new byte[isLogin ? message.getInt(0) - Frames.KIND_BYTES : 0];
        message.get(Frames.HEADER_BYTES, token);
        return token;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (!held.isEmpty()) {
            held.add(message);
        } else if (message instanceof byte[] first) {
            held.add(first);
            byte[] token = token(ByteBuffer.wrap(first));
            Executor executor = authenticator.executorFor(token);
            if (executor == null) {
                passOn(context);
            } else {
                context.channel().config().setAutoRead(false);
                executor.execute(() -> check(context, token));
            }
        } else {
            context.fireChannelRead(message);
        }
    }

    private void check(ChannelHandlerContext context, byte[] token) {
        if (!context.channel().isActive()) {
            return;
        }
        context.channel().attr(OUTCOME).set(authenticator.logIn(token));
        try {
            context.executor().execute(() -> passOn(context));
        } catch (RejectedExecutionException stopped) {
            // The server has stopped, and closed the connection.
        }
    }

    private void passOn(ChannelHandlerContext context) {
        if (context.channel().isActive()) {
            context.channel().config().setAutoRead(true);
            held.forEach(context::fireChannelRead);
            context.pipeline().remove(this);
        }
    }
}
