package io.github.gluesmith.run.incremental;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.state.SourceState.Seen;
import io.github.gluesmith.spec.state.StartFrom;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A listing beside the files that were handled. A file is new by its name alone, never by its time.
 *
 * @param added the files that were not handled
 * @param rewritten the handled files whose size or time has changed
 * @param vanished how many handled files this listing is the first to miss
 * @param handled what to remember if the run succeeds
 */
record FileChanges(List<SourceFile> added, List<SourceFile> rewritten, int vanished, Map<String, Seen> handled) {

    /** A file that comes back within this time is not read again. After it, the state need not grow for ever. */
    static final Duration REMEMBER_GONE = Duration.ofDays(30);

    /** Compares. Files that {@code start} leaves out count as handled. */
    static FileChanges between(Map<String, Seen> known, SourceFiles listed, StartFrom start, Instant now) {
        List<SourceFile> added = new ArrayList<>();
        List<SourceFile> rewritten = new ArrayList<>();
        // In the listing's order, where neighbours compress well.
        Map<String, Seen> handled = new LinkedHashMap<>();
        for (SourceFile file : listed.files()) {
            URI uri = file.path().toUri();
            String name = Objects.toString(uri.getAuthority(), "") + uri.getPath();
            Seen before = known.get(name);
            handled.put(name, new Seen(file.length(), file.modified(), 0));
            if (before == null) {
                if (start.includes(file.modified())) {
                    added.add(file);
                }
            } else if (before.length() == 0) {
                // It had no row to repeat.
                if (file.length() > 0) {
                    added.add(file);
                }
            } else if (before.length() != file.length() || before.modified() != file.modified()) {
                rewritten.add(file);
            }
        }
        int vanished = 0;
        for (Map.Entry<String, Seen> file : known.entrySet()) {
            Seen seen = file.getValue();
            if (handled.containsKey(file.getKey())) {
                continue;
            }
            if (seen.goneSince() == 0) {
                vanished++;
                handled.put(file.getKey(), new Seen(seen.length(), seen.modified(), now.toEpochMilli()));
            } else if (seen.goneSince() > now.minus(REMEMBER_GONE).toEpochMilli()) {
                handled.put(file.getKey(), seen);
            }
        }
        return new FileChanges(added, rewritten, vanished, handled);
    }
}
