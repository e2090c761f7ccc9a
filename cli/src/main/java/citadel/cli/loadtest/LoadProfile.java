package citadel.cli.loadtest;

import java.time.Duration;

/**
 * What a load test asks of the server.
 *
 * @param clients in each room
 * @param npcs in each room, if the server runs the load test's own game
 * @param guests idle clients with avatars in no room, who connect first
 * @param movesPerSecond for each client
 * @param warmUp from when every room is full until the measuring begins
 * @param roomLife the mean time after which a room's clients disconnect and new ones open another; zero for never
 */
public record LoadProfile(
        String map,
        int rooms,
        int clients,
        int npcs,
        int guests,
        int movesPerSecond,
        Duration warmUp,
        Duration duration,
        Duration roomLife) {

    long movePeriodNanos() {
        return Duration.ofSeconds(1).toNanos() / movesPerSecond;
    }
}
