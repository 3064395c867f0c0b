package io.github.gluesmith.io.text;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** Reads concatenated Zstandard frames. zstd-jni's own stream can end without an error in a truncated later frame. */
final class ZstdFrameInputStream extends ChunkInputStream {

    private static final int BUFFER_SIZE = 64 << 10;

    private final ReadableByteChannel input;
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final ByteBuffer compressed = ByteBuffer.allocateDirect(BUFFER_SIZE).limit(0);
    private final ByteBuffer decompressed = ByteBuffer.allocateDirect(BUFFER_SIZE);
    private boolean isFrameComplete = true;

    ZstdFrameInputStream(InputStream input) {
        this.input = Channels.newChannel(input);
    }

    @Override
    @Nullable
    ByteBuffer readChunk() throws IOException {
        boolean isAtEnd = false;
        if (!compressed.hasRemaining()) {
            isAtEnd = input.read(compressed.clear()) < 0;
            compressed.flip();
        }
        if (isAtEnd && isFrameComplete) {
            return null;
        }
        try {
            isFrameComplete = context.decompressDirectByteBufferStream(decompressed.clear(), compressed);
        } catch (ZstdException e) {
            throw new IOException("Invalid Zstandard frame", e);
        }
        if (isAtEnd && !isFrameComplete && decompressed.position() == 0) {
            throw new EOFException("Truncated Zstandard frame");
        }
        return decompressed.flip();
    }

    @Override
    public void close() throws IOException {
        context.close();
        input.close();
    }
}
