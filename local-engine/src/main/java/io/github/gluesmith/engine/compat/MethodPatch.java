package io.github.gluesmith.engine.compat;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * A change to the bytecode of one JDK method. It uses Spark's copy of ASM, as Java 17 has no class-file API.
 *
 * @param signature the method's name and descriptor, such as {@code toString(D)Ljava/lang/String;}
 * @param code emits the instructions. They can only refer to {@code java.base}.
 */
record MethodPatch(String className, String signature, Position position, Consumer<MethodVisitor> code) {

    enum Position {
        /** In place of the method's body. */
        BODY,
        BEFORE_BODY,
        /** Before each return of an {@code int} or {@code boolean}, with the result on the stack. */
        BEFORE_RETURN
    }

    private static final int MAJOR_VERSION_OFFSET = 6;

    /** Returns a patched copy of {@code classFile}. */
    byte[] applyTo(byte[] classFile) {
        // Spark's ASM rejects class files newer than itself, though the format is the same.
        ByteBuffer input = ByteBuffer.wrap(classFile.clone());
        short majorVersion = input.getShort(MAJOR_VERSION_OFFSET);
        ClassReader reader = new ClassReader(
                input.putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V17).array());
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String generics, String[] exceptions) {
                        MethodVisitor output = super.visitMethod(access, name, descriptor, generics, exceptions);
                        return signature.equals(name + descriptor) ? patchMethod(output) : output;
                    }
                },
                0);
        return ByteBuffer.wrap(writer.toByteArray())
                .putShort(MAJOR_VERSION_OFFSET, majorVersion)
                .array();
    }

    /** Returns the visitor for the original instructions, or null to drop them. */
    private @Nullable MethodVisitor patchMethod(MethodVisitor output) {
        if (position == Position.BODY) {
            output.visitCode();
            code.accept(output);
            output.visitMaxs(0, 0);
            output.visitEnd();
            return null;
        }
        return new MethodVisitor(Opcodes.ASM9, output) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (position == Position.BEFORE_BODY) {
                    code.accept(output);
                }
            }

            @Override
            public void visitInsn(int opcode) {
                if (position == Position.BEFORE_RETURN && opcode == Opcodes.IRETURN) {
                    code.accept(output);
                }
                super.visitInsn(opcode);
            }
        };
    }
}
