package io.github.gluesmith.engine;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Channel;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.engine.spark.LocalSpark;
import io.github.gluesmith.io.Parallel;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/** Answers the plugin's requests, one at a time, until its input closes. */
public final class Engine {

    private Engine() {}

    public static void main(String[] args) {
        // Only the channel gets the real streams: what users' code prints goes to the log.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        System.getProperties().putIfAbsent("log4j2.configurationFile", "gluesmith-engine-log4j2.properties");
        LocalSpark spark = new LocalSpark();
        spark.startEarly(Start.valueOf(args[0]));
        Channel channel = new Channel(
                new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out), System.err::println);

        BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
        new Thread(() -> serve(calls, channel, spark), "gluesmith-engine").start();
        ShutdownWatchdog watchdog = new ShutdownWatchdog(Duration.ofSeconds(10));
        int status = 1;
        // This thread keeps reading, so that the engine ends with Maven even in the middle of a run.
        try {
            for (var next = channel.receive(Call.class); next.isPresent(); next = channel.receive(Call.class)) {
                calls.add(next.get());
            }
            status = 0;
        } catch (IOException | RuntimeException | Error e) {
            e.printStackTrace(System.err);
        } finally {
            watchdog.exit(status);
        }
    }

    private static void serve(BlockingQueue<Call> calls, Channel channel, LocalSpark spark) {
        try {
            while (true) {
                Call call = calls.take();
                Thread.currentThread().setContextClassLoader(spark.prepareFor(call.classPath()));
                FutureTask<Reply> work =
                        new FutureTask<>(() -> Parallel.onDeepStack(() -> Answers.to(call.request(), spark)));
                new Thread(work, "gluesmith-request").start();
                channel.send(Progress.await(work, spark, channel));
            }
        } catch (Exception e) {
            e.printStackTrace(System.err);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
