package io.driftscope.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a small text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
public final class TextFile {
    public static final int MAX_BYTES = 16 << 20;

    private TextFile() {}

    public static String read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new UserException(
                    Files.exists(file) ? file + " is not a file." : "There is no file " + file + ".", "");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than 16 MB");
            }
            boolean wide =
                    bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1));
            String text = (wide ? StandardCharsets.UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException failure) {
            throw new UserException("Cannot read " + file + ": it is not UTF-8 text.", "Save it as UTF-8.", failure);
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + file, "", failure);
        }
    }
}
