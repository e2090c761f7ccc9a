package citadel.cluster.registry;

import citadel.cluster.redis.RedisFailure;
import citadel.server.config.ClusterSettings;
import java.util.ArrayList;
import java.util.List;

/** Starts a test's nodes, and closes them after it. */
final class Members implements AutoCloseable {
    private final List<Member> started = new ArrayList<>();

    Member join(ClusterSettings settings) throws RedisFailure {
        return join(settings, Member.contact("127.0.0.1", 1));
    }

    Member join(ClusterSettings settings, NodeIdentity contact) throws RedisFailure {
        Member member = new Member(settings, contact);
        started.add(member);
        return member;
    }

    @Override
    public void close() {
        started.forEach(Member::close);
    }
}
