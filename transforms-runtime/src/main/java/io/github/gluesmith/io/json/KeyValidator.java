package io.github.gluesmith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Compares the keys of a file's objects with one declared struct. Any key may be sparse, so a file is refused only if it has
 * none of the columns, or lacks a declared key throughout and has a misspelling of it.
 */
final class KeyValidator {

    /** The driver reads past this many records only to confirm a mismatch. */
    static final int MAX_SAMPLE_RECORDS = 1000;

    private final String pathPrefix;

    /** The declared names that no object has had so far, by {@link Names#key}. */
    private final Map<String, String> missingNames = new LinkedHashMap<>();

    private final Set<String> undeclaredNames = new LinkedHashSet<>();
    private final Map<String, KeyValidator> children = new LinkedHashMap<>();

    /** The declared types, by {@link Names#key}. */
    private final Map<String, DataType> types = new HashMap<>();

    private KeyValidator(StructType struct, String pathPrefix) {
        this.pathPrefix = pathPrefix;
        for (StructField field : struct.fields()) {
            String key = Names.key(field.name());
            missingNames.put(key, field.name());
            types.put(key, field.dataType());
            Columns.parts(field.dataType())
                    .filter(StructType.class::isInstance)
                    .findFirst()
                    .filter(type -> !Choices.isChoice(type))
                    .ifPresent(type ->
                            children.put(key, new KeyValidator((StructType) type, pathPrefix + field.name() + ".")));
        }
    }

    /** Reads {@code texts} only until every declared key has occurred, which is usually in the first record. */
    static void validate(StructType schema, SourceFile file, Texts texts) throws IOException {
        KeyValidator root = new KeyValidator(schema, "");
        file.partitions().keySet().forEach(name -> root.missingNames.remove(Names.key(name)));
        int expectedCount = root.missingNames.size();
        long recordCount = 0;
        for (String text = texts.next(); text != null; text = texts.next()) {
            root.addRecords(text, schema);
            if (root.isComplete()) {
                return;
            }
            if (++recordCount % MAX_SAMPLE_RECORDS == 0
                    && root.describeMisspelling().isEmpty()) {
                break;
            }
        }
        Optional<String> misspelling = root.describeMisspelling();
        if (misspelling.isPresent()) {
            throw new ProblemException("No record of " + file.name() + " has " + misspelling.get()
                    + ". Fix the file or the 'schema'. If these are different keys, declare both, or set"
                    + " 'allowMissingColumns: true'.");
        }
        if (root.missingNames.size() == expectedCount && !root.undeclaredNames.isEmpty()) {
            Columns.requireAll(schema, file, root.undeclaredNames);
        }
    }

    private void addRecords(String text, StructType schema) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            while (parser.nextToken() != null) {
                addValue(parser, schema);
            }
        } catch (JsonProcessingException e) {
            // The scan makes an error record of it.
        }
    }

    /** Adds the value at the current token, whose {@code type} is this struct, or arrays and maps of it. */
    private void addValue(JsonParser parser, DataType type) throws IOException {
        if (type instanceof ArrayType array && parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                addValue(parser, array.elementType());
            }
        } else if (type instanceof ArrayType || parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
        } else {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (type instanceof MapType map) {
                    addValue(parser, map.valueType());
                } else {
                    addField(parser, name);
                }
            }
        }
    }

    private void addField(JsonParser parser, String name) throws IOException {
        String key = Names.key(name);
        DataType type = types.get(key);
        missingNames.remove(key);
        if (type == null && undeclaredNames.size() < Names.MOST) {
            undeclaredNames.add(name);
        }
        KeyValidator child = children.get(key);
        if (type == null || child == null) {
            parser.skipChildren();
        } else {
            child.addValue(parser, type);
        }
    }

    private boolean isComplete() {
        return missingNames.isEmpty() && children.values().stream().allMatch(KeyValidator::isComplete);
    }

    private Optional<String> describeMisspelling() {
        Stream<String> own = missingNames.values().stream()
                .flatMap(declared -> undeclaredNames.stream()
                        .filter(name -> Hints.isMisspelling(name, declared))
                        .map(name -> "the declared key " + Hints.quote(pathPrefix + declared) + ", but some have "
                                + Hints.quote(pathPrefix + name)));
        return Stream.concat(own, children.values().stream().flatMap(child -> child.describeMisspelling().stream()))
                .findFirst();
    }
}
