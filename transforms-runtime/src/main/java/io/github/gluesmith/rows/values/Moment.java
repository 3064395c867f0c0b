package io.github.gluesmith.rows.values;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A date and time as some text spells it, with the zone if it names one. */
record Moment(LocalDateTime local, @Nullable ZoneId zone) {
    /** Takes the zone's name, which is null or empty if there is none. */
    static Moment of(LocalDateTime local, @Nullable String zone, ZoneNames zoneNames) {
        return new Moment(local, zoneNames.resolve(zone, local));
    }
}
