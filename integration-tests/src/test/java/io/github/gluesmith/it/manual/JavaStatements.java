package io.github.gluesmith.it.manual;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles and runs a snippet of imports and statements, which may use a session named {@code spark}. */
final class JavaStatements {

    private JavaStatements() {}

    /** The value of {@code expression} after the snippet's statements. */
    static Object evaluate(Snippet snippet, String expression, Path folder) throws Exception {
        Map<Boolean, String> isImport =
                snippet.text().lines().collect(partitioningBy(line -> line.startsWith("import "), joining("\n")));
        Path source = Files.writeString(folder.resolve("Example.java"), """
                %s
                public class Example implements java.util.concurrent.Callable<Object> {
                    public Object call() {
                        var spark = %s.session();
                        %s
                        return %s;
                    }
                }
                """.formatted(
                        isImport.get(true), TestSpark.class.getName(), isImport.get(false), expression));

        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-proc:none", source.toString());
        assertThat(status).as("%s%n%s", snippet, messages).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return ((Callable<?>) loader.loadClass("Example").getConstructor().newInstance()).call();
        }
    }
}
