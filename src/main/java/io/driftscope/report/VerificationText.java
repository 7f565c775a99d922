package io.driftscope.report;

import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.verify.Verification;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verification for people to read. */
public final class VerificationText {
    private VerificationText() {}

    /** How and when the second answer came, as in "Run on 2026-04-24 13:52:10 UTC · query 2026…". */
    public static String provenance(Verification verification, ZoneId zone) {
        Verification.Witness witness = verification.witness();
        return (witness.ran() ? "Run on " : "Pasted from ") + witness.label() + " · "
                + new Moments(zone).exact(witness.time()) + " " + zone
                + witness.queryId().map(id -> " · query " + id).orElse("");
    }

    public static Grid differences(Verification verification) {
        return new Grid(
                List.of(
                        Column.text("Group"),
                        Column.text("Value"),
                        Column.number("Here"),
                        Column.number(verification.witness().dialect().label()),
                        Column.number("Difference")),
                verification.differences().stream()
                        .map(difference -> List.of(
                                Cell.of(difference.group()),
                                Cell.of(difference.column()),
                                value(difference.local()),
                                value(difference.engine()),
                                difference
                                        .gap()
                                        .map(gap -> new Cell(plain(gap), (gap.signum() > 0 ? "+" : "") + plain(gap)))
                                        .orElse(Cell.BLANK)))
                        .toList());
    }

    /** Every digit is shown, as the last one may be what differs. */
    private static Cell value(@Nullable String text) {
        return new Cell(text, Figures.key(text));
    }

    private static String plain(BigDecimal number) {
        return Math.abs(number.scale()) > 20 ? number.toString() : number.toPlainString();
    }
}
