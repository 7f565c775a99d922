package io.driftscope.demo.write;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;

/** A data file with its rows kept in memory, so that later commits need not read it back. */
record StoredFile<T>(DataFile file, List<T> rows, Set<Integer> deletedPositions) {

    List<T> liveRows() {
        return positionsOf(row -> true).stream().map(rows::get).toList();
    }

    /** The positions of the live rows that match, ascending. */
    List<Integer> positionsOf(Predicate<T> matches) {
        return IntStream.range(0, rows.size())
                .filter(position -> matches.test(rows.get(position)) && !deletedPositions.contains(position))
                .boxed()
                .toList();
    }

    StoredFile<T> without(Predicate<T> matches) {
        Set<Integer> deleted = new HashSet<>(deletedPositions);
        deleted.addAll(positionsOf(matches));
        return new StoredFile<>(file, rows, deleted);
    }
}
