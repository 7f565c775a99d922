package io.driftscope.findings.read;

import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import java.util.List;

/** The rows whose event time falls on one of some days, in the time zone of the question. There is at least one range. */
public record EventDays(TableColumn time, List<DayRange> ranges) {}
