package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.plugin.jobs.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that a module's classes folder is made from. */
record ModuleSources(Path baseDirectory, List<Path> codeRoots, List<Path> resourceRoots) {

    /** Also looks beside src/main/java, where the compilers of other languages find their sources. */
    boolean hasCode() throws IOException {
        Path jobs = baseDirectory.resolve(JobFolder.PATH);
        return !filesIn(codeRoots).isEmpty()
                || filesIn(List.of(baseDirectory.resolve("src/main"))).stream()
                        .anyMatch(file ->
                                !file.startsWith(jobs) && resourceRoots.stream().noneMatch(file::startsWith));
    }

    boolean hasResources() {
        return resourceRoots.stream().anyMatch(Files::exists);
    }

    /** Leaves the resources. When a module's last source is gone, the compiler plugin does nothing, not even this. */
    void deleteCompiledClasses(Path classes) throws IOException {
        for (Path file : filesIn(List.of(classes))) {
            Path name = classes.relativize(file);
            if (name.toString().endsWith(".class")
                    && resourceRoots.stream().map(root -> root.resolve(name)).noneMatch(Files::exists)) {
                Files.delete(file);
            }
        }
    }

    private static List<Path> filesIn(List<Path> folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            files.addAll(FileTrees.filesAt(folder));
        }
        files.removeIf(file -> file.getFileName().toString().startsWith("."));
        return files;
    }
}
