package io.driftscope.ui.writers;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.UserException;
import io.driftscope.timeline.writer.LinkTemplate;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.Fxml;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/** Edits the template of the link from a commit to its job. */
final class JobLinkForm {
    private final WritersViewModel model;
    private final Flyout flyout = new Flyout();

    @FXML
    private TextField jobLink;

    @FXML
    private Label placeholders;

    @FXML
    private Label problem;

    JobLinkForm(WritersViewModel model) {
        this.model = model;
        flyout.with(Fxml.load(this));
        jobLink.setText(model.template());
        placeholders.setText(LinkTemplate.PLACES.stream()
                .collect(joining("}, {", "It may hold {", "} and any key of the summary.")));
    }

    void showBelow(Node anchor) {
        flyout.showBelow(anchor);
        jobLink.requestFocus();
    }

    @FXML
    void save() {
        try {
            model.saveTemplate(jobLink.getText());
            flyout.hide();
        } catch (UserException refused) {
            problem.setText(refused.getMessage());
            problem.setManaged(true);
        }
    }
}
