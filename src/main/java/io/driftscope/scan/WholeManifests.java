package io.driftscope.scan;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;

/**
 * Detects truncated manifests. Avro treats a cut inside a block as the end of the file, so such a manifest would
 * silently list fewer files.
 */
final class WholeManifests {
    private WholeManifests() {}

    /** An Avro file ends with the marker that ends its header. */
    static void requireList(Snapshot snapshot, FileIO io) throws IOException {
        String location = snapshot.manifestListLocation();
        if (location != null && !endsWithMarker(io.newInputFile(location))) {
            throw new IOException("its manifest list " + location + " is cut short");
        }
    }

    /**
     * Opens the manifest again only if it listed fewer files than the manifest list records. That alone proves nothing,
     * as some writers record wrong counts.
     */
    static void require(ManifestFile manifest, long filesListed, FileIO io) throws IOException {
        boolean allListed = manifest.addedFilesCount() != null
                && manifest.existingFilesCount() != null
                && filesListed >= (long) manifest.addedFilesCount() + manifest.existingFilesCount();
        if (!allListed && !endsWithMarker(io.newInputFile(manifest.path()))) {
            throw new IOException("its manifest " + manifest.path() + " is cut short");
        }
    }

    private static boolean endsWithMarker(InputFile file) throws IOException {
        byte[] bytes;
        try (InputStream in = file.newStream()) {
            bytes = in.readAllBytes();
        }
        // Avro's own reader would parse the header's schema, which takes longer than all the rest.
        ByteArrayInputStream rest = new ByteArrayInputStream(bytes);
        BinaryDecoder header = DecoderFactory.get().directBinaryDecoder(rest, null);
        header.skipFixed(DataFileConstants.MAGIC.length);
        for (long entries = header.skipMap(); entries > 0; entries = header.skipMap()) {
            for (long entry = 0; entry < entries; entry++) {
                header.skipString();
                header.skipBytes();
            }
        }
        byte[] marker = rest.readNBytes(DataFileConstants.SYNC_SIZE);
        return marker.length == DataFileConstants.SYNC_SIZE
                && Arrays.equals(marker, 0, marker.length, bytes, bytes.length - marker.length, bytes.length);
    }
}
