package io.github.gluesmith.plugin.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles with this JDK's javac, as a user's build does. */
class JavaCompatibilityCheckTest {

    private static final String POM_LINE = "<maven.compiler.release>17</maven.compiler.release>";
    private static final String GET_FIRST = "Object f(List<String> list) { return list.getFirst(); }";

    @TempDir
    Path directory;

    private final List<Library> bundled = new ArrayList<>();
    private final List<ReactorModule> modules = new ArrayList<>();
    private final List<Path> classPath = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Object f(List<String> l) { return l.getFirst(); }                       | java.util.List.getFirst()
            Object f(ArrayList<String> l) { return l.reversed(); }                  | java.util.ArrayList.reversed()
            class Sub extends ArrayList<String> {} Object f(Sub l) { return l.getLast(); } | own.Code$Sub.getLast()
            java.util.function.Function<List<String>, String> f = List::getFirst;   | java.util.List.getFirst()
            int f() { return Math.clamp(1L, 2, 3); }                                | java.lang.Math.clamp(long, int, int)
            Object f = Character.UnicodeScript.KAWI; | java.lang.Character$UnicodeScript.KAWI
            Object f = new java.net.SocketException("a", new Error());              | new java.net.SocketException(String, Throwable)
            void f(java.util.concurrent.ExecutorService e) { try (e) {} }           | java.util.concurrent.ExecutorService.close()
            void f(SequencedMap<String, String> map) {}                             | java.util.SequencedMap
            Object f = new SequencedSet<?>[0][0];                                   | java.util.SequencedSet
            Object f = javax.crypto.KEM.class;                                      | javax.crypto.KEM
            """)
    void refusesANewerApi(String body, String expectedApi) throws IOException {
        addModule(compileLibrary("own", body, 17));

        assertThat(check("5.1"))
                .singleElement()
                .asString()
                .contains("ERROR g:own:1", "runs Java 17: " + expectedApi + " in own.Code. ", POM_LINE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Object f(LinkedList<String> l, Deque<String> d) { return l.getFirst() + d.getLast(); }",
                "class Sub extends ArrayList<String> { public String getFirst() { return null; } } Object f(Sub l) { return l.getFirst(); }",
                "int f(List<String> l, Runnable r, StringBuilder b) { return r.hashCode() + b.length() + l.stream().toList().size(); }",
                "Object f(int[] a, String[][] b) { return b.clone()[a.clone()[0]]; }",
                "int f(java.lang.invoke.MethodHandle m, java.lang.invoke.VarHandle v) throws Throwable { return (int) m.invokeExact(1) + (int) v.get(this); }",
                "record R(int a) {} enum E { A } int f(E e) { return switch (e) { case A -> 1; }; }",
                "Object f = (Runnable & java.io.Serializable) () -> {}; int g(sun.misc.Unsafe u) { return u.pageSize(); }"
            })
    void acceptsTheApiOfJava17(String body) throws IOException {
        addModule(compileLibrary("own", body, 17));

        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void refusesANewerApiInJava8BytecodeForAnUnknownGlueVersion() throws IOException {
        addModule(compileLibrary("own", GET_FIRST, 8));

        assertThat(check("7.0")).singleElement().asString().contains("ERROR", "List.getFirst()", POM_LINE);
    }

    @Test
    void reportsOnlyTheBytecodeVersionOfASiblingJarForJava25() throws IOException {
        Library sibling = compileLibrary("sibling", GET_FIRST, 25);
        addModule(packageJar(sibling), sibling.file());

        assertThat(check("6.1")).singleElement().asString().contains("compiled for Java 25 (sibling.Code)", POM_LINE);
    }

    @Test
    void checksASiblingJarButNotTheClassesShadedIntoIt() throws IOException {
        Library sibling = compileLibrary("sibling", GET_FIRST, 17);
        addModule(packageJar(sibling), sibling.file());
        assertThat(check("5.1")).singleElement().asString().contains("List.getFirst() in sibling.Code");

        Files.delete(sibling.file().resolve("sibling/Code.class"));
        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void acceptsANewerApiInAThirdPartyLibrary() throws IOException {
        bundled.add(compileLibrary("lib", GET_FIRST, 17));
        addModule(compileLibrary("own", "Object f = new lib.Code();", 17));

        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void acceptsANewerApiInAMultiReleaseDirectory() throws IOException {
        Library own = compileLibrary("own", GET_FIRST, 21);
        Path versioned = Files.createDirectories(own.file().resolve("META-INF/versions/21"));
        Files.move(own.file().resolve("own"), versioned.resolve("own"));
        addModule(own);

        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void resolvesInheritedMembersThroughAProvidedJar() throws IOException {
        Library provided = compileLibrary(
                "lib",
                "public static class Rows extends ArrayList<String> { public String getLast() { return null; } }",
                17);
        addModule(
                compileLibrary("own", "Object f(lib.Code.Rows rows) { return rows.getFirst() + rows.getLast(); }", 17));

        classPath.set(0, packageJar(provided).file());
        assertThat(check("5.1")).singleElement().asString().contains(": lib.Code$Rows.getFirst() in own.Code. ");

        classPath.removeFirst();
        assertThat(check("5.1")).isEmpty();
    }

    @Test
    void relocationKeepsTheBytecodeVersion() throws IOException {
        Library own = compileLibrary("own", "record R(int a) {} Runnable f = () -> new R(1);", 17);

        byte[] relocated = Relocation.of(List.of("own"))
                .classFile(Files.readAllBytes(own.file().resolve("own/Code.class")));

        ClassModel model = ClassIndex.parseClass(relocated).orElseThrow();
        assertThat(model.thisClass().asInternalName()).isEqualTo("io/github/gluesmith/relocated/own/Code");
        assertThat(List.of(model.majorVersion(), model.minorVersion())).containsExactly(61, 0);
    }

    private List<String> check(String glue) throws IOException {
        Problems problems = new Problems();
        new GlueFit(new Part(bundled, Relocation.of(List.of())), List.of(), new CompileClassPath(classPath, modules))
                .check(GlueVersion.named(glue), List.of(), problems);
        return problems.all().stream()
                .map(problem -> problem.severity() + " " + problem)
                .toList();
    }

    private void addModule(Library library) {
        addModule(library, library.file());
    }

    private void addModule(Library library, Path outputDirectory) {
        bundled.add(library);
        modules.add(new ReactorModule(library, outputDirectory));
    }

    /** Compiles the class {@code name.Code} with {@code -source} and {@code -target}, and no {@code --release}. */
    private Library compileLibrary(String name, String body, int target) throws IOException {
        Path source = Files.writeString(
                directory.resolve("Code.java"),
                "package " + name + "; import java.util.*; public class Code { " + body + " }");
        Path output = directory.resolve(name);
        runTool(
                "javac",
                "-proc:none",
                "-source",
                target,
                "-target",
                target,
                "-d",
                output,
                "-cp",
                directory.resolve("lib"),
                source);
        classPath.add(output);
        return new Library("g", name, "1", output);
    }

    private Library packageJar(Library library) {
        Path jar = directory.resolve(library.artifactId() + ".jar");
        runTool("jar", "cf", jar, "-C", library.file(), ".");
        return new Library("g", library.artifactId(), "1", jar);
    }

    private static void runTool(String name, Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int exitCode = ToolProvider.findFirst(name)
                .orElseThrow()
                .run(writer, writer, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(exitCode).as(output.toString()).isZero();
    }
}
