package io.github.gluesmith.io.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes of a sequence of decompressed chunks. */
abstract class ChunkInputStream extends InputStream {

    private ByteBuffer buffer = ByteBuffer.allocate(0);

    /** The next chunk, which may be empty, or null after the last. It may reuse the previous chunk's buffer. */
    abstract @Nullable ByteBuffer readChunk() throws IOException;

    @Override
    public int read() throws IOException {
        return fillBuffer() ? Byte.toUnsignedInt(buffer.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!fillBuffer()) {
            return -1;
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
    }

    private boolean fillBuffer() throws IOException {
        while (!buffer.hasRemaining()) {
            ByteBuffer chunk = readChunk();
            if (chunk == null) {
                return false;
            }
            buffer = chunk;
        }
        return true;
    }
}
