package io.github.gluesmith.it.manual;

import java.util.List;

/** Snippets that {@link ManualIT} leaves alone, and why. Where a reader would assume otherwise, the page says so. */
record NotRun(String page, String pattern, String reason) {

    private static final String BUILDS_GLUESMITH = "builds Gluesmith itself, as the scripts in .ci do";

    static final List<NotRun> ALL = List.of(
            new NotRun("README.md", "mvn ...-DskipTests ...", BUILDS_GLUESMITH),
            new NotRun("CONTRIBUTING.md", "mvn ...", BUILDS_GLUESMITH),
            new NotRun("docs/installing.md", "mvn -DskipTests ...", BUILDS_GLUESMITH),
            new NotRun("docs/installing.md", "<settings>...", "would replace the settings that lead to a mirror"),
            new NotRun("docs/performance.md", "...", "is a benchmark"),
            new NotRun("docs/reconciliation.md", "Reconciled ...", "is a log; ReconciledRunTest checks its lines"),
            new NotRun("docs/real-account.md", "integration-tests/real-account ...", ".ci/moto runs it on moto"),
            new NotRun("localstack/README.md", "...", "needs Docker and a LocalStack licence"),
            new NotRun("docs/access.md", "name: Deploy...", "needs GitHub Actions"),
            new NotRun("docs/access.md", "...sts:AssumeRoleWithWebIdentity...", "needs GitHub's tokens and IAM"),
            new NotRun(
                    "docs/access.md", "...iam:PassRole...", "needs IAM; DeployerPolicyIT holds it against our calls"),
            new NotRun("docs/terraform-and-cdk.md", "locals ...", "needs Terraform and AWS; PlanIT checks its keys"),
            new NotRun("docs/terraform-and-cdk.md", "import ...", "needs CDK and AWS; PlanIT checks its keys"),
            new NotRun("docs/coming-from-glue.md", "args = ...", "needs Glue's own Python library"),
            new NotRun(
                    "docs/iceberg.md", "spark-submit --packages ...", "downloads past Maven; IcebergIT uses --jars"));

    static boolean lists(Snippet snippet) {
        return ALL.stream().anyMatch(entry -> entry.covers(snippet));
    }

    boolean covers(Snippet snippet) {
        return snippet.page().equals(page) && snippet.matches(pattern);
    }
}
