package io.github.gluesmith.spec.table;

import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name, in lower case as the Data Catalog stores it. */
public record TableName(String database, String table) {

    public static final String KEY = "table";

    private static final Pattern TWO_PARTS = Pattern.compile("([^.`\"\\p{Cntrl}]{1,255})\\.([^.`\"\\p{Cntrl}]{1,255})");

    /** Reads a {@code table} whose parameters are in place. */
    public static TableName parse(Scalar text) {
        Matcher parts = TWO_PARTS.matcher(text.text().strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new ProblemException(
                    text.position(),
                    "Invalid table " + text.summary() + ". Write database.table, with no catalog and no quotes.");
        }
        return new TableName(parts.group(1), parts.group(2));
    }

    /** The refusal of a source whose table is not in the catalog. */
    public ProblemException notFound() {
        return new ProblemException(
                "Cannot find table " + this + " in the Data Catalog. Check its name, the account and the region.");
    }

    /** The refusal of a sink whose table can't be created. */
    public ProblemException noDatabase() {
        return new ProblemException("Cannot create table " + this + ": there is no database '" + database
                + "'. Create it, or correct 'table'.");
    }

    /** The refusal of {@code format: iceberg} for a table of another kind. */
    public ProblemException notIceberg() {
        return new ProblemException(this + " is no Iceberg table. Name another, or use it without 'format: iceberg'.");
    }

    /** Refuses a sink whose {@code path} is not the {@code location} of its table. */
    public void requireAt(String location, String path) {
        if (!Locations.areSame(location, path)) {
            throw new ProblemException("The table " + this + " is at " + location + ", but the sink's path is " + path
                    + ". Set 'path' to the table's location, or name another table.");
        }
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
