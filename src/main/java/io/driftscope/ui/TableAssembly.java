package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.ui.deltas.DeltasView;
import io.driftscope.ui.deltas.DeltasViewModel;
import io.driftscope.ui.evidence.EvidenceViewModel;
import io.driftscope.ui.evidence.Pinboard;
import io.driftscope.ui.question.QuestionView;
import io.driftscope.ui.question.QuestionViewModel;
import io.driftscope.ui.shell.ExpiryBanner;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.TablePane;
import io.driftscope.ui.shell.TableWatch;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.shell.WorkbenchView;
import io.driftscope.ui.sql.SqlViewModel;
import io.driftscope.ui.state.TableContext;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;

/** Builds all the views of one table. */
final class TableAssembly {
    private TableAssembly() {}

    static TablePane build(Services services, TableContext context, EvidenceViewModel evidence) {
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
        Node snapshots = Scd2Assembly.install(services, context, workbench, explain);
        ShellViewModel shell = new ShellViewModel(services, context);
        workbench.addUnderQuestion(new ExpiryBanner(shell));
        TablePane pane = new TablePane(shell, snapshots, workbench.root(), new TableWatch(services.tables(), context));
        SqlViewModel sql = RowsAssembly.install(services, context, workbench);
        explain.runSqlWith(query -> {
            workbench.select(Workbench.Detail.SQL);
            sql.open(query);
        });
        KpiAssembly.install(services, context, workbench, shell, explain);
        EvidenceAssembly.install(
                evidence, new Pinboard(services, context, workbench, shell, sql, verify.assessments()));
        return pane;
    }
}
