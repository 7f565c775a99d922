package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.store.Destination;
import io.driftscope.store.UiState;
import io.driftscope.ui.deltas.DeltasView;
import io.driftscope.ui.deltas.DeltasViewModel;
import io.driftscope.ui.evidence.BundleDialog;
import io.driftscope.ui.evidence.Pinboard;
import io.driftscope.ui.kit.SafeText;
import io.driftscope.ui.kit.Theme;
import io.driftscope.ui.question.QuestionView;
import io.driftscope.ui.question.QuestionViewModel;
import io.driftscope.ui.shell.ShellView;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.shell.WorkbenchView;
import io.driftscope.ui.sql.SqlViewModel;
import io.driftscope.ui.state.TableContext;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Puts the views and their models together on a stage. */
public final class MainWindow {
    private static final double WIDTH = 1440;
    private static final double HEIGHT = 900;

    private final Services services;
    private final TableContext context;

    public MainWindow(Services services, TableContext context) {
        this.services = services;
        this.context = context;
    }

    public void show(Stage stage, Optional<Destination> destination) {
        Theme.loadFonts();
        SafeText.install();
        Theme.useBase(context.window().uiState().now().dark());
        WorkbenchView workbench = new WorkbenchView(context);
        VerifyAssembly verify = new VerifyAssembly(services, context, workbench);
        ExplainAssembly explain = new ExplainAssembly(services, context, workbench, verify.verdict());
        DeltasViewModel deltas = new DeltasViewModel(context);
        workbench.addTab(
                Workbench.Detail.DELTAS,
                () -> new DeltasView(deltas).root(),
                deltas.shown(),
                new SimpleStringProperty(""));
        workbench.frame(new QuestionView(new QuestionViewModel(context)).root(), explain.headline());
        ShellAssembly frame = new ShellAssembly(
                services, context, Scd2Assembly.install(services, context, workbench, explain), workbench);
        ShellViewModel shell = frame.model();
        ShellView view = frame.view();
        SqlViewModel sql = RowsAssembly.install(services, context, workbench);
        KpiAssembly.install(services, context, workbench, shell, explain);

        EvidenceAssembly.install(new Pinboard(services, context, workbench, shell, sql, verify.assessments()));

        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.min(WIDTH, screen.getWidth());
        double height = Math.min(HEIGHT, screen.getHeight());
        Scene scene = new Scene(view.root(), width, height);
        context.window().uiState().state().map(UiState::dark).subscribe(dark -> Theme.apply(scene, dark));
        view.installKeys(scene);
        stage.setScene(scene);
        stage.titleProperty().bind(shell.title());
        stage.setMinWidth(Math.min(1000, screen.getWidth()));
        stage.setMinHeight(Math.min(600, screen.getHeight()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> shell.close());
        destination
                .flatMap(Destination::bundle)
                .ifPresentOrElse(new BundleDialog(services, context.window())::show, () -> shell.start(destination));
        frame.watch(stage);
        stage.show();
        // Under some Linux window managers, JavaFX loses a size that was set before the window was shown.
        stage.setWidth(width);
        stage.setHeight(height);
    }
}
