package io.github.gluesmith.io.text;

import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Opens the splits of one source as text. */
public final class TextFiles {

    /** The most characters in one record. */
    public static final int LONGEST_RECORD = 16_000_000;

    private static final int BYTE_ORDER_MARK = 0xFEFF;

    /** Unicode reserves this for a program's own use, so it is not in the text. */
    private static final String BAD_BYTES = "\uFFFF";

    private final Configuration hadoop;
    private final Charset charset;

    /** Something to do with the text of a split. */
    @FunctionalInterface
    public interface Work<T> {
        T on(Reader text) throws IOException;
    }

    TextFiles(Configuration hadoop, Charset charset) {
        this.hadoop = hadoop;
        this.charset = charset;
    }

    public static TextFiles of(SparkSession spark, Arguments options) {
        return new TextFiles(spark.sparkContext().hadoopConfiguration(), options.get(FormatOptions.ENCODING));
    }

    public static ProblemException tooLong(Split split, long line) {
        return split.failure(line, "The record is longer than the limit of " + LONGEST_RECORD + " characters.");
    }

    public <T> T read(Split split, Work<T> work) {
        try (Reader text = open(split)) {
            return work.on(text);
        } catch (IOException e) {
            throw failure(split, e);
        }
    }

    /** The text of a split. Bytes that are not in the encoding throw, and {@link #failure} explains them. */
    Reader open(Split split) throws IOException {
        return open(split, charset.newDecoder());
    }

    Charset charset() {
        return charset;
    }

    boolean isCompressed(Path path) {
        return Codec.findByExtension(path).isPresent();
    }

    /** Whether the start of a line can be found from the middle of the file. */
    boolean canSeekLines(Path path) {
        return !isCompressed(path) && charset.canEncode() && Arrays.equals("\n".getBytes(charset), new byte[] {'\n'});
    }

    ProblemException failure(Split split, IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return split.failure(
                    firstBadLine(split),
                    "It is not " + charset + " text. Set 'encoding' to what the file was saved in, such as"
                            + " windows-1252 or UTF-16.");
        }
        return new ProblemException(
                Position.NONE,
                "Cannot read " + split.name() + ": " + Hints.escapeControlCharacters(cause.toString())
                        + ". Check that the file is whole and readable"
                        + (isCompressed(split.path()) ? ", and that its extension matches its compression." : "."),
                cause);
    }

    /** A decoder fails a buffer ahead of its reader, so the line takes a second look. */
    private long firstBadLine(Split split) {
        CharsetDecoder marking = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(BAD_BYTES);
        try (LineNumberReader text = new LineNumberReader(open(split, marking))) {
            int c;
            do {
                c = text.read();
            } while (c >= 0 && c != BAD_BYTES.charAt(0));
            return text.getLineNumber() + 1L;
        } catch (IOException e) {
            throw failure(split, e);
        }
    }

    private Reader open(Split split, CharsetDecoder decoder) throws IOException {
        FileSystem fs = split.path().getFileSystem(hadoop);
        // Hadoop's local checksum files would reject a sample that has been edited by hand.
        FSDataInputStream file = (fs instanceof LocalFileSystem local ? local.getRaw() : fs).open(split.path());
        try {
            Optional<Codec> codec = Codec.findByExtension(split.path());
            InputStream bytes = codec.isPresent() ? codec.get().decompress(file) : new SplitStream(file, split);
            PushbackReader text = new PushbackReader(new InputStreamReader(
                    split.start() == 0 ? EncodingValidator.validate(bytes, charset, split) : bytes, decoder));
            int first = text.read();
            if (first >= 0 && first != BYTE_ORDER_MARK) {
                text.unread(first);
            }
            return text;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }
}
