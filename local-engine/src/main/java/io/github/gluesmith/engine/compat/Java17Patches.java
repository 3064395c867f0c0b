package io.github.gluesmith.engine.compat;

import static io.github.gluesmith.engine.compat.MethodPatch.Position.BEFORE_BODY;
import static io.github.gluesmith.engine.compat.MethodPatch.Position.BEFORE_RETURN;
import static io.github.gluesmith.engine.compat.MethodPatch.Position.BODY;
import static org.apache.xbean.asm9.Opcodes.ALOAD;
import static org.apache.xbean.asm9.Opcodes.ARETURN;
import static org.apache.xbean.asm9.Opcodes.ASTORE;
import static org.apache.xbean.asm9.Opcodes.DUP;
import static org.apache.xbean.asm9.Opcodes.F_SAME;
import static org.apache.xbean.asm9.Opcodes.GETSTATIC;
import static org.apache.xbean.asm9.Opcodes.IFEQ;
import static org.apache.xbean.asm9.Opcodes.IF_ACMPNE;
import static org.apache.xbean.asm9.Opcodes.ILOAD;
import static org.apache.xbean.asm9.Opcodes.INEG;
import static org.apache.xbean.asm9.Opcodes.INVOKESPECIAL;
import static org.apache.xbean.asm9.Opcodes.INVOKESTATIC;
import static org.apache.xbean.asm9.Opcodes.INVOKEVIRTUAL;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.NEW;
import static org.apache.xbean.asm9.Opcodes.RETURN;

import java.util.List;
import java.util.Map;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Type;

/** The JDK methods whose results have changed since Java 17, each with the code that restores them. */
final class Java17Patches {

    /** Has Java 17's algorithm for the digits of a double or float, which {@code DecimalFormat} still uses. */
    static final String LEGACY_CONVERTER = "jdk/internal/math/FloatingDecimal";

    static final String LEGACY_CONVERTER_METHOD = "toJavaFormatString";

    private static final String STRING = "Ljava/lang/String;";
    private static final String BIG_DECIMAL = "java/math/BigDecimal";
    private static final String ZONE_ID = "java/time/ZoneId";

    private static final Map<String, String> SHORT_ZONE_OFFSETS =
            Map.of("EST", "-05:00", "MST", "-07:00", "HST", "-10:00");

    private Java17Patches() {}

    /** Since Java 19 the shortest digits are printed: 2.0E23, where Java 17 prints 1.9999999999999998E23. */
    static List<MethodPatch> createFloatingPointPatches() {
        return List.of(
                patchToString("java.lang.Double", Type.DOUBLE_TYPE),
                patchToString("java.lang.Float", Type.FLOAT_TYPE),
                patchAppend(Type.DOUBLE_TYPE),
                patchAppend(Type.FLOAT_TYPE),
                patchBigDecimalValueOf(),
                patchFormatterDigits());
    }

    private static MethodPatch patchToString(String className, Type type) {
        return new MethodPatch(className, "toString(" + type + ")" + STRING, BODY, code -> {
            emitLegacyString(code, type, 0);
            code.visitInsn(ARETURN);
        });
    }

    private static MethodPatch patchAppend(Type type) {
        String builder = "java/lang/AbstractStringBuilder";
        String returnType = "L" + builder + ";";
        return new MethodPatch(builder.replace('/', '.'), "append(" + type + ")" + returnType, BODY, code -> {
            code.visitVarInsn(ALOAD, 0);
            emitLegacyString(code, type, 1);
            code.visitMethodInsn(INVOKEVIRTUAL, builder, "append", "(" + STRING + ")" + returnType, false);
            code.visitInsn(ARETURN);
        });
    }

    private static MethodPatch patchBigDecimalValueOf() {
        return new MethodPatch("java.math.BigDecimal", "valueOf(D)Ljava/math/BigDecimal;", BODY, code -> {
            emitLegacyDecimal(code);
            code.visitInsn(ARETURN);
        });
    }

    /** {@code %e}, {@code %f} and {@code %g} round the significand, exponent and precision that this method sets. */
    private static MethodPatch patchFormatterDigits() {
        String result = "jdk/internal/math/FormattedFPDecimal";
        return new MethodPatch("jdk.internal.math.DoubleToDecimal", "split(DL" + result + ";)V", BODY, code -> {
            int resultSlot = 2;
            int decimalSlot = 3;
            emitLegacyDecimal(code);
            code.visitMethodInsn(INVOKEVIRTUAL, BIG_DECIMAL, "stripTrailingZeros", "()Ljava/math/BigDecimal;", false);
            code.visitVarInsn(ASTORE, decimalSlot);
            code.visitVarInsn(ALOAD, resultSlot);
            code.visitVarInsn(ALOAD, decimalSlot);
            code.visitMethodInsn(INVOKEVIRTUAL, BIG_DECIMAL, "unscaledValue", "()Ljava/math/BigInteger;", false);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/math/BigInteger", "longValue", "()J", false);
            code.visitVarInsn(ALOAD, decimalSlot);
            code.visitMethodInsn(INVOKEVIRTUAL, BIG_DECIMAL, "scale", "()I", false);
            code.visitInsn(INEG);
            code.visitVarInsn(ALOAD, decimalSlot);
            code.visitMethodInsn(INVOKEVIRTUAL, BIG_DECIMAL, "precision", "()I", false);
            code.visitMethodInsn(INVOKEVIRTUAL, result, "set", "(JII)V", false);
            code.visitInsn(RETURN);
        });
    }

    /** Since Java 19 the regex {@code \b} counts only ASCII as word characters; Java 17 counts all letters and digits. */
    static MethodPatch patchWordBoundary() {
        return new MethodPatch("java.util.regex.Pattern$Bound", "isWord(I)Z", BEFORE_RETURN, code -> {
            code.visitVarInsn(ILOAD, 1);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Character", "isLetterOrDigit", "(I)Z", false);
            code.visitInsn(IOR);
        });
    }

    /** Java 17's {@code ZoneId.SHORT_IDS} maps three IDs to fixed offsets; Java 25's to regions with a history. */
    static MethodPatch patchShortZoneIds() {
        String returnType = "L" + ZONE_ID + ";";
        String signature = "of(" + STRING + "Ljava/util/Map;)" + returnType;
        return new MethodPatch(
                "java.time.ZoneId",
                signature,
                BEFORE_BODY,
                code -> SHORT_ZONE_OFFSETS.forEach((id, offset) -> {
                    Label noMatch = new Label();
                    code.visitVarInsn(ALOAD, 1);
                    code.visitFieldInsn(GETSTATIC, ZONE_ID, "SHORT_IDS", "Ljava/util/Map;");
                    code.visitJumpInsn(IF_ACMPNE, noMatch);
                    code.visitLdcInsn(id);
                    code.visitVarInsn(ALOAD, 0);
                    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z", false);
                    code.visitJumpInsn(IFEQ, noMatch);
                    code.visitLdcInsn(offset);
                    code.visitMethodInsn(INVOKESTATIC, ZONE_ID, "of", "(" + STRING + ")" + returnType, false);
                    code.visitInsn(ARETURN);
                    code.visitLabel(noMatch);
                    code.visitFrame(F_SAME, 0, null, 0, null);
                }));
    }

    /** Pushes Java 17's string for the double or float in local variable {@code slot}. */
    private static void emitLegacyString(MethodVisitor code, Type type, int slot) {
        code.visitVarInsn(type.getOpcode(ILOAD), slot);
        code.visitMethodInsn(INVOKESTATIC, LEGACY_CONVERTER, LEGACY_CONVERTER_METHOD, "(" + type + ")" + STRING, false);
    }

    /** Pushes the {@code BigDecimal} of Java 17's string for the double in local variable 0. */
    private static void emitLegacyDecimal(MethodVisitor code) {
        code.visitTypeInsn(NEW, BIG_DECIMAL);
        code.visitInsn(DUP);
        emitLegacyString(code, Type.DOUBLE_TYPE, 0);
        code.visitMethodInsn(INVOKESPECIAL, BIG_DECIMAL, "<init>", "(" + STRING + ")V", false);
    }
}
