package io.driftscope.ui.question;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.question.FilterForm;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Controls;
import java.math.BigDecimal;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** Picks a range of numbers. */
final class AmountsPage implements FilterPage {
    private final ColumnRoles.Column column;
    private final TextField least = new TextField();
    private final TextField most = new TextField();

    AmountsPage(ColumnRoles.Column column, Optional<FilterForm> form) {
        this.column = column;
        least.setPromptText("At least");
        most.setPromptText("At most");
        if (form.orElse(null) instanceof FilterForm.Amounts amounts) {
            least.setText(amounts.least().map(BigDecimal::toPlainString).orElse(""));
            most.setText(amounts.most().map(BigDecimal::toPlainString).orElse(""));
        }
    }

    @Override
    public Node node() {
        return Controls.row(least, Controls.rigid("to", "muted"), most);
    }

    @Override
    public void focus() {
        least.requestFocus();
    }

    @Override
    public Optional<FilterForm> form() {
        Optional<BigDecimal> low = read(least);
        Optional<BigDecimal> high = read(most);
        return low.isEmpty() && high.isEmpty()
                ? Optional.empty()
                : Optional.of(new FilterForm.Amounts(column.sql(), low, high));
    }

    private static Optional<BigDecimal> read(TextField field) {
        String text = field.getText().strip().replace('−', '-');
        if (!text.isEmpty() && !text.matches("[-+]?\\d*\\.?\\d+")) {
            throw new UserException(
                    "\"" + text + "\" is not a plain number.", "Write it as 1250.50, without separators.");
        }
        return Optional.of(text).filter(digits -> !digits.isEmpty()).map(BigDecimal::new);
    }
}
