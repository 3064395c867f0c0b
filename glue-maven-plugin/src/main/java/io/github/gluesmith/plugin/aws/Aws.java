package io.github.gluesmith.plugin.aws;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.net.URI;
import java.time.Duration;
import java.util.stream.Stream;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.OperationTimeoutException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityResponse;
import software.amazon.awssdk.utils.IoUtils;
import software.amazon.awssdk.utils.Lazy;

/** The clients of one account and region. There is no way to a client that skips the {@code accountId} guard. */
public final class Aws implements AutoCloseable {

    private static final int MOST_GLUE_ATTEMPTS = 8;

    private final AwsSettings settings;
    private final Uploads uploads;
    private final Region region;
    private final AwsCredentialsProvider credentials;
    private final Lazy<GetCallerIdentityResponse> caller = new Lazy<>(this::askWhoCalls);

    // A client takes a few tenths of a second to load, so a goal pays only for those it uses.
    private final Lazy<GlueClient> glue =
            new Lazy<>(() -> client(GlueClient.builder().overrideConfiguration(Aws::outlastThrottling)));
    private final Lazy<CloudWatchLogsClient> logs = new Lazy<>(() -> client(CloudWatchLogsClient.builder()));
    private final Lazy<S3Client> s3 = new Lazy<>(this::newS3Client);

    private Aws(AwsSettings settings, Uploads uploads) {
        this.settings = settings;
        this.uploads = uploads;
        this.credentials = Credentials.find(settings.profile());
        this.region = settings.region().map(Region::of).orElseGet(() -> defaultRegion(settings));
    }

    public static Aws connect(AwsSettings settings) {
        return connect(settings, Uploads.PLAIN);
    }

    /** Finds credentials and region, asks AWS whose they are, and refuses an account that the settings rule out. */
    public static Aws connect(AwsSettings settings, Uploads uploads) {
        Aws aws = new Aws(settings, uploads);
        try {
            aws.requireAllowedAccount();
            return aws;
        } catch (RuntimeException e) {
            aws.close();
            throw e;
        }
    }

    public GlueClient glue() {
        return glue.getValue();
    }

    public S3Client s3() {
        return s3.getValue();
    }

    public CloudWatchLogsClient logs() {
        return logs.getValue();
    }

    public String account() {
        return caller.getValue().account();
    }

    public String region() {
        return region.id();
    }

    public String callerArn() {
        return caller.getValue().arn();
    }

    /** The ARN of a Glue resource such as {@code job/zips}, which no reply of Glue's holds. */
    public String glueArn(String resource) {
        String partition = Arn.fromString(callerArn()).partition();
        return String.join(":", "arn", partition, "glue", region.id(), account(), resource);
    }

    @Override
    public String toString() {
        return "account " + account() + " in " + region.id();
    }

    @Override
    public void close() {
        // Closing a Lazy would first make its value.
        Stream.<Lazy<?>>of(glue, logs, s3).filter(Lazy::hasValue).forEach(Lazy::close);
        IoUtils.closeIfCloseableV2(credentials, null);
    }

    private void requireAllowedAccount() {
        String actual = account();
        String allowed = settings.accountId().orElse(actual);
        if (!allowed.equals(actual)) {
            throw new ProblemException(
                    "The AWS credentials belong to account " + actual + ", but glue.accountId allows only " + allowed
                            + ". Nothing was changed. Switch credentials, for example with -Dglue.awsProfile=NAME.");
        }
    }

    private GetCallerIdentityResponse askWhoCalls() {
        try (StsClient sts = client(StsClient.builder())) {
            return AwsCall.of("sts:GetCallerIdentity", "these credentials").make(sts::getCallerIdentity);
        }
    }

    /** Glue throttles a deploy of many jobs, and the SDK's own few attempts and shared retry budget would end it. */
    private static void outlastThrottling(ClientOverrideConfiguration.Builder client) {
        client.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(MOST_GLUE_ATTEMPTS)
                .retryOnException(OperationTimeoutException.class)
                .circuitBreakerEnabled(false)
                .backoffStrategy(BackoffStrategy.exponentialDelay(Duration.ofMillis(25), Duration.ofMillis(500)))
                .throttlingBackoffStrategy(
                        BackoffStrategy.exponentialDelay(Duration.ofMillis(200), Duration.ofSeconds(5)))
                .build());
    }

    private S3Client newS3Client() {
        return client(S3Client.builder()
                .overrideConfiguration(override -> override.addExecutionInterceptor(uploads.encryption()))
                .forcePathStyle(settings.endpoint().isPresent())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED));
    }

    private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(B builder) {
        settings.endpoint().map(URI::create).ifPresent(builder::endpointOverride);
        return builder.region(region)
                .credentialsProvider(credentials)
                .httpClient(new UploadProgress(UrlConnectionHttpClient.create(), uploads.progress()))
                .overrideConfiguration(builder.overrideConfiguration().toBuilder()
                        .defaultProfileName(settings.profile().orElse(null))
                        .build())
                .build();
    }

    private static Region defaultRegion(AwsSettings settings) {
        DefaultAwsRegionProviderChain.Builder chain = DefaultAwsRegionProviderChain.builder();
        settings.profile().ifPresent(chain::profileName);
        try {
            return chain.build().getRegion();
        } catch (SdkClientException e) {
            throw new ProblemException(
                    Position.NONE,
                    "No AWS region is set. Pass -Dglue.region=REGION, set AWS_REGION, or give the AWS profile a region.",
                    e);
        }
    }
}
