package io.driftscope.compute;

import java.util.Optional;

/**
 * What a result took. Delete files are not counted.
 *
 * @param filesRead the data files read for it; what was kept from earlier questions is not read again
 * @param filesTotal the data files that A or B has
 * @param bytesRead the size of the files read, of which only the question's columns are touched
 * @param engine the remote engine that did the work, if one did
 */
public record Cost(int filesRead, int filesTotal, long bytesRead, long millis, Optional<String> engine) {
    /** Of work on this machine. */
    public Cost(int filesRead, int filesTotal, long bytesRead, long millis) {
        this(filesRead, filesTotal, bytesRead, millis, Optional.empty());
    }
}
