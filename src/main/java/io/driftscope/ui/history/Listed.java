package io.driftscope.ui.history;

import io.driftscope.timeline.Event;
import io.driftscope.timeline.Timeline;
import java.util.List;

/**
 * The part of a table's history that the snapshot list shows.
 *
 * @param events newest first
 */
public record Listed(Timeline timeline, List<Event> events) {}
