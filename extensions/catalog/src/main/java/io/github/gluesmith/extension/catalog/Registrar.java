package io.github.gluesmith.extension.catalog;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.Table;

/** Carries out a {@link Registration}. Each step looks at the catalog first, so it may be repeated at any time. */
@AutoService(FollowUp.Kind.class)
public final class Registrar implements FollowUp.Kind {

    private static final int MOST_ROUNDS = 10;

    @Override
    public String name() {
        return Registration.KIND;
    }

    @Override
    public void carryOut(FollowUp followUp, FollowUp.Committed sink) {
        Registration registration = followUp.payloadAs(Registration.class);
        CatalogTable wanted = registration.table();
        try (CatalogCalls calls = new CatalogCalls(wanted.name())) {
            for (int round = 0; round < MOST_ROUNDS; round++) {
                try {
                    Optional<Table> table = calls.table();
                    if (table.isEmpty()) {
                        registration = new Registration(wanted, registration.mode(), true, false);
                        calls.create(Definitions.toCreate(wanted));
                    } else if (!updateColumns(calls, table.get(), wanted)) {
                        new PartitionSync(calls, registration, table.get(), sink).run();
                        return;
                    }
                } catch (ProblemException e) {
                    if (!CatalogCalls.isConflict(e)) {
                        throw e;
                    }
                }
            }
        }
        throw new ProblemException("Cannot update table " + wanted.name() + ", as something else keeps changing it");
    }

    /** Gives {@code table} the columns that it lacks, and says whether there were any. */
    private static boolean updateColumns(CatalogCalls calls, Table table, CatalogTable wanted) {
        CatalogTable real = Definitions.of(wanted.name(), table);
        TableFit fit = new TableFit(real, wanted);
        fit.requireSameStorage();
        List<TableColumn> columns = fit.columns();
        if (columns.equals(real.schema().columns())) {
            return false;
        }
        calls.update(Definitions.toUpdate(table, columns), table.versionId());
        return true;
    }
}
