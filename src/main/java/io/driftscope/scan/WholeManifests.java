package io.driftscope.scan;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;

/** Avro takes a cut inside a block for the end of the file, so a truncated manifest would silently list fewer files. */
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
        try (DataFileReader<Object> avro =
                new DataFileReader<>(new SeekableByteArrayInput(bytes), new GenericDatumReader<>())) {
            int header = Math.toIntExact(avro.previousSync());
            int marker = DataFileConstants.SYNC_SIZE;
            return Arrays.equals(bytes, header - marker, header, bytes, bytes.length - marker, bytes.length);
        }
    }
}
