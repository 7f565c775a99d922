package io.driftscope.ui.connection;

import io.driftscope.secrets.Secrets;
import io.driftscope.storage.ByteSize;
import io.driftscope.storage.Downloads;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.state.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;

/** What running work must ask the user before it can go on. Its thread waits for the answer. */
public final class UserPrompts implements Secrets.Prompt, Downloads.Consent {
    private final Context context;

    public UserPrompts(Context context) {
        this.context = context;
    }

    @Override
    public Optional<String> ask(String owner, String key) {
        return this.<String>await(Progress.silent(), answer -> {
            PasswordField field = new PasswordField();
            field.setId("secret");
            field.setAccessibleText(key);
            Runnable accept = () -> answer.complete(Optional.of(field.getText()));
            field.setOnAction(event -> accept.run());
            return new Dialogs.Dialog(
                    "Sign in to the " + owner,
                    new VBox(
                            10,
                            Dialogs.message(
                                    "Enter its " + key
                                            + ". It is kept in the system's keychain if there is one, and otherwise until Driftscope closes."),
                            field),
                    List.of(Controls.button("Sign in", accept, "accent")),
                    () -> answer.complete(Optional.empty()));
        });
    }

    @Override
    public void require(String table, long bytes, Progress progress) {
        String size = "about " + ByteSize.format(bytes) + " of " + table;
        Optional<Boolean> agreed = await(
                progress,
                answer -> new Dialogs.Dialog(
                        "Download " + ByteSize.format(bytes) + "?",
                        Dialogs.message(
                                "This needs " + size
                                        + ": the columns in use, from the files that the filter leaves. A filter on a partition column makes it smaller."),
                        downloadChoices(answer),
                        () -> answer.complete(Optional.empty())));
        progress.stopIfCancelled();
        if (agreed.isEmpty()) {
            throw new UserException(
                    "This needs " + size + ", which was not downloaded.",
                    "Narrow the filter, run the question on an engine from the Verify tab, or try again to download.");
        }
    }

    private List<Node> downloadChoices(CompletableFuture<Optional<Boolean>> answer) {
        BiFunction<String, Action, Node> instead = (title, action) -> Controls.button(title, () -> {
            answer.complete(Optional.empty());
            context.tasks().foreground(() -> context.actions().run(action));
        });
        List<Node> choices = new ArrayList<>(List.of(instead.apply("Narrow the filter", Action.ADD_FILTER)));
        if (context.actions().isPossible(Action.ANSWER_ON_ENGINE)) {
            choices.add(instead.apply("Run on the engine", Action.ANSWER_ON_ENGINE));
        }
        choices.add(Controls.button("Download", () -> answer.complete(Optional.of(true)), "accent"));
        return choices;
    }

    private <T> Optional<T> await(
            Progress progress, Function<CompletableFuture<Optional<T>>, Dialogs.Dialog> question) {
        CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
        Progress.Registration cancel = progress.onCancel(() -> answer.complete(Optional.empty()));
        context.tasks().foreground(() -> {
            Dialogs.Dialog dialog = question.apply(answer);
            context.dialogs().show(dialog);
            CompletableFuture<Void> unused = answer.thenRun(
                    () -> context.tasks().foreground(() -> context.dialogs().close(dialog)));
        });
        try {
            return answer.join();
        } finally {
            cancel.end();
        }
    }
}
