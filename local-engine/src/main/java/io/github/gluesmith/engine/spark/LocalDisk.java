package io.github.gluesmith.engine.spark;

import io.github.gluesmith.io.sink.PlainDisk;
import org.apache.hadoop.fs.LocalFileSystem;

/** A {@link PlainDisk} in the form that Hadoop wants for {@code file:} paths. */
public final class LocalDisk extends LocalFileSystem {

    public LocalDisk() {
        super(new PlainDisk());
    }
}
