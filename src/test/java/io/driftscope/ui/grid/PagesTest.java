package io.driftscope.ui.grid;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.Tasks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PagesTest {
    private final List<Long> fetched = new ArrayList<>();
    private final Set<Long> broken = new HashSet<>(Set.of(200L));
    private final Notices notices = new Notices();
    private final Pages<Long> pages =
            new Pages<>(1000, rows(0), this::fetch, new Tasks(Runnable::run, Runnable::run, Runnable::run), notices);

    private static List<Long> rows(long offset) {
        return LongStream.range(offset, offset + Pages.SIZE).boxed().toList();
    }

    private List<Long> fetch(long offset, int size, Progress progress) {
        fetched.add(offset);
        if (broken.contains(offset)) {
            throw new UserException("The disk is full.", "");
        }
        return rows(offset);
    }

    @Test
    void aFailedPageDoesNotBlockTheOthers() {
        assertThat(pages.at(250)).isEmpty();
        assertThat(notices.latest().getValue().orElseThrow().text()).contains("The disk is full.");
        assertThat(pages.at(450)).contains(450L);
    }

    @Test
    void aFailedPageIsFetchedAgainOnRequestAndNotAtEveryLook() {
        assertThat(pages.at(250)).isEmpty();
        assertThat(pages.at(251)).isEmpty();
        assertThat(fetched).containsExactly(200L);

        broken.clear();
        pages.retry();
        assertThat(pages.at(250)).contains(250L);
    }
}
