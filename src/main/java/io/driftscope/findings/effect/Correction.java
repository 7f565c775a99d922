package io.driftscope.findings.effect;

import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import java.util.List;
import java.util.Optional;

/** Turns a version's rows into what they would be without a finding. */
public interface Correction {
    /** For a finding that no rows can undo, such as one that was repaired. */
    Correction NONE = inTurn(List.of());

    /** The changes whose rows it removes, restores or edits. Rows of other event days are left as they are. */
    List<OwnRows> touched();

    /** The columns that it reads, besides the key and the event time. */
    List<TableColumn> reads();

    /** Empty if it is exact. */
    Optional<Effect.Method> method();

    /** SQL for the corrected rows. Both they and the given ones have exactly the {@link Undoing#columns}. */
    String apply(String rows, Undoing undoing, Draw draw);

    static Correction inTurn(List<Correction> steps) {
        return new Correction() {
            @Override
            public List<OwnRows> touched() {
                return steps.stream().flatMap(step -> step.touched().stream()).toList();
            }

            @Override
            public List<TableColumn> reads() {
                return steps.stream()
                        .flatMap(step -> step.reads().stream())
                        .distinct()
                        .toList();
            }

            @Override
            public Optional<Effect.Method> method() {
                return steps.stream().flatMap(step -> step.method().stream()).findFirst();
            }

            @Override
            public String apply(String rows, Undoing undoing, Draw draw) {
                String corrected = rows;
                for (Correction step : steps) {
                    corrected = step.apply(corrected, undoing, draw);
                }
                return corrected;
            }
        };
    }
}
