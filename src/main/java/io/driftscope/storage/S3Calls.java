package io.driftscope.storage;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.io.FileIO;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Single S3 requests, through Iceberg's S3 client, for what its {@code FileIO} does in several requests or cannot do.
 */
final class S3Calls {
    private static final int PAGE = 1000;

    private static final int RANGE_NOT_SATISFIABLE = 416;

    private S3Calls() {}

    /** Customer-held keys and access points need what only Iceberg adds to a request. */
    static boolean canRead(FileIO io) {
        return io.properties().keySet().stream()
                .noneMatch(key -> key.equals("s3.sse.key") || key.startsWith("s3.access-points."));
    }

    /** The last bytes of a file, or all of them if it has no more. */
    static ObjectStore.Tail tail(FileIO io, String location, int count) throws IOException {
        String[] parts = location.split("/", 4);
        try (ResponseInputStream<GetObjectResponse> in = ((S3FileIO) io)
                .client(location)
                .getObject(request -> request.bucket(parts[2]).key(parts[3]).range("bytes=-" + count))) {
            GetObjectResponse response = in.response();
            if (response.contentLength() == null || response.contentLength() > count) {
                in.abort();
                throw new IOException("the store does not support range requests");
            }
            byte[] bytes = in.readAllBytes();
            if (bytes.length != response.contentLength()) {
                throw new EOFException();
            }
            String range = response.contentRange();
            return new ObjectStore.Tail(
                    range == null ? bytes.length : Long.parseLong(range.substring(range.indexOf('/') + 1)), bytes);
        } catch (S3Exception failure) {
            if (failure.statusCode() == RANGE_NOT_SATISFIABLE) {
                return new ObjectStore.Tail(0, new byte[0]);
            }
            throw failure;
        }
    }

    static ObjectStore.Listing list(FileIO io, String folder, int limit) {
        String[] parts = folder.split("/", 4);
        String prefix = parts[3];
        List<String> folders = new ArrayList<>();
        List<String> files = new ArrayList<>();
        for (ListObjectsV2Response page : ((S3FileIO) io)
                .client(folder)
                .listObjectsV2Paginator(request ->
                        request.bucket(parts[2]).prefix(prefix).delimiter("/").maxKeys(Math.min(PAGE, limit)))) {
            page.commonPrefixes()
                    .forEach(child -> folders.add(child.prefix()
                            .substring(prefix.length(), child.prefix().length() - 1)));
            page.contents().forEach(object -> files.add(object.key().substring(prefix.length())));
            if (folders.size() + files.size() >= limit) {
                break;
            }
        }
        // Some tools mark a folder with an empty object of its name.
        folders.remove("");
        files.remove("");
        return new ObjectStore.Listing(folders, files);
    }
}
