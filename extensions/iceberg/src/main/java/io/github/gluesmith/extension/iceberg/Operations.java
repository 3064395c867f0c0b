package io.github.gluesmith.extension.iceberg;

import java.util.function.BinaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.encryption.EncryptionManager;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table's operations, with one of them changed. */
abstract class Operations implements TableOperations {

    private final TableOperations real;

    Operations(Table table) {
        this.real = of(table);
    }

    static TableOperations of(Table table) {
        return ((HasTableOperations) table).operations();
    }

    /** Shows the table as {@code version}, whatever is committed to it later. */
    static TableOperations frozen(Table table, TableMetadata version) {
        return new Operations(table) {
            @Override
            public TableMetadata current() {
                return version;
            }

            @Override
            public TableMetadata refresh() {
                return version;
            }
        };
    }

    /** Checks a change as far as Iceberg does before it commits, and commits nothing. */
    static Table rehearsal(Table table) {
        TableOperations idle = new Operations(table) {
            @Override
            public void commit(TableMetadata base, TableMetadata next) {}
        };
        return new BaseTable(idle, table.name());
    }

    /**
     * Lets {@code amend} see each commit first, and change or refuse it. It is given the version that the commit replaces
     * and the new one. The catalog takes the commit only if nobody has replaced that version meanwhile.
     */
    static TableOperations amending(Table table, BinaryOperator<TableMetadata> amend) {
        return new Operations(table) {
            @Override
            public void commit(TableMetadata base, TableMetadata next) {
                super.commit(base, amend.apply(base, next));
            }
        };
    }

    @Override
    public TableMetadata current() {
        return real.current();
    }

    @Override
    public TableMetadata refresh() {
        return real.refresh();
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        real.commit(base, next);
    }

    @Override
    public FileIO io() {
        return real.io();
    }

    @Override
    public EncryptionManager encryption() {
        return real.encryption();
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return real.metadataFileLocation(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
        return real.locationProvider();
    }

    @Override
    public boolean requireStrictCleanup() {
        return real.requireStrictCleanup();
    }
}
