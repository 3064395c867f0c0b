package io.github.gluesmith.io.text;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyCodec;

/**
 * Reads the length-prefixed chunks that Hadoop's Snappy and LZ4 codecs and snappy-java write. Their own streams end without
 * an error if the input ends within a chunk or its length.
 */
final class BlockInputStream extends ChunkInputStream {

    /** Far above any writer's buffer size. It bounds the allocation for a corrupt length. */
    private static final int MAX_CHUNK_LENGTH = 64 << 20;

    private static final int SNAPPY_JAVA_MAGIC =
            ByteBuffer.wrap(SnappyCodec.getMagicHeader()).getInt();

    @FunctionalInterface
    private interface Decompressor {
        byte[] decompress(byte[] chunk, int maxLength) throws IOException;
    }

    private final DataInputStream input;
    private final Decompressor decompressor;

    /** Hadoop groups chunks into blocks, each of which starts with its decompressed length. */
    private final boolean hasBlocks;

    private int remainingBlockLength;
    private boolean isEmptyBlock;

    private BlockInputStream(InputStream input, Decompressor decompressor, boolean hasBlocks) {
        this.input = new DataInputStream(input);
        this.decompressor = decompressor;
        this.hasBlocks = hasBlocks;
    }

    /** Opens Hadoop's or snappy-java's format. {@code input} supports mark, and starts with {@code signature}. */
    static InputStream openSnappy(InputStream input, byte[] signature) {
        boolean isSnappyJava =
                signature.length >= Integer.BYTES && ByteBuffer.wrap(signature).getInt() == SNAPPY_JAVA_MAGIC;
        return new BlockInputStream(input, BlockInputStream::decompressSnappy, !isSnappyJava);
    }

    /** Opens Hadoop's format. {@code input} supports mark. */
    static InputStream openLz4(InputStream input) {
        return new BlockInputStream(input, BlockInputStream::decompressLz4, true);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    @Override
    @Nullable
    ByteBuffer readChunk() throws IOException {
        while (remainingBlockLength > 0 || !isAtEnd()) {
            int length = input.readInt();
            if (hasBlocks && remainingBlockLength == 0) {
                // Hadoop writes one empty block for an empty file. A run of them is a zero-filled file.
                requireValid(length > 0 || (length == 0 && !isEmptyBlock));
                isEmptyBlock = length == 0;
                remainingBlockLength = length;
            } else if (!hasBlocks && length == SNAPPY_JAVA_MAGIC) {
                input.readFully(new byte[SnappyCodec.headerSize() - Integer.BYTES]);
            } else {
                return decompressChunk(length);
            }
        }
        return null;
    }

    private ByteBuffer decompressChunk(int length) throws IOException {
        requireValid(length > 0 && length <= MAX_CHUNK_LENGTH);
        byte[] chunk = new byte[length];
        input.readFully(chunk);
        int maxLength = hasBlocks ? Math.min(remainingBlockLength, MAX_CHUNK_LENGTH) : MAX_CHUNK_LENGTH;
        ByteBuffer buffer = ByteBuffer.wrap(decompressor.decompress(chunk, maxLength));
        remainingBlockLength -= hasBlocks ? buffer.remaining() : 0;
        return buffer;
    }

    private boolean isAtEnd() throws IOException {
        input.mark(1);
        boolean isAtEnd = input.read() < 0;
        input.reset();
        return isAtEnd;
    }

    private static byte[] decompressSnappy(byte[] chunk, int maxLength) throws IOException {
        int length = Snappy.uncompressedLength(chunk);
        requireValid(length >= 0 && length <= maxLength);
        return Snappy.uncompress(chunk);
    }

    private static byte[] decompressLz4(byte[] chunk, int maxLength) throws IOException {
        try {
            return LZ4Factory.safeInstance().safeDecompressor().decompress(chunk, maxLength);
        } catch (LZ4Exception e) {
            throw new IOException("Invalid LZ4 block", e);
        }
    }

    private static void requireValid(boolean isValid) throws IOException {
        if (!isValid) {
            throw new IOException("Invalid length of a compressed block");
        }
    }
}
