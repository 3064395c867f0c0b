package io.github.gluesmith.run.bind;

import static io.github.gluesmith.run.bind.FileKeys.ALLOW_EMPTY;
import static io.github.gluesmith.run.bind.FileKeys.CHECKS;
import static io.github.gluesmith.run.bind.FileKeys.INPUT;
import static io.github.gluesmith.run.bind.FileKeys.MODE;
import static io.github.gluesmith.run.bind.FileKeys.PARTITION_BY;
import static io.github.gluesmith.run.bind.FileKeys.PATH;
import static io.github.gluesmith.run.bind.FileKeys.SAMPLE;
import static io.github.gluesmith.run.bind.FileKeys.SCHEMA;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.io.table.TableSample;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.check.Check;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec.Block;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Binds sources and sinks. */
final class FileBinder {

    private final FileKeys keys;
    private final SettingsReader settings;
    private final Graph graph;
    private final Problems problems;

    FileBinder(Map<String, Format> formats, SettingsReader settings, Graph graph, Problems problems) {
        this.keys = new FileKeys(formats);
        this.settings = settings;
        this.graph = graph;
        this.problems = problems;
    }

    Optional<Source> source(Block block) {
        graph.addProducer(block, List.of(), Graph.Output.FRAME);
        String owner = "source '" + block.name() + "'";
        Optional<TableFormat> ofTables = TableFormatRules.namedBy(block, keys.format());
        if (ofTables.isPresent() || block.settings().get(TableKeys.TABLE.name()).isPresent()) {
            return tableSource(owner, block, ofTables);
        }
        return settings.one(owner, keys.format(), block.settings()).flatMap(chosen -> {
            Arguments given = settings.bind(owner, keys.ofSource(chosen), block.settings());
            return given.find(PATH)
                    .map(path -> new Source(
                            block.name(),
                            block.position(),
                            chosen,
                            Optional.of(path),
                            Optional.empty(),
                            given.find(SAMPLE),
                            given.find(SCHEMA),
                            given));
        });
    }

    private Optional<Source> tableSource(String owner, Block block, Optional<TableFormat> named) {
        Arguments given =
                settings.bind(owner, named.map(keys::ofSource).orElseGet(keys::ofCatalogSource), block.settings());
        TableFormatRules.requireTable(owner, given, problems);
        return given.find(TableKeys.TABLE)
                .map(table -> new Source(
                        block.name(),
                        block.position(),
                        named.isPresent() ? named.get() : new TableSample(),
                        Optional.empty(),
                        Optional.of(table),
                        given.find(SAMPLE),
                        given.find(SCHEMA),
                        given));
    }

    Optional<Sink> sink(Block block) {
        String owner = "sink '" + block.name() + "'";
        boolean hasKey = block.settings()
                .get(PATH.name())
                .filter(path -> path instanceof Scalar text && Sink.hasKey(text))
                .isPresent();
        Optional<Input> input =
                settings.one(owner, INPUT, block.settings()).map(frame -> hasKey ? frame.asWhole() : frame);
        graph.addSink(input);
        return settings.one(owner, keys.format(), block.settings()).flatMap(chosen -> {
            Arguments given = settings.bind(owner, keys.ofSink(chosen), block.settings());
            if (chosen instanceof TableFormat) {
                TableFormatRules.requireTable(owner, given, problems);
            }
            SinkMode mode = TableFormatRules.merges(chosen, given, MODE, problems)
                    ? SinkMode.APPEND
                    : given.find(MODE).orElse(SinkMode.ERROR);
            List<ColumnPath> partitionBy = given.find(PARTITION_BY).orElse(List.of());
            checkMode(mode, !partitionBy.isEmpty(), given.position(MODE));
            List<Check> checks = given.find(CHECKS).orElse(List.of()).stream()
                    .flatMap(item -> checks("a check of " + owner, item).stream())
                    .toList();
            return input.flatMap(frame -> given.find(PATH)
                    .map(path -> new Sink(
                            block.name(),
                            block.position(),
                            frame,
                            chosen,
                            path,
                            given.find(TableKeys.TABLE),
                            mode,
                            partitionBy,
                            given.find(ALLOW_EMPTY).orElse(false),
                            checks,
                            given,
                            UnaryOperator.identity())));
        });
    }

    private List<Check> checks(String owner, Node.Mapping item) {
        Problems own = new Problems();
        Arguments given = new SettingsReader(settings.parameters(), own).bind(owner, Check.ARGUMENTS, item);
        own.all().forEach(problems::add);
        return own.hasErrors()
                ? List.of()
                : problems.attempt(() -> Check.of(given)).orElse(List.of());
    }

    private void checkMode(SinkMode mode, boolean partitioned, Position position) {
        if (mode == SinkMode.OVERWRITE && partitioned) {
            problems.error(
                    position,
                    "With partition_by, 'overwrite' could mean two things. Say overwrite_partitions to replace only "
                            + "the partitions that the run writes, or overwrite_all to replace everything.");
        } else if (mode == SinkMode.OVERWRITE_PARTITIONS && !partitioned) {
            problems.error(position, "overwrite_partitions needs partition_by. Add it, or say overwrite.");
        }
    }
}
