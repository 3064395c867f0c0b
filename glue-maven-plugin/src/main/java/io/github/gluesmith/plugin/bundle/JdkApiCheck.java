package io.github.gluesmith.plugin.bundle;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodTypeEntry;
import java.lang.classfile.constantpool.NameAndTypeEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a class's references to JDK classes and members that an older Java release lacks. Without {@code --release},
 * javac links against its own JDK whatever the {@code -target}, so such a class passes locally and fails on Glue.
 */
final class JdkApiCheck {

    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]+);");

    /** Their signature-polymorphic methods take any descriptor. */
    private static final Set<String> POLYMORPHIC_OWNERS =
            Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

    private enum Resolution {
        FOUND,
        MISSING,
        /** A supertype is not on the class path, and may declare the member. */
        UNKNOWN
    }

    private final ClassIndex index;
    private final int targetRelease;
    private final int currentRelease = Runtime.version().feature();

    JdkApiCheck(ClassIndex index, int targetRelease) {
        this.index = index;
        this.targetRelease = targetRelease;
    }

    /** Returns the missing classes and members in Java's notation, such as {@code java.util.List.getFirst()}. */
    SortedSet<String> findMissingApis(ClassModel model) throws IOException {
        SortedSet<String> missing = new TreeSet<>();
        List<Utf8Entry> descriptors = new ArrayList<>();
        List<String> classNames = new ArrayList<>();
        model.fields().forEach(field -> descriptors.add(field.fieldType()));
        model.methods().forEach(method -> descriptors.add(method.methodType()));
        // Method references and other method handles point at a MemberRefEntry too.
        for (PoolEntry entry : model.constantPool()) {
            switch (entry) {
                case ClassEntry type when type.asInternalName().startsWith("[") -> descriptors.add(type.name());
                case ClassEntry type -> classNames.add(type.asInternalName());
                case NameAndTypeEntry member -> descriptors.add(member.type());
                case MethodTypeEntry type -> descriptors.add(type.descriptor());
                case MemberRefEntry member when isMissingMember(member) -> missing.add(formatMember(member));
                default -> {}
            }
        }
        descriptors.stream()
                .flatMap(descriptor ->
                        CLASS_IN_DESCRIPTOR.matcher(descriptor.stringValue()).results())
                .forEach(match -> classNames.add(match.group(1)));
        for (String name : classNames) {
            if (isMissingClass(name)) {
                missing.add(name.replace('/', '.'));
            }
        }
        return missing;
    }

    /** The prefix covers a toolchain that is newer than Maven's JDK. */
    private boolean isMissingClass(String name) throws IOException {
        return (name.startsWith("java/") || index.isInJdk(name, currentRelease))
                && index.findClass(name, targetRelease).isEmpty();
    }

    /** A member that no JDK supplies either is a mismatch between libraries, which is not this check's subject. */
    private boolean isMissingMember(MemberRefEntry member) throws IOException {
        String owner = member.owner().asInternalName();
        if (owner.startsWith("[") || resolveMember(member, targetRelease) != Resolution.MISSING) {
            return false;
        }
        return (owner.startsWith("java/") && !POLYMORPHIC_OWNERS.contains(owner))
                || resolveMember(member, currentRelease) == Resolution.FOUND;
    }

    private Resolution resolveMember(MemberRefEntry member, int release) throws IOException {
        boolean isInheritable = !member.name().equalsString(ConstantDescs.INIT_NAME);
        Resolution resolution = Resolution.MISSING;
        Set<String> visited = new HashSet<>();
        Deque<ClassEntry> pending = new ArrayDeque<>(List.of(member.owner()));
        while (!pending.isEmpty()) {
            String name = pending.remove().asInternalName();
            if (!visited.add(name)) {
                continue;
            }
            Optional<ClassModel> model = index.findClass(name, release);
            if (model.isEmpty()) {
                resolution = Resolution.UNKNOWN;
            } else if (declaresMember(model.get(), member)) {
                return Resolution.FOUND;
            } else if (isInheritable) {
                model.get().superclass().ifPresent(pending::add);
                pending.addAll(model.get().interfaces());
            }
        }
        return resolution;
    }

    private static boolean declaresMember(ClassModel model, MemberRefEntry member) {
        String name = member.name().stringValue();
        String type = member.type().stringValue();
        return model.methods().stream()
                        .anyMatch(method -> method.methodName().equalsString(name)
                                && method.methodType().equalsString(type))
                || model.fields().stream()
                        .anyMatch(field -> field.fieldName().equalsString(name)
                                && field.fieldType().equalsString(type));
    }

    private static String formatMember(MemberRefEntry member) {
        String owner = member.owner().asInternalName().replace('/', '.');
        String name = member.name().equalsString(ConstantDescs.INIT_NAME)
                ? "new " + owner
                : owner + "." + member.name().stringValue();
        String descriptor = member.type().stringValue();
        return descriptor.startsWith("(")
                ? Stream.of(MethodTypeDesc.ofDescriptor(descriptor).parameterArray())
                        .map(parameter -> parameter.displayName())
                        .collect(joining(", ", name + "(", ")"))
                : name;
    }
}
