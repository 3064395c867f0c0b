package io.github.gluesmith.extension.catalog;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.HiveType;
import io.github.gluesmith.spec.table.Locations;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Compares the table that a sink wants with the one that is there.
 *
 * @param wanted as {@link SinkTable#define} gives it
 */
record TableFit(CatalogTable real, CatalogTable wanted) {

    private static final String WRITE = "write to";
    private static final String START_OVER = "or name a new table and path.";
    private static final String RECREATE =
            "If the job wrote all its files, drop the table so that the job creates it, " + START_OVER;

    /** What the CSV SerDe takes for a property that is not set. */
    private static final Map<String, String> CSV_DEFAULTS =
            Map.of("separatorChar", ",", "quoteChar", "\"", "escapeChar", "\\", Definitions.HEADER_LINES, "0");

    /** Refuses a table that a sink with this mode can't write. */
    void require(SinkMode mode) {
        requireSameStorage();
        if (!wanted.schema().columns().isEmpty()) {
            requireReadersKeepWorking(mode.replacesAll());
        }
    }

    /** Refuses a table that would not show the sink's files, or not as they are written. */
    void requireSameStorage() {
        SerDe serDe = TableKinds.requireFiles(real, WRITE);
        String location = Locations.spelling(real.location());
        if (!wanted.location().isEmpty() && !location.equals(wanted.location())) {
            throw refusal("it is at " + location + ", and the sink's path is " + wanted.location()
                    + ". Give the sink that path, or name another table.");
        }
        if (!real.serDe().equals(wanted.serDe())) {
            boolean isSameFormat = serDe.format.equals(wanted.property(Definitions.CLASSIFICATION));
            throw refusal("it has the SerDe " + real.serDe() + ", and the sink's files need " + wanted.serDe()
                    + (isSameFormat ? ". " + RECREATE : ". Say 'format: " + serDe.format + "', " + START_OVER));
        }
        otherSetting(serDe).ifPresent(setting -> {
            throw refusal(
                    "with its " + setting + ", readers would not get the sink's rows as they are written. " + RECREATE);
        });
        List<TableColumn> keys = real.schema().partitionKeys();
        List<TableColumn> wantedKeys = wanted.schema().partitionKeys();
        // A crawler makes every key a string, which holds any value.
        if (!wanted.schema().columns().isEmpty()
                && (keys.size() != wantedKeys.size()
                        || !IntStream.range(0, keys.size())
                                .allMatch(i -> keys.get(i)
                                                .name()
                                                .equals(wantedKeys.get(i).name())
                                        && (keys.get(i).hiveType().equals(HiveType.STRING)
                                                || isWithin(wantedKeys.get(i), keys.get(i)))))) {
            throw refusal("it is partitioned by " + keys + ", and the sink by " + wantedKeys
                    + ". Change 'partition_by', " + START_OVER);
        }
    }

    /**
     * Refuses columns that would break the table's readers: one that goes missing, changes its type or, where files are
     * read by position, moves. Readers of Parquet fail at files of mixed types, so a type may widen only if {@code
     * replacesAll}.
     */
    private void requireReadersKeepWorking(boolean replacesAll) {
        List<TableColumn> columns = wanted.schema().columns();
        Problems problems = new Problems();
        for (TableColumn old : real.schema().columns()) {
            find(columns, old)
                    .map(now -> typeChange(old, now, replacesAll))
                    .orElseGet(() -> Optional.of("the rows lack its column '" + old.name() + "' (" + old.type()
                            + "). Keep the column, if only as nulls, "
                            + (isByPosition() ? START_OVER : "or drop it from the table first.")))
                    .ifPresent(why -> refusal(why).problems().forEach(problems::add));
        }
        problems.throwIfErrors();
        if (isByPosition() && !startsWith(columns, real.schema().columns())) {
            throw refusal("its files are read by position, and the rows have the columns " + names(columns)
                    + ". Start with " + names(real.schema().columns()) + ", and put new ones last.");
        }
    }

    /** The table's columns with what the sink adds. A run that is finished late takes nothing back from a later one. */
    List<TableColumn> columns() {
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn old : real.schema().columns()) {
            TableColumn now = find(wanted.schema().columns(), old).orElse(old);
            if (!isWithin(now, old) && !isWithin(old, now)) {
                throw refusal(typeChange(old, now, true).orElseThrow());
            }
            columns.add(isWithin(now, old) ? old : now);
        }
        wanted.schema().columns().stream()
                .filter(now -> find(real.schema().columns(), now).isEmpty())
                .forEach(columns::add);
        return List.copyOf(columns);
    }

    /** Whether {@code newer} is {@code older} with, at most, wider types and more columns or fields at the end. */
    static boolean grewFrom(List<TableColumn> newer, List<TableColumn> older) {
        return startsWith(newer, older)
                && IntStream.range(0, older.size()).allMatch(i -> isWithin(older.get(i), newer.get(i)));
    }

    private Optional<String> otherSetting(SerDe serDe) {
        Optional<String> property = CSV_DEFAULTS.entrySet().stream()
                .filter(usual -> serDe == SerDe.OPEN_CSV
                        && !TableLayout.first(real, usual.getValue(), usual.getKey())
                                .equals(wanted.property(usual.getKey())))
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst()
                .or(() -> TableKinds.renaming(real))
                .or(() -> List.of("skip.footer.line.count", Definitions.HEADER_LINES).stream()
                        .filter(key -> !serDe.isColumnar()
                                && !TableLayout.first(real, "0", key).equals(TableLayout.first(wanted, "0", key)))
                        .findFirst())
                .or(() -> Optional.of("case.insensitive").filter(key -> TableKinds.isOff(real, key)))
                // Spark reads such a table by a schema of its own, which is among the properties.
                .or(() -> Optional.of("spark.sql.sources.provider").filter(real.properties()::containsKey))
                .or(() -> Optional.of("storage.location.template").filter(this::projectsElsewhere));
        return property.map(key -> "property " + Hints.quote(key))
                .or(() -> Optional.of("buckets").filter(any -> real.buckets() > 0));
    }

    private boolean projectsElsewhere(String template) {
        String ours = real.schema().partitionKeys().stream()
                .map(key -> key.name() + "=${" + key.name() + "}/")
                .collect(joining("", Locations.spelling(real.location()), ""));
        return TableKinds.isOn(real, "projection.enabled")
                && !Locations.spelling(TableLayout.first(real, ours, template)).equals(ours);
    }

    private boolean isByPosition() {
        return switch (SerDe.of(real.serDe()).orElseThrow()) {
            case OPEN_CSV -> true;
            case ORC -> !TableKinds.isOff(real, "orc.column.index.access");
            default -> TableKinds.isOn(real, "parquet.column.index.access");
        };
    }

    private static Optional<String> typeChange(TableColumn old, TableColumn now, boolean replacesAll) {
        if (old.hiveType().growsInto(now.hiveType()) || (replacesAll && isWithin(old, now))) {
            return Optional.empty();
        }
        return Optional.of("its column '" + old.name() + "' is " + Hints.quote(old.type()) + ", and the rows have "
                + Hints.quote(now.type()) + ". Cast the column, "
                + (isWithin(old, now) ? "or overwrite the whole table." : START_OVER));
    }

    private static boolean isWithin(TableColumn narrow, TableColumn wide) {
        return HiveType.widens(narrow.type(), wide.type());
    }

    private static boolean startsWith(List<TableColumn> all, List<TableColumn> start) {
        return all.size() >= start.size()
                && IntStream.range(0, start.size())
                        .allMatch(i -> all.get(i).name().equals(start.get(i).name()));
    }

    private static Optional<TableColumn> find(List<TableColumn> columns, TableColumn named) {
        return columns.stream()
                .filter(column -> column.name().equals(named.name()))
                .findFirst();
    }

    private static String names(List<TableColumn> columns) {
        return Hints.list(columns.stream().map(TableColumn::name).toList());
    }

    private ProblemException refusal(String why) {
        return TableKinds.refusal(real, WRITE, why);
    }
}
