package io.github.gluesmith.it.aws;

import io.github.gluesmith.plugin.aws.AwsSettings;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;

/** An AWS that outlasts the tests: a maintainer's real account, or an endpoint such as LocalStack's. */
record OutsideAws(AwsSettings settings, String role) {
    private static final List<String> OF_ACCOUNT = List.of("glue.it.account", "glue.it.region", "glue.it.role");

    /** The one that {@code properties} name, if they name one. */
    static Optional<OutsideAws> namedBy(Properties properties) {
        Function<String, Optional<String>> value =
                key -> Optional.ofNullable(properties.getProperty(key)).filter(text -> !text.isEmpty());
        Optional<String> endpoint = value.apply("glue.it.endpoint");
        List<Optional<String>> real = OF_ACCOUNT.stream().map(value).toList();
        if (real.stream().allMatch(Optional::isEmpty)) {
            return endpoint.map(url -> new OutsideAws(
                    new AwsSettings(Optional.of(Clients.REGION), endpoint, Optional.empty(), Optional.empty()),
                    TestAccount.ROLE));
        }
        if (real.stream().anyMatch(Optional::isEmpty) || endpoint.isPresent()) {
            throw new IllegalArgumentException(
                    "A real account needs all of " + OF_ACCOUNT + ", and no glue.it.endpoint.");
        }
        return Optional.of(new OutsideAws(
                new AwsSettings(real.get(1), Optional.empty(), Optional.empty(), real.getFirst()),
                real.get(2).orElseThrow()));
    }

    boolean isReal() {
        return settings.accountId().isPresent();
    }
}
