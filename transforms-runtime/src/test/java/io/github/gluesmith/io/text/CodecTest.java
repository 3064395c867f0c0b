package io.github.gluesmith.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.gluesmith.io.TestSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

@ParameterizedClass
@ValueSource(
        strings = {
            "a.gz",
            "a.bz2",
            "a.deflate",
            "a.zst",
            "a.snappy",
            "java.snappy",
            "framed.snappy",
            "a.lz4",
            "framed.lz4"
        })
class CodecTest {

    private static final String TEXT = "{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n";

    private final String fileName;

    CodecTest(String fileName) {
        this.fileName = fileName;
    }

    @Test
    void sourceReadsEveryRow(@TempDir Path directory) throws IOException {
        TestSource source = new TestSource("json", directory).schema("n INT");

        assertThat(source.file(fileName, compress(TEXT)).rows()).hasSize(3);
        assertThat(source.file(fileName, TEXT).failure()).contains(fileName, "compression");
    }

    @Test
    void readsEmptyLargeAndConcatenatedStreams() throws IOException {
        String large = TEXT.repeat(15_000);

        assertThat(decompress(compress(""))).isEmpty();
        assertThat(decompress(ArrayUtils.addAll(compress(large), compress(TEXT))))
                .isEqualTo(large + TEXT);
    }

    @Test
    void refusesTruncatedStream() throws IOException {
        byte[] bytes = compress(TEXT);
        byte[] empty = compress("");
        for (int length = 1; length < bytes.length; length++) {
            byte[] prefix = Arrays.copyOf(bytes, length);
            // Snappy has no trailer, so its header alone is a valid empty file.
            if (!Arrays.equals(prefix, empty)) {
                assertThatIOException().as("%d bytes", length).isThrownBy(() -> decompress(prefix));
            }
            if (!fileName.endsWith(".snappy") || length > empty.length) {
                assertThatIOException()
                        .as("%d bytes of the second stream", length)
                        .isThrownBy(() -> decompress(ArrayUtils.addAll(bytes, prefix)));
            }
        }
    }

    @Test
    void refusesForeignBytes() throws IOException {
        byte[] appended = ArrayUtils.addAll(compress(TEXT), TEXT.getBytes(UTF_8));

        assertThatIOException().isThrownBy(() -> decompress(new byte[64]));
        assertThatIOException().isThrownBy(() -> decompress(appended));
    }

    private String decompress(byte[] bytes) throws IOException {
        Codec codec =
                Codec.findByExtension(new org.apache.hadoop.fs.Path(fileName)).orElseThrow();
        try (InputStream input = codec.decompress(new ByteArrayInputStream(bytes))) {
            return new String(input.readAllBytes(), UTF_8);
        }
    }

    private byte[] compress(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream output = switch (fileName) {
            case "a.zst" -> new ZstdOutputStream(bytes);
            case "java.snappy" -> new SnappyOutputStream(bytes);
            case "framed.snappy" -> new SnappyFramedOutputStream(bytes);
            case "framed.lz4" -> new LZ4FrameOutputStream(bytes);
            default ->
                new CompressionCodecFactory(new Configuration())
                        .getCodec(new org.apache.hadoop.fs.Path(fileName))
                        .createOutputStream(bytes);
        }) {
            output.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
