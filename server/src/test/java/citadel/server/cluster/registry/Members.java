package citadel.server.cluster.registry;

import citadel.server.cluster.redis.RedisFailure;
import citadel.server.config.ClusterSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts a test's nodes, and closes them after it. */
final class Members implements AfterEachCallback {
    private final List<Member> started = new ArrayList<>();

    Member join(ClusterSettings settings) throws RedisFailure {
        return join(settings, 1);
    }

    Member join(ClusterSettings settings, int protocol) throws RedisFailure {
        Member member = new Member(settings, protocol);
        started.add(member);
        return member;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        started.forEach(Member::close);
    }
}
