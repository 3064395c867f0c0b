package io.github.gluesmith.plugin.validate;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has the selected jobs checked, each on the Spark of its Glue version. */
public final class JobChecks {

    private JobChecks() {}

    /**
     * Notes all problems of structure and arguments and, if {@code problems} has no error yet, those of columns and types.
     *
     * @return the columns of the sinks, as far as they can be told
     */
    public static List<Reply.SinkSchema> run(ModuleJobs jobs, Engines engines, Problems problems) throws IOException {
        Map<GlueVersion, List<JobFile>> groups = new LinkedHashMap<>();
        jobs.versions(problems)
                .forEach((job, version) -> groups.computeIfAbsent(version, key -> new ArrayList<>())
                        .add(job));
        boolean structureOnly = problems.hasErrors();
        List<Reply.SinkSchema> schemas = new ArrayList<>();
        for (Map.Entry<GlueVersion, List<JobFile>> group : groups.entrySet()) {
            Request request = new Request.Check(
                    jobs.baseDirectory().toString(), group.getValue(), jobs.parameters(), structureOnly);
            Reply.Checked checked = engines.forVersion(group.getKey()).ask(request, Reply.Checked.class);
            checked.problems().forEach(problems::add);
            schemas.addAll(checked.schemas());
        }
        return schemas;
    }
}
