package io.github.gluesmith.io.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses a file whose first bytes contradict its {@code encoding}. UTF-16 and windows-1252 decode almost any bytes. */
final class EncodingValidator {

    private static final int SIGNATURE_LENGTH = 8;
    private static final int UTF_16_SAMPLE_LENGTH = 4096;

    /** Decoded with the wrong byte order or width, text has none of the ASCII syntax of CSV and JSON. */
    private static final Pattern SYNTAX = Pattern.compile("[\\r\\n\\t,;|\"{\\[]|^\\p{ASCII}{2}|^\\p{ASCII}?$");

    private static final Pattern ASCII_IN_UTF_16 = Pattern.compile("((?!00)..00){4}|(00(?!00)..){4}");

    private EncodingValidator() {}

    /** Returns a stream of all of {@code bytes}, which must be at the start of the file. */
    static InputStream validate(InputStream bytes, Charset charset, Split split) throws IOException {
        boolean isUtf16 = charset.name().contains("UTF-16");
        int length = isUtf16 ? UTF_16_SAMPLE_LENGTH : SIGNATURE_LENGTH;
        PushbackInputStream stream = new PushbackInputStream(bytes, length);
        byte[] sample = stream.readNBytes(length);
        stream.unread(sample);
        String hex = HexFormat.of().formatHex(sample, 0, Math.min(sample.length, SIGNATURE_LENGTH));
        String marked = hex.startsWith("efbbbf") ? "UTF-8" : hex.matches("(fffe|feff).*") ? "UTF-16" : "";
        if (!charset.name().replace("UTF-32", "UTF-16").contains(marked)) {
            throw split.failure(
                    1,
                    "It is not " + charset + " text, as it starts with the byte-order mark of " + marked
                            + ". Set 'encoding: " + marked + "', or save it as " + charset + ".");
        }
        boolean isMarkDecisive = !marked.isEmpty() && charset.equals(StandardCharsets.UTF_16);
        if (isUtf16
                ? !isMarkDecisive && !hasSyntax(sample, charset)
                : ASCII_IN_UTF_16.matcher(hex).matches()) {
            Charset likely = List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE).stream()
                    .filter(candidate -> hasSyntax(sample, candidate))
                    .findFirst()
                    .orElse(StandardCharsets.UTF_8);
            throw split.failure(
                    1,
                    "Its first bytes are not " + charset + " text. If it is " + likely + ", set 'encoding: " + likely
                            + "'.");
        }
        return stream;
    }

    private static boolean hasSyntax(byte[] sample, Charset charset) {
        return SYNTAX.matcher(new String(sample, charset).replace("\uFEFF", "")).find();
    }
}
