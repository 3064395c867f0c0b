package io.github.gluesmith.plugin.bundle;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the transforms among a module's classes, and lists them for {@code ServiceLoader}. No class is loaded. */
public final class TransformIndex {

    private static final String BASE = "io.github.gluesmith.transform.GlueTransform";
    private static final Pattern ANONYMOUS = Pattern.compile(".*\\$\\d.*");

    private TransformIndex() {}

    /**
     * Writes the service file below {@code index}, a folder of its own.
     *
     * @return that folder, unless there is no transform
     */
    public static Optional<Path> write(Path classes, Path index) throws IOException {
        Map<String, ClassModel> models = parseClasses(classes);
        List<ClassModel> transforms = models.values().stream()
                .filter(model -> !model.flags().has(AccessFlag.ABSTRACT)
                        && !ANONYMOUS.matcher(getName(model.thisClass())).matches())
                .filter(model -> extendsBase(model, models))
                .toList();
        if (transforms.isEmpty()) {
            return Optional.empty();
        }
        Problems problems = new Problems();
        transforms.stream()
                .filter(transform -> !isInstantiable(transform))
                .forEach(transform -> problems.error(
                        Position.NONE,
                        "Cannot use the transform " + getName(transform.thisClass())
                                + ". Make the class public, with a public constructor that takes no arguments."));
        problems.throwIfErrors();
        Files.writeString(
                Files.createDirectories(index.resolve("META-INF/services")).resolve(BASE),
                transforms.stream()
                        .map(transform -> getName(transform.thisClass()) + "\n")
                        .collect(joining()));
        return Optional.of(index);
    }

    private static boolean extendsBase(ClassModel model, Map<String, ClassModel> models) {
        String parentName = model.superclass().map(TransformIndex::getName).orElse("");
        ClassModel parent = models.get(parentName);
        return parentName.equals(BASE) || (parent != null && extendsBase(parent, models));
    }

    private static boolean isInstantiable(ClassModel model) {
        return model.flags().has(AccessFlag.PUBLIC)
                && model.methods().stream()
                        .anyMatch(method -> method.methodName().equalsString("<init>")
                                && method.methodType().equalsString("()V")
                                && method.flags().has(AccessFlag.PUBLIC));
    }

    private static Map<String, ClassModel> parseClasses(Path classes) throws IOException {
        Map<String, ClassModel> models = new TreeMap<>();
        for (Path file : FileTrees.filesAt(classes)) {
            if (file.toString().endsWith(".class")) {
                ClassIndex.parseClass(Files.readAllBytes(file))
                        .ifPresent(model -> models.put(getName(model.thisClass()), model));
            }
        }
        return models;
    }

    private static String getName(ClassEntry type) {
        return type.asInternalName().replace('/', '.');
    }
}
