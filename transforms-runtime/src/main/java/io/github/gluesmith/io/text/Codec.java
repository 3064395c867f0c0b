package io.github.gluesmith.io.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.DecompressorStream;
import org.apache.hadoop.io.compress.zlib.BuiltInZlibInflater;
import org.xerial.snappy.SnappyFramedInputStream;

/**
 * The compression formats of text files. Each throws on foreign or truncated input, which several of Hadoop's codecs
 * report as the end of the file.
 */
enum Codec {
    GZIP(".gz"),
    BZIP2(".bz2"),
    DEFLATE(".deflate"),
    ZSTD(".zst"),
    SNAPPY(".snappy"),
    LZ4(".lz4");

    private static final int BUFFER_SIZE = 64 << 10;
    private static final int MAX_SIGNATURE_LENGTH = 16;

    private final String extension;

    Codec(String extension) {
        this.extension = extension;
    }

    static Optional<Codec> findByExtension(Path path) {
        String name = path.getName().toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(codec -> name.endsWith(codec.extension))
                .findFirst();
    }

    /** The decompressed bytes of all the concatenated streams in {@code file}. */
    InputStream decompress(InputStream file) throws IOException {
        InputStream input = new BufferedInputStream(file, BUFFER_SIZE);
        input.mark(MAX_SIGNATURE_LENGTH);
        byte[] signature = input.readNBytes(MAX_SIGNATURE_LENGTH);
        input.reset();
        return switch (this) {
            case GZIP -> new GzipCompressorInputStream(input, true);
            case BZIP2 -> new BZip2CompressorInputStream(input, true);
            case DEFLATE -> new DecompressorStream(input, new BuiltInZlibInflater(), BUFFER_SIZE);
            case ZSTD -> new ZstdFrameInputStream(input);
            case SNAPPY ->
                FramedSnappyCompressorInputStream.matches(signature, signature.length)
                        ? new SnappyFramedInputStream(input)
                        : BlockInputStream.openSnappy(input, signature);
            case LZ4 ->
                FramedLZ4CompressorInputStream.matches(signature, signature.length)
                        ? new FramedLZ4CompressorInputStream(input, true)
                        : BlockInputStream.openLz4(input);
        };
    }
}
