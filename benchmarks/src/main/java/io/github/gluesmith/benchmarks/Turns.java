package io.github.gluesmith.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The median seconds of two pieces of work that took turns. */
public record Turns(double ours, double other) {

    /** Does some work and gives its seconds. */
    public interface Timed {
        double seconds() throws IOException;
    }

    /**
     * Times both for at least so many rounds and seconds. They also take turns in going first, since the JIT compiler is
     * still busy with what ran before.
     */
    public static Turns of(Timed ours, Timed other, int fewestRounds, double fewestSeconds) throws IOException {
        List<Double> ourTimes = new ArrayList<>();
        List<Double> otherTimes = new ArrayList<>();
        double spent = 0;
        for (int round = 0; round < fewestRounds || spent < fewestSeconds; round++) {
            if (round % 2 == 0) {
                ourTimes.add(ours.seconds());
                otherTimes.add(other.seconds());
            } else {
                otherTimes.add(other.seconds());
                ourTimes.add(ours.seconds());
            }
            spent += ourTimes.get(round) + otherTimes.get(round);
        }
        return new Turns(median(ourTimes), median(otherTimes));
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    public double ratio() {
        return ours / other;
    }
}
