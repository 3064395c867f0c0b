package io.github.gluesmith.io.sink;

import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Lets runs agree on one of their values, using nothing but empty files and listings.
 *
 * <p>Hadoop offers no "create unless it exists" that is atomic on all of Glue's S3 connectors, and a lock would outlive
 * a killed run. So this is consensus by rounds of adopt-commit: a run announces its value, takes the round's proposal or
 * makes one, and wins if nobody has announced another value. If somebody has, that run is sure to see the proposal and
 * carry it into the next round. Files are only ever added, so a listing that is not atomic does no harm.
 */
final class Ballot {

    private static final String DECIDED = "decided.";
    private static final int LONGEST_PAUSE_MILLIS = 2_000;

    private final Folder votes;

    Ballot(Folder votes) {
        this.votes = votes;
    }

    /** The value that all callers get, ever: this one or another caller's. Values are fit for file names. */
    String decide(String wish) {
        String value = wish;
        for (int round = 1; ; round++) {
            Optional<String> decided = findDecision();
            if (decided.isPresent()) {
                return decided.get();
            }
            String announced = "announced" + round + ".";
            String proposed = "proposed" + round + ".";
            vote(announced + value);
            Optional<String> proposal = values(proposed).findFirst();
            if (proposal.isEmpty()) {
                vote(proposed + value);
            }
            value = proposal.orElse(value);
            if (values(announced).allMatch(value::equals)) {
                vote(DECIDED + value);
                return value;
            }
            pause(round);
        }
    }

    /** The value, if a caller has recorded it. This writes nothing. */
    Optional<String> findDecision() {
        return values(DECIDED).findFirst();
    }

    private void vote(String name) {
        votes.write(name, new byte[0]);
    }

    private Stream<String> values(String prefix) {
        return votes.names().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .sorted();
    }

    /** Lets one of the runs get through a round alone. */
    private static void pause(int round) {
        long longest = Math.min(LONGEST_PAUSE_MILLIS, 10L * round * round);
        LockSupport.parkNanos(
                TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(longest)));
    }
}
