package io.github.gluesmith.plugin.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class TransformIndexTest {

    private static final String BASE = "io/github/gluesmith/transform/GlueTransform";

    @TempDir
    Path classes;

    @TempDir
    Path index;

    private void compile(int access, String name, String parent, String constructor) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, access, "my/" + name, null, parent, null);
        writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", constructor, null, null);
        Files.write(classes.resolve(name + ".class"), writer.toByteArray());
    }

    @Test
    void listsTheTransformsThatCanBeNamed() throws IOException {
        compile(Opcodes.ACC_PUBLIC, "Plain", "java/lang/Object", "()V");
        assertThat(TransformIndex.write(classes, index)).isEmpty();

        compile(Opcodes.ACC_ABSTRACT, "Shared", BASE, "(I)V");
        compile(Opcodes.ACC_PUBLIC, "Mask", "my/Shared", "()V");
        compile(Opcodes.ACC_PUBLIC, "Greet", BASE, "()V");
        compile(0, "Plain$1", BASE, "()V");

        assertThat(TransformIndex.write(classes, index)
                        .orElseThrow()
                        .resolve("META-INF/services/" + BASE.replace('/', '.')))
                .hasContent("my.Greet\nmy.Mask\n");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void findsThemThroughALinkAsABundleDoes(@TempDir Path target) throws IOException {
        compile(Opcodes.ACC_PUBLIC, "Greet", BASE, "()V");

        assertThat(TransformIndex.write(Files.createSymbolicLink(target.resolve("classes"), classes), index))
                .isPresent();
    }

    @Test
    void oneThatCannotBeMadeIsNamed() throws IOException {
        compile(0, "Hidden", BASE, "()V");
        compile(Opcodes.ACC_PUBLIC, "Needy", BASE, "(I)V");
        assertThatThrownBy(() -> TransformIndex.write(classes, index))
                .hasMessageContainingAll("my.Hidden", "my.Needy", "Make the class public");
    }
}
