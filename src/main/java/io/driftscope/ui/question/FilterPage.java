package io.driftscope.ui.question;

import io.driftscope.question.FilterForm;
import java.util.Optional;
import javafx.scene.Node;

/** The part of the filter picker that suits one type of column. */
interface FilterPage {
    Node node();

    void focus();

    /**
     * Empty if nothing is picked.
     *
     * @throws UserException if what was typed cannot be read
     */
    Optional<FilterForm> form();
}
