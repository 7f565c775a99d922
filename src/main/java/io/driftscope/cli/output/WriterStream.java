package io.driftscope.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.report.export.ExportFormat;
import io.driftscope.report.export.RowExport;
import io.driftscope.rows.StagedTable;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Passes UTF-8 bytes on to a writer, which it leaves open. */
final class WriterStream extends OutputStream {
    private final Writer out;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer pending = ByteBuffer.allocate(0);

    WriterStream(Writer out) {
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        pending = ByteBuffer.allocate(pending.remaining() + length)
                .put(pending)
                .put(bytes, offset, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(pending.remaining());
        decoder.decode(pending, text, false);
        out.append(text.flip());
    }

    /** Prints all rows as CSV, and returns how many they were. */
    static long printCsv(StagedTable rows, Writer out) {
        try {
            RowExport.write(rows, ExportFormat.CSV, new WriterStream(out));
            return rows.size();
        } catch (IOException failure) {
            throw UserException.wrap("Cannot write the result", "", failure);
        }
    }
}
