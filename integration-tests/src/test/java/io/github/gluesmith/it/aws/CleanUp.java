package io.github.gluesmith.it.aws;

import io.github.gluesmith.plugin.aws.Aws;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Removes what killed tests have left in an outside AWS. It runs only on request: -Dit.test=CleanUp. */
@Tag(TestAccount.ALSO_REAL)
class CleanUp {
    @Test
    void removesWhatAnyTestHasLeft() {
        OutsideAws outside = OutsideAws.namedBy(System.getProperties())
                .orElseThrow(() -> new AssertionError("Name a real account, or an endpoint with -Dglue.it.endpoint."));
        try (Aws aws = Aws.connect(outside.settings())) {
            Leftovers leftovers = Leftovers.ofAllTests(aws);
            List<String> found = leftovers.list();
            found.forEach(resource -> System.out.println("Removing " + resource));

            leftovers.remove();

            System.out.println((found.isEmpty() ? "No test has left anything in " : "All are gone from ") + aws);
        }
    }
}
