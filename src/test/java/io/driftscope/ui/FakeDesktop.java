package io.driftscope.ui;

import io.driftscope.ui.desktop.Desktop;
import java.net.URI;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clipboard that tests can read, and file dialogs that they answer in advance. */
public final class FakeDesktop implements Desktop {
    private final Deque<Path> choices = new ConcurrentLinkedDeque<>();
    private final List<URI> browsed = new CopyOnWriteArrayList<>();
    private volatile String clipboard = "";

    public void willChoose(Path path) {
        choices.add(path);
    }

    public String clipboard() {
        return clipboard;
    }

    public List<URI> browsed() {
        return browsed;
    }

    @Override
    public void copy(String text) {
        clipboard = text;
    }

    @Override
    public String pasted() {
        return clipboard;
    }

    @Override
    public Optional<Path> chooseFolder(String title) {
        return Optional.ofNullable(choices.poll());
    }

    @Override
    public Optional<Path> chooseFile(String title) {
        return chooseFolder(title);
    }

    @Override
    public Optional<Path> chooseTarget(String title, String suggestedName) {
        return chooseFolder(title);
    }

    @Override
    public void browse(URI address) {
        browsed.add(address);
    }
}
