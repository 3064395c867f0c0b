package io.github.gluesmith.rows.json;

import com.fasterxml.jackson.core.JsonParser;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.Spellings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as structs. Keys match whatever their case, and those that the struct lacks are passed over. */
public final class ObjectReader {

    private static final int UNKNOWN = -1;

    private final StructField[] fields;
    private final @Nullable ValueReader[] readers;
    private final Map<String, Integer> placeByKey = new HashMap<>();

    /** Spares most names the work of {@link Names#key}. */
    private final Map<String, Integer> placeByName = new HashMap<>();

    /** For each field, the number of the last object that had it. */
    private final long[] lastSeen;

    private long objects;

    public ObjectReader(StructType struct, IntPredicate wanted, Spellings spellings) {
        fields = struct.fields();
        readers = new ValueReader[fields.length];
        lastSeen = new long[fields.length];
        for (int i = 0; i < fields.length; i++) {
            placeByKey.put(Names.key(fields[i].name()), i);
            readers[i] =
                    wanted.test(i) ? ValueReaders.of(fields[i].dataType(), spellings.forField(fields[i].name())) : null;
        }
    }

    /** Reads the object that the parser has just opened. */
    public void readInto(JsonParser parser, @Nullable Object[] values) throws IOException, Mismatch {
        objects++;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            int place = place(name);
            if (place == UNKNOWN) {
                parser.skipChildren();
                continue;
            }
            try {
                if (lastSeen[place] == objects) {
                    throw Mismatch.repeated(name);
                }
                lastSeen[place] = objects;
                ValueReader reader = readers[place];
                if (reader == null) {
                    parser.skipChildren();
                } else {
                    values[place] = reader.readOrNull(parser);
                }
            } catch (Mismatch e) {
                throw e.within(fields[place].name());
            }
        }
    }

    private int place(String name) {
        Integer place = placeByName.get(name);
        if (place == null) {
            place = placeByKey.getOrDefault(Names.key(name), UNKNOWN);
            if (placeByName.size() < Names.MOST) {
                placeByName.put(name, place);
            }
        }
        return place;
    }
}
