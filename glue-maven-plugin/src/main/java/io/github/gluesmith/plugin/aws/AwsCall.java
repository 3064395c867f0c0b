package io.github.gluesmith.plugin.aws;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.glue.model.OperationTimeoutException;

/**
 * One call to AWS, named as an IAM policy would name it, so that its failure can say what to mend.
 *
 * @param action such as {@code glue:GetJob}
 */
public record AwsCall(String action, String resource) {

    private static final Set<String> BAD_CREDENTIALS = Set.of(
            "ExpiredToken",
            "ExpiredTokenException",
            "InvalidAccessKeyId",
            "InvalidClientTokenId",
            "InvalidSignatureException",
            "SignatureDoesNotMatch",
            "UnrecognizedClientException");

    public static AwsCall of(String action, String resource) {
        return new AwsCall(action, resource);
    }

    /** The result of {@code request}. */
    public <T> T make(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    /** As {@link #make}, but empty if AWS answers with the error {@code absent}. */
    public <T> Optional<T> find(Class<? extends AwsServiceException> absent, Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (SdkException e) {
            if (absent.isInstance(e)) {
                return Optional.empty();
            }
            throw failure(e);
        }
    }

    /** Whether the cause of a {@link #failure} may go away by itself: the network, throttling or a fault of AWS's. */
    public static boolean mayPass(ProblemException failure) {
        return !(failure.getCause() instanceof AwsServiceException refusal)
                || refusal.isThrottlingException()
                || isFaultOfAws(refusal);
    }

    /** Whether AWS failed, and so may have done the work or not. Glue's timeout has the status of a client's fault. */
    public static boolean isFaultOfAws(AwsServiceException failure) {
        return failure instanceof OperationTimeoutException
                || (failure.statusCode() >= 500 && !failure.isThrottlingException());
    }

    public ProblemException failure(SdkException cause) {
        String message = cause instanceof AwsServiceException refusal
                ? explain(refusal)
                : "No answer from AWS to " + action + ". Check the network, glue.region and glue.endpoint. Cause: "
                        + cause.getMessage();
        return new ProblemException(Position.NONE, message, cause);
    }

    private String explain(AwsServiceException refusal) {
        Optional<AwsErrorDetails> details = Optional.ofNullable(refusal.awsErrorDetails());
        String code = details.map(AwsErrorDetails::errorCode).orElse("HTTP " + refusal.statusCode());
        String words = details.map(AwsErrorDetails::errorMessage).orElse(code);
        return remedy(refusal, code, words) + " AWS said: " + words;
    }

    private String remedy(AwsServiceException refusal, String code, String words) {
        if (BAD_CREDENTIALS.contains(code)) {
            return "AWS does not accept the credentials: they are wrong or have expired. Sign in again, or renew the keys.";
        }
        if (words.contains("iam:PassRole")) {
            return "The credentials may not hand the job's role to Glue. Check glue.role, and allow iam:PassRole on it.";
        }
        if (code.equals("InvalidInputException") && words.contains("assume")) {
            return "Glue cannot use the job's role. Check that glue.role exists and trusts glue.amazonaws.com.";
        }
        if (action.startsWith("s3:") && (code.startsWith("KMS.") || words.contains("kms:"))) {
            return "Cannot use the KMS key of " + resource + ". Check that glue.kmsKey names an enabled key in the "
                    + "bucket's region, and allow kms:GenerateDataKey and kms:Decrypt on it.";
        }
        if (code.equals("NoSuchBucket")) {
            return "There is no bucket '" + URI.create(resource).getAuthority()
                    + "'. Create it, or correct glue.bucket.";
        }
        if (action.startsWith("s3:") && (refusal.statusCode() == 301 || code.equals("AuthorizationHeaderMalformed"))) {
            return "The bucket of " + resource + " is in another region. Correct glue.region, or use a bucket there.";
        }
        if (code.startsWith("AccessDenied") || refusal.statusCode() == 403) {
            return "The credentials lack a permission. Allow " + action + " on " + resource + "."
                    + (action.startsWith("s3:") ? " If the bucket is another account's, set glue.bucketOwner." : "")
                    + (action.equals("s3:PutObject") ? " If its policy asks for SSE-KMS, set glue.kmsKey." : "");
        }
        if (refusal.isThrottlingException() || isFaultOfAws(refusal) || code.startsWith("ConcurrentModif")) {
            return "AWS cannot serve " + action + " on " + resource + " just now. Try again.";
        }
        return "AWS refused " + action + " on " + resource + " with " + code + ".";
    }
}
