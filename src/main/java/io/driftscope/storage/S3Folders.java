package io.driftscope.storage;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.io.FileIO;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/** Lists one level of a bucket, which Iceberg's own listing cannot do. */
final class S3Folders {
    private static final int PAGE = 1000;

    private S3Folders() {}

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
