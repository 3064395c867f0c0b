package io.github.gluesmith.plugin.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Channel;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.cache.Shelf;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnginePoolTest {

    /** Answers Describe with its process and a property. A Check makes it crash or die, as its folder's name says. */
    static final class SmallEngine {

        private SmallEngine() {}

        public static void main(String[] args) throws IOException {
            Channel channel = new Channel(System.in, System.out, line -> {});
            for (var next = channel.receive(Call.class); next.isPresent(); next = channel.receive(Call.class)) {
                channel.send(new Reply.Progress("half way"));
                System.out.print("stray words");
                if (!(next.get().request() instanceof Request.Check check)) {
                    channel.send(new Reply.Described(List.of(Map.of(
                            "pid",
                            "" + ProcessHandle.current().pid(),
                            "odd",
                            System.getProperty("odd", ""),
                            "jvmOptions",
                            String.join(
                                    " ", ManagementFactory.getRuntimeMXBean().getInputArguments()),
                            "codeCache",
                            codeCacheBytes()))));
                } else if (check.baseDirectory().equals("crash")) {
                    channel.send(new Reply.Crashed("Out of luck"));
                } else {
                    System.err.println("last words");
                    System.exit(3);
                }
            }
        }

        private static String codeCacheBytes() {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("ReservedCodeCacheSize")
                    .getValue();
        }
    }

    private final EnginePool pool = new EnginePool(SmallEngine.class.getName());

    private final List<String> progress = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        pool.close();
    }

    @Test
    void equalLaunchesShareAnEngineUntilThePoolCloses() throws IOException {
        long first = pid(engine());

        assertThat(pid(engine())).isEqualTo(first);
        assertThat(pid(engine("-XX:+UseParallelGC"))).isNotEqualTo(first);

        assertThat(ProcessHandle.of(first)).isPresent();
        pool.close();
        assertThat(ProcessHandle.of(first)).isEmpty();
    }

    @Test
    void anEngineForLargeSamplesReplacesOneForSmallAndServesBoth() throws IOException {
        long small = pid(engine());
        long large = pid(pool.client(need(false), List.of(), progress::add));

        assertThat(ProcessHandle.of(small)).isEmpty();
        assertThat(pid(engine())).isEqualTo(large);
        assertThat(progress).containsExactly("half way", "half way", "half way");
    }

    @Test
    void anEngineIsReplacedOnceItHasLoadedManyVersionsOfTheCode() throws IOException {
        List<Long> pids = new ArrayList<>();
        for (int version = 0; version <= EnginePool.MOST_CODE_CHANGES; version++) {
            EngineClient engine =
                    pool.client(need(true), List.of(new Call.Entry("classes", "v" + version)), line -> {});
            pids.add(pid(engine));
            assertThat(pid(engine)).isEqualTo(pids.get(version));
        }

        assertThat(pids.subList(0, EnginePool.MOST_CODE_CHANGES)).containsOnly(pids.getFirst());
        assertThat(ProcessHandle.of(pids.getFirst())).isEmpty();
    }

    @Test
    void aQuickEngineHasRoomForAllThatALongWatchCompiles() throws IOException {
        assertThat(Long.parseLong((String) describe(engine()).get("codeCache"))).isGreaterThan(200L << 20);
    }

    @Test
    void anEngineOnJava25LoadsTheJava17Agent() throws IOException {
        assertThat((String) describe(engine()).get("jvmOptions"))
                .contains("-javaagent:engine-agent.jar", "-XX:DisableIntrinsic");
    }

    @Test
    void argumentsArriveAsTheyAre() throws IOException {
        String odd = "C:\\new dir\\ \"a\" #b @c 'd'";

        assertThat(describe(engine("-Dodd=" + odd))).containsEntry("odd", odd);
    }

    @Test
    void aCrashOrDeathPointsToTheLogAndTheNextGoalGetsANewEngine() throws IOException {
        EngineClient engine = engine();

        assertThatThrownBy(() -> engine.ask(check("crash"))).hasMessageContainingAll("Out of luck", log().toString());
        assertThatThrownBy(() -> engine.ask(check("die"))).hasMessageContainingAll("exit code 3", log().toString());
        assertThat(log()).content().contains("stray words", "last words");
        assertThat(ProcessHandle.of(pid(engine()))).isPresent();
    }

    @Test
    void aJvmThatCannotStartLeavesItsReasonInTheLog() {
        assertThatThrownBy(() -> describe(engine("-Xmx1k"))).hasMessageContaining("stopped with exit code 1");
        assertThat(log()).content().contains("heap");
    }

    private EngineClient engine(String... jvmArguments) {
        return pool.client(need(true, jvmArguments), List.of(), progress::add);
    }

    private EnginePool.Need need(boolean small, String... jvmArguments) {
        List<Path> classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList();
        Launch launch = new Launch(Jdk.current(), List.of(jvmArguments), classPath, small);
        return new EnginePool.Need(launch, new ClassArchives(new Shelf(folder, 1)), Start.WITHOUT_SPARK, log());
    }

    private Path log() {
        return folder.resolve("with space/engine.log");
    }

    private static Request check(String folder) {
        return new Request.Check(folder, List.of(), Map.of(), true);
    }

    private static Map<String, Object> describe(EngineClient engine) throws IOException {
        return engine.ask(new Request.Describe(), Reply.Described.class)
                .transforms()
                .getFirst();
    }

    private static long pid(EngineClient engine) throws IOException {
        return Long.parseLong((String) describe(engine).get("pid"));
    }
}
