package io.github.gluesmith.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Hands the snippets of all pages to the tests, and knows which of them no test has taken. */
final class Manual {

    private final List<Snippet> snippets =
            Page.all().stream().flatMap(page -> page.snippets().stream()).toList();
    private final Set<Snippet> taken = new HashSet<>();

    /** The one snippet that {@code pattern} describes, in which "..." is any text. It may stand on several pages. */
    Snippet take(String pattern) {
        List<Snippet> found = takeAll(snippet -> snippet.matches(pattern));
        assertThat(found.stream().map(Snippet::text).distinct())
                .withFailMessage("One snippet should match \"%s\", but these do: %s", pattern, found)
                .hasSize(1);
        return found.getFirst();
    }

    /** In the order of the pages, and leaving out those that {@link NotRun} lists. */
    List<Snippet> takeAll(Predicate<Snippet> wanted) {
        List<Snippet> found = snippets.stream()
                .filter(wanted.and(snippet -> !NotRun.lists(snippet)))
                .toList();
        taken.addAll(found);
        return found;
    }

    List<Snippet> untaken() {
        return snippets.stream()
                .filter(snippet -> !taken.contains(snippet) && !NotRun.lists(snippet))
                .toList();
    }
}
