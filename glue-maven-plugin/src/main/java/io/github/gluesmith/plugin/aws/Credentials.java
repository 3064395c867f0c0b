package io.github.gluesmith.plugin.aws;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.services.sts.model.StsException;
import software.amazon.awssdk.utils.IoUtils;

/**
 * Finds credentials in the order of the SDK's default chain, but stops at the first source that is set up. The chain
 * itself would pass over an expired sign-in, hide why, and go on as somebody else, such as the machine's own role.
 */
final class Credentials {

    private static final List<String> SIGN_IN_KEYS =
            List.of("role_arn", "sso_session", "sso_start_url", "credential_process", "login_session");

    private Credentials() {}

    /** As in the AWS CLI, a {@code profile} that is asked for by name wins over keys left in the environment. */
    static AwsCredentialsProvider find(Optional<String> profile) {
        if (profile.isPresent()) {
            return ofProfile(profile.get());
        }
        if (!isSet(SdkSystemSetting.AWS_ACCESS_KEY_ID)) {
            if (isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)) {
                return proven(
                        WebIdentityTokenFileCredentialsProvider.create(),
                        "Cannot get AWS credentials for the web identity. Check AWS_WEB_IDENTITY_TOKEN_FILE, "
                                + "AWS_ROLE_ARN and the role's trust policy.");
            }
            String name = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
            boolean isSetUp = profile(name)
                    .map(found -> SIGN_IN_KEYS.stream().anyMatch(found.properties()::containsKey))
                    .orElse(!name.isBlank() && !name.equals("default"));
            if (isSetUp) {
                return ofProfile(name);
            }
        }
        return proven(
                DefaultCredentialsProvider.builder().build(),
                "Cannot find AWS credentials. Sign in with 'aws sso login' or 'aws configure', name a profile with "
                        + "-Dglue.awsProfile=NAME, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
    }

    private static AwsCredentialsProvider ofProfile(String name) {
        String failure = "Cannot get AWS credentials from the profile " + Hints.quote(name) + ". ";
        Map<String, String> keys = profile(name)
                .orElseThrow(() -> new ProblemException(failure + "There is none of that name. "
                        + Hints.suggest(name, profiles().profiles().keySet())))
                .properties();
        String remedy;
        if (keys.containsKey("sso_session") || keys.containsKey("sso_start_url")) {
            remedy = "Sign in with 'aws sso login --profile " + name + "'.";
        } else if (keys.containsKey("web_identity_token_file")) {
            remedy = "Check its web_identity_token_file and role_arn, and the role's trust policy.";
        } else if (keys.containsKey("mfa_serial")) {
            remedy = "The SDK for Java cannot ask for an MFA code. Use the keys that 'aws configure export-credentials "
                    + "--profile " + name + " --format env' prints.";
        } else if (keys.containsKey("role_arn")) {
            remedy = "Check that its source is signed in. Allow sts:AssumeRole on " + keys.get("role_arn")
                    + " for that source, also in the role's trust policy.";
        } else {
            remedy = "Try it with 'aws sts get-caller-identity --profile " + name + "'.";
        }
        return proven(ProfileCredentialsProvider.create(name), failure + remedy);
    }

    private static AwsCredentialsProvider proven(AwsCredentialsProvider provider, String failure) {
        try {
            provider.resolveCredentials();
            return provider;
        } catch (RuntimeException e) {
            IoUtils.closeIfCloseableV2(provider, null);
            // Any other message is kept for -e: it may list every source tried, or quote what a process printed.
            String words = e instanceof StsException refusal
                    ? " AWS said: " + refusal.awsErrorDetails().errorMessage()
                    : "";
            throw new ProblemException(Position.NONE, failure + words, e);
        }
    }

    private static Optional<Profile> profile(String name) {
        return profiles().profile(name);
    }

    private static ProfileFile profiles() {
        try {
            return ProfileFile.defaultProfileFile();
        } catch (IllegalArgumentException | IllegalStateException | SdkException e) {
            throw new ProblemException(
                    Position.NONE, "Cannot read the AWS config or credentials file: " + e.getMessage(), e);
        }
    }

    private static boolean isSet(SdkSystemSetting setting) {
        return setting.getStringValue().filter(value -> !value.isBlank()).isPresent();
    }
}
