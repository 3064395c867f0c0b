package io.github.gluesmith.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What distinguishes a retry from new work.
 *
 * @param job the job's full name
 * @param attemptKey equal for all attempts of one run: a digest of the run id and the given parameters
 * @param definition a digest of the job file and the parameter values
 * @param work a digest of {@code definition} and the input files, as commit plans store it
 * @param bundle a digest of the code
 * @param inputs by source name, the version of each file or table that the source reads in full
 */
public record RunIdentity(
        String job,
        String attemptKey,
        String definition,
        String work,
        String bundle,
        Determinism determinism,
        Map<String, Map<String, String>> inputs) {

    /** Whether equal input gives equal rows. */
    public enum Determinism {
        DETERMINISTIC,
        /** The job runs user code, or reads its own output. */
        UNKNOWN,
        /** The job uses the clock, randomness or the run id. */
        NONDETERMINISTIC
    }

    /** The SHA-256 of {@code values}, in hexadecimal. */
    public static String computeDigest(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            values.forEach(value -> digest.update((value + "\0").getBytes(UTF_8)));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    /** An input that was added, removed or modified since {@code earlierInputs}, in a source that both runs read. */
    Optional<String> findChangedInput(Map<String, Map<String, String>> earlierInputs) {
        return new TreeMap<>(inputs)
                .entrySet().stream()
                        .flatMap(source -> {
                            Map<String, String> current = source.getValue();
                            Map<String, String> earlier = earlierInputs.getOrDefault(source.getKey(), current);
                            return Stream.concat(current.keySet().stream(), earlier.keySet().stream())
                                    .filter(name -> !Objects.equals(current.get(name), earlier.get(name)))
                                    .sorted();
                        })
                        .findFirst();
    }
}
