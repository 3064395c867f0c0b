package io.github.gluesmith.io.sink;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** A local disk as seen by a process that is killed after a number of changes: from then on it changes nothing. */
public final class MortalFileSystem extends RawLocalFileSystem {

    private static final String LIFE = "test.mortal.changes";

    private static final String UNDELETABLE_PATTERN = "test.mortal.undeletable";

    /** Settings under which each {@code FileSystem.get} starts a new life. */
    public static Configuration killedAfter(int changes) {
        Configuration hadoop = new Configuration(false);
        hadoop.setClass("fs.file.impl", MortalFileSystem.class, FileSystem.class);
        hadoop.setBoolean("fs.file.impl.disable.cache", true);
        hadoop.set(LIFE, UUID.randomUUID().toString());
        LIVES.put(hadoop.get(LIFE), new AtomicInteger(changes));
        return hadoop;
    }

    /** Settings under which, besides, deleting a path that matches {@code pattern} returns false. */
    public static Configuration failDeletes(Configuration hadoop, String pattern) {
        hadoop.set(UNDELETABLE_PATTERN, pattern);
        return hadoop;
    }

    private static final Map<String, AtomicInteger> LIVES = new ConcurrentHashMap<>();

    private void change() {
        if (LIVES.get(getConf().get(LIFE)).getAndDecrement() <= 0) {
            throw new Killed();
        }
    }

    @Override
    public FSDataOutputStream create(
            Path file, boolean overwrite, int bufferSize, short replication, long blockSize, Progressable progress)
            throws IOException {
        change();
        FSDataOutputStream out = super.create(file, overwrite, bufferSize, replication, blockSize, progress);
        // A kill can also leave the file created and still empty.
        change();
        return out;
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        change();
        return super.rename(source, target);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        change();
        return !path.toString().matches(getConf().get(UNDELETABLE_PATTERN, "")) && super.delete(path, recursive);
    }

    /** Spares the tests a chmod process for each file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    static final class Killed extends RuntimeException {}
}
