package io.github.gluesmith.engine.compat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies {@link Java17Patches} before the engine starts. It registers no transformer, so all other classes still come
 * from the class archive.
 */
public final class Java17Agent {

    private Java17Agent() {}

    public static void premain(String options, Instrumentation instrumentation) {
        try {
            List<MethodPatch> patches =
                    new ArrayList<>(List.of(Java17Patches.patchWordBoundary(), Java17Patches.patchShortZoneIds()));
            if (hasLegacyConverter()) {
                patches.addAll(Java17Patches.createFloatingPointPatches());
            } else {
                logWarning("it lacks Java 17's conversion of doubles to strings");
            }
            redefineClasses(patches, instrumentation);
            restorePatternLetterF(instrumentation);
        } catch (IOException
                | ReflectiveOperationException
                | UnmodifiableClassException
                | RuntimeException
                | LinkageError e) {
            // A JDK with other internals can still run jobs.
            logWarning(e.toString());
        }
    }

    private static boolean hasLegacyConverter() {
        try {
            Class<?> converter = Class.forName(Java17Patches.LEGACY_CONVERTER.replace('/', '.'));
            converter.getMethod(Java17Patches.LEGACY_CONVERTER_METHOD, double.class);
            converter.getMethod(Java17Patches.LEGACY_CONVERTER_METHOD, float.class);
            return true;
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    private static void redefineClasses(List<MethodPatch> patches, Instrumentation instrumentation)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        Map<Class<?>, ClassDefinition> definitions = new LinkedHashMap<>();
        for (MethodPatch patch : patches) {
            Class<?> target = Class.forName(patch.className());
            ClassDefinition previous = definitions.get(target);
            byte[] classFile = previous == null ? readClassFile(target) : previous.getDefinitionClassFile();
            definitions.put(target, new ClassDefinition(target, patch.applyTo(classFile)));
        }
        instrumentation.redefineClasses(definitions.values().toArray(new ClassDefinition[0]));
    }

    private static byte[] readClassFile(Class<?> type) throws IOException {
        try (InputStream input =
                type.getModule().getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
            return input.readAllBytes();
        }
    }

    /** In a date pattern, {@code F} is a day from 1 to 7 on Java 17, and a week from 1 to 5 on Java 25. */
    private static void restorePatternLetterF(Instrumentation instrumentation) throws ReflectiveOperationException {
        Class<?> builder = DateTimeFormatterBuilder.class;
        Map<String, Set<Module>> opens = Map.of(builder.getPackageName(), Set.of(Java17Agent.class.getModule()));
        instrumentation.redefineModule(builder.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        Field field = builder.getDeclaredField("FIELD_MAP");
        field.setAccessible(true);
        @SuppressWarnings("unchecked")
        Map<Character, TemporalField> fieldsByLetter = (Map<Character, TemporalField>) field.get(null);
        fieldsByLetter.put('F', ChronoField.ALIGNED_DAY_OF_WEEK_IN_MONTH);
    }

    private static void logWarning(String cause) {
        System.err.println("WARN Java " + Runtime.version() + " may compute other values than Glue's Java 17: " + cause
                + ". Set jdkToolchain to version 17 for Glue's results.");
    }
}
