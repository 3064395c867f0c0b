package io.github.gluesmith.plugin.tables;

import io.github.gluesmith.extension.catalog.Definitions;
import io.github.gluesmith.extension.catalog.TableLayout;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;

/** Asks the Data Catalog about each table once. */
final class RealCatalog {

    private final Aws aws;
    private final Map<TableName, Optional<CatalogTable>> tables = new HashMap<>();

    RealCatalog(Aws aws) {
        this.aws = aws;
    }

    Optional<CatalogTable> find(TableName name) {
        return tables.computeIfAbsent(
                name,
                absent -> ifThere(
                                "glue:GetTable",
                                "table/" + name.database() + "/" + name.table(),
                                () -> aws.glue()
                                        .getTable(get -> get.databaseName(name.database())
                                                .name(name.table())))
                        .map(reply -> Definitions.of(name, reply.table())));
    }

    /** The table of {@code source}, which is refused as a run would refuse it. */
    CatalogTable readable(NamedTable source, TableName name) {
        CatalogTable table = find(name).orElseThrow(name::notFound);
        if (source.isOfFiles()) {
            TableLayout.of(table);
        }
        table.schema().all().forEach(TableColumn::hiveType);
        return table;
    }

    boolean hasDatabaseOf(TableName name) {
        return ifThere(
                        "glue:GetDatabase",
                        "database/" + name.database(),
                        () -> aws.glue().getDatabase(get -> get.name(name.database())))
                .isPresent();
    }

    private <T> Optional<T> ifThere(String action, String resource, Supplier<T> request) {
        return AwsCall.of(action, aws.glueArn(resource)).find(EntityNotFoundException.class, request);
    }
}
