package io.github.gluesmith.plugin.release.store;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.files.Sha256;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The release records of one Glue job in S3. They are numbered from 1, and never replaced. */
public final class ReleaseHistory {

    private static final Pattern RECORD = Pattern.compile("([1-9]\\d{0,8})\\.json");

    private final Aws aws;
    private final Bucket bucket;
    private final String job;
    private final String folder;

    public ReleaseHistory(Aws aws, Bucket bucket, Owner owner, String job) {
        this.aws = aws;
        this.bucket = bucket;
        this.job = job;
        // A job's name may hold any character. Accounts may share a bucket.
        String safe = job.replaceAll("[^\\w.-]|^\\.", "_");
        String name = safe.equals(job) ? job : safe + "-" + Sha256.of(job).substring(0, 12);
        this.folder = bucket.folderOf(owner) + String.join("/", "releases", aws.account(), name) + "/";
    }

    /** Newest first. */
    public List<Integer> numbers() {
        return keys(folder).stream()
                .map(key -> RECORD.matcher(key.substring(folder.length())))
                .filter(Matcher::matches)
                .map(name -> Integer.valueOf(name.group(1)))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** The record at the {@code uri} that a live job names, if it is one of {@code numbers}. */
    public Optional<ReleaseRecord> deployed(Optional<String> uri, List<Integer> numbers) {
        return numbers.stream()
                .filter(number -> uri.equals(Optional.of(uri(number))))
                .findFirst()
                .map(this::read);
    }

    public ReleaseRecord read(int number) {
        String what = "the release record " + uri(number);
        String remedy = "Restore it or delete it.";
        InputStream json = AwsCall.of("s3:GetObject", uri(number))
                .make(() -> aws.s3()
                        .getObjectAsBytes(get ->
                                get.bucket(bucket.name()).key(key(number)).expectedBucketOwner(owner()))
                        .asInputStream());
        try {
            ReleaseRecord release = JsonFiles.read(json, ReleaseRecord.class, ReleaseRecord.FORMAT, what, remedy);
            if (release.number() != number || !release.job().name().equals(job)) {
                throw new ProblemException("Cannot use " + what + ", which is a copy of another. " + remedy);
            }
            return release;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes {@code release}, and says whether its number was still free. */
    public boolean add(ReleaseRecord release) {
        ReleaseFile file =
                ReleaseFile.at(bucket, key(release.number()), RequestBody.fromString(JsonFiles.text(release)));
        // The SDK repeats a call whose reply was lost, which then finds its own record.
        return new ReleaseStore(aws).upload(file) || read(release.number()).equals(release);
    }

    /** Whether the file at {@code uri} is in the bucket. */
    public boolean holds(String uri) {
        String key = uri.substring(uri.indexOf('/', "s3://".length()) + 1);
        return uri.equals(bucket.uri(key)) && keys(key).contains(key);
    }

    public String uri(int number) {
        return bucket.uri(key(number));
    }

    public String folderUri() {
        return bucket.uri(folder);
    }

    private List<String> keys(String prefix) {
        return AwsCall.of("s3:ListBucket", bucket.uri(prefix))
                .make(() -> aws
                        .s3()
                        .listObjectsV2Paginator(list ->
                                list.bucket(bucket.name()).prefix(prefix).expectedBucketOwner(owner()))
                        .contents()
                        .stream()
                        .map(S3Object::key)
                        .toList());
    }

    private String key(int number) {
        return folder + number + ".json";
    }

    private String owner() {
        return bucket.ownerIn(aws);
    }
}
