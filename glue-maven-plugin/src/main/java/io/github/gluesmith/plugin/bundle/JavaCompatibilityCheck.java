package io.github.gluesmith.plugin.bundle;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Refuses classes that Glue's JVM cannot load or link. The bytecode version is checked in all libraries, but the use of
 * JDK APIs only in the user's modules: a third-party library may guard a newer call at run time.
 */
final class JavaCompatibilityCheck {

    private final CompileClassPath classPath;
    private final GlueVersion glue;

    JavaCompatibilityCheck(CompileClassPath classPath, GlueVersion glue) {
        this.classPath = classPath;
        this.glue = glue;
    }

    void checkClasses(Map<Library, List<ClassFile>> classes, Problems problems) throws IOException {
        List<ReactorModule> loadableModules = new ArrayList<>();
        classes.forEach((library, files) -> {
            Optional<ReactorModule> module = classPath.modules().stream()
                    .filter(candidate -> candidate.library().equals(library))
                    .findFirst();
            Optional<ClassFile> unloadable =
                    files.stream().filter(file -> file.breaksOn(glue.java())).findFirst();
            if (unloadable.isPresent()) {
                problems.error(Position.NONE, formatVersionError(library, module, unloadable.get()));
            } else if (!files.isEmpty()) {
                module.ifPresent(loadableModules::add);
            }
        });
        if (!loadableModules.isEmpty()) {
            checkApis(loadableModules, classes, problems);
        }
    }

    private void checkApis(List<ReactorModule> modules, Map<Library, List<ClassFile>> classes, Problems problems)
            throws IOException {
        if (!Files.isRegularFile(ClassIndex.JDK_SIGNATURES)) {
            problems.warn(Position.NONE, formatMissingSignaturesWarning());
            return;
        }
        try (ClassIndex index = new ClassIndex(classPath.entries())) {
            if (!index.isInJdk("java/lang/Object", glue.java())) {
                problems.warn(Position.NONE, formatMissingSignaturesWarning());
                return;
            }
            JdkApiCheck check = new JdkApiCheck(index, glue.java());
            for (ReactorModule module : modules) {
                List<String> uses = findMissingApis(module, classes.getOrDefault(module.library(), List.of()), check);
                if (!uses.isEmpty()) {
                    problems.error(
                            Position.NONE,
                            module.library() + " uses APIs of a newer Java, but " + describeJava() + ": "
                                    + Hints.list(uses) + ". Replace them, and set " + formatReleaseSetting()
                                    + ", so that javac reports each use. 'source' and 'target' do not check APIs.");
                }
            }
        }
    }

    private List<String> findMissingApis(ReactorModule module, List<ClassFile> files, JdkApiCheck check)
            throws IOException {
        Set<String> entryNames = files.stream()
                .filter(file -> file.isLoadedOn(glue.java()))
                .map(ClassFile::name)
                .filter(module::ownsClass)
                .collect(Collectors.toSet());
        List<String> uses = new ArrayList<>();
        module.library().forEachFile((name, file) -> {
            Optional<ClassModel> model =
                    entryNames.contains(name) ? ClassIndex.parseClass(Files.readAllBytes(file)) : Optional.empty();
            if (model.isPresent()) {
                String className = model.get().thisClass().asInternalName().replace('/', '.');
                check.findMissingApis(model.get()).forEach(api -> uses.add(api + " in " + className));
            }
        });
        return uses;
    }

    private String formatVersionError(Library library, Optional<ReactorModule> module, ClassFile file) {
        return library + " is compiled for Java " + file.java() + (file.usesPreview() ? " with preview features" : "")
                + " (" + file.className() + "), but " + describeJava() + ". "
                + (module.filter(owner -> owner.ownsClass(file.name())).isPresent()
                        ? "Set " + formatReleaseSetting() + (file.usesPreview() ? ", remove --enable-preview" : "")
                                + ", and run mvn clean."
                        : "Use a version of it that is built for Java " + glue.java() + ".");
    }

    private String formatMissingSignaturesWarning() {
        return "Cannot check that the project uses only the API of Java " + glue.java() + ": "
                + ClassIndex.JDK_SIGNATURES + " is missing or lacks that release. Run Maven on a full JDK, or make "
                + "sure to set " + formatReleaseSetting() + ".";
    }

    private String describeJava() {
        return "Glue " + glue.label() + (glue.isKnown() ? " runs" : " is assumed to run") + " Java " + glue.java();
    }

    private String formatReleaseSetting() {
        return "<maven.compiler.release>" + glue.java() + "</maven.compiler.release> in the <properties> of its POM";
    }
}
