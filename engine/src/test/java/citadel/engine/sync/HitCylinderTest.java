package citadel.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Vec3;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HitCylinderTest {
    @Test
    void theCylinderAgreesWithMarchingAlongTheRay() {
        Random random = new Random(5);
        HitCylinder body = new HitCylinder(new Vec3(1, 0, 0), new Vec3(0, 1, 0), 1, 2);
        int hits = 0;
        for (int i = 0; i < 1000; i++) {
            Vec3 origin = new Vec3(random.nextDouble(-2, 4), random.nextDouble(-2, 4), random.nextDouble(-3, 3));
            Vec3 direction = new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
            direction = direction.times(1 / direction.length());
            double first = HitCylinder.MISS;
            for (double t = 0; t < 8 && first == HitCylinder.MISS; t += 0.0005) {
                Vec3 p = origin.plus(direction.times(t));
                boolean inside = (p.x() - 1) * (p.x() - 1) + p.z() * p.z() <= 1 && p.y() >= -0.01 && p.y() <= 2;
                first = inside ? t : first;
            }
            hits += first == HitCylinder.MISS ? 0 : 1;

            assertThat(Math.min(99, body.entry(origin, direction))).isCloseTo(Math.min(99, first), within(0.001));
        }
        assertThat(hits).isGreaterThan(50);
    }
}
