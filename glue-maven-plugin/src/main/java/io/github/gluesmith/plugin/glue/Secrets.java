package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** Keeps secrets out of job arguments and parameters' defaults, which are kept in clear. No message of this class holds a value. */
public final class Secrets {

    private record Shape(String kind, Pattern pattern) {
        Shape(String kind, String pattern) {
            this(kind, Pattern.compile(pattern));
        }
    }

    /** What is a secret under any name. */
    private static final List<Shape> SHAPES = List.of(
            new Shape("an AWS access key", "\\b(AKIA|ASIA)[A-Z2-7]{16}\\b"),
            new Shape("a private key", "-----BEGIN [A-Z ]{0,20}PRIVATE KEY"),
            new Shape("an address with a password", "://[^/:@\\s]*+:[^/@;?\\s]++@|jdbc:oracle:\\w++:\\w++/[^@\\s]++@"),
            new Shape("a signed URL", "(?i)[?&](X-Amz-Signature|Signature|sig)=[^&]{16}|hooks\\.slack\\.com/services/"),
            new Shape(
                    "an access token",
                    "(?<![\\w-])(eyJ[\\w-]++\\.eyJ|gh[pousr]_\\w{30}|github_pat_\\w{30}|glpat-[\\w-]{20}|xox[abpr]-\\d"
                            + "|[rs]k_live_\\w{16}|AIza[\\w-]{35}|Bearer [\\w.~+/-]{20})"));

    /** A setting inside a value, as in a JDBC URL, Spark's conf or JSON. */
    private static final Pattern INNER_SETTING =
            Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:=[\"']?|\"\\s*+:\\s*+\")([^\\s;&,\"']++)");

    // Only a name's end counts, so that password_secret_name and token_column hold no secret.
    private static final Pattern PASSWORD_NAME = Pattern.compile("(password|passwd|passphrase|pwd)$");
    private static final Pattern KEY_NAME = Pattern.compile(
            "(secret|token|credentials?|(api|access|account|secret|private|encryption|signing|hmac)key)$");

    /** An ARN, a URI, a switch, or a name with folders, such as prod/orders/db. */
    private static final Pattern REFERENCE =
            Pattern.compile("arn:.*|[a-z0-9]+://.*|(?i:true|false)|[\\w.-]*+/[\\w./-]++");

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern BASE64 = Pattern.compile("(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)[A-Za-z0-9+/]{32,}+=*");
    private static final Pattern LONG_WORD = Pattern.compile("[A-Za-z0-9]{16,}");
    private static final Pattern LETTER_AFTER_DIGIT = Pattern.compile("\\d[A-Za-z]");

    private static final String HIDDEN = "(hidden)";
    private static final String REMEDY =
            "Keep it in Secrets Manager, and pass the secret's ARN, or its name in a parameter such as 'db_secret_name'.";

    private Secrets() {}

    /** Throws a {@link ProblemException} that names each of the job {@code arguments} that looks like a secret. */
    public static void refuse(Map<String, String> arguments) {
        Problems problems = new Problems();
        new TreeMap<>(arguments)
                .forEach((name, value) -> kindOf(name, value)
                        .ifPresent(kind -> problems.error(
                                Position.NONE,
                                "The value of " + Hints.quote(name) + " looks like " + kind
                                        + ", and Glue shows job arguments in clear. " + REMEDY)));
        problems.throwIfErrors();
    }

    /** Notes each parameter of {@code job} whose default looks like a secret. */
    static void checkDefaults(JobSpec job, Problems problems) {
        job.parameters()
                .forEach((name, parameter) -> parameter
                        .defaultValue()
                        .ifPresent(value -> kindOf(name, value.text())
                                .ifPresent(kind -> problems.error(
                                        value.position(),
                                        "The default of " + Hints.quote(name) + " looks like " + kind
                                                + ", and the bundle holds the job file in clear. " + REMEDY))));
    }

    /** The value in quotes, for a message, unless it looks like a secret. */
    public static String quote(String name, String value) {
        return kindOf(name, value).isPresent() ? HIDDEN : Hints.quote(value);
    }

    /** The value as it is, unless it looks like a secret. */
    public static String hide(String name, String value) {
        return kindOf(name, value).isPresent() ? HIDDEN : value;
    }

    private static Optional<String> kindOf(String name, String value) {
        return SHAPES.stream()
                .filter(shape -> shape.pattern().matcher(value).find())
                .map(Shape::kind)
                .findFirst()
                .or(() -> byName(name, value.strip()))
                .or(() -> INNER_SETTING
                        .matcher(value)
                        .results()
                        .flatMap(setting -> byName(setting.group(1), setting.group(2)).stream())
                        .findFirst());
    }

    /** Any text can be a password. A key is told from a secret's name by looking random. */
    private static Optional<String> byName(String name, String value) {
        String letters = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        boolean isReference = REFERENCE.matcher(value).matches();
        boolean isRandom = !value.contains(":") && looksRandom(value);
        if (PASSWORD_NAME.matcher(letters).find() && !value.isEmpty() && (isRandom || !isReference)) {
            return Optional.of("a password");
        }
        return KEY_NAME.matcher(letters).find() && isRandom ? Optional.of("a secret key") : Optional.empty();
    }

    private static boolean looksRandom(String value) {
        return UUID.matcher(value).matches()
                || BASE64.matcher(value).matches()
                || LONG_WORD
                        .matcher(value)
                        .results()
                        .anyMatch(
                                word -> LETTER_AFTER_DIGIT.matcher(word.group()).find());
    }
}
