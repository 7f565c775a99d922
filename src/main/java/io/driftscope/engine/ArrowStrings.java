package io.driftscope.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.task.UserException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/** Reads an Arrow stream with one column of strings. Arrow's own reader would need the JVM opened up for its memory. */
final class ArrowStrings {
    private static final int CONTINUATION = -1;

    private ArrowStrings() {}

    static List<String> read(ByteBuffer stream) {
        List<String> strings = new ArrayList<>();
        for (int at = 0; at + 8 <= stream.limit(); ) {
            ByteBuffer prefix = slice(stream, at, 8);
            int length = prefix.getInt(4);
            if (prefix.getInt(0) != CONTINUATION || length == 0) {
                break;
            }
            Message message = Message.getRootAsMessage(slice(stream, at + 8L, length));
            if (message.headerType() == MessageHeader.RecordBatch) {
                read(
                        (RecordBatch) message.header(new RecordBatch()),
                        slice(stream, at + 8L + length, message.bodyLength()),
                        strings);
            }
            at += Math.toIntExact(8L + length + message.bodyLength());
        }
        return strings;
    }

    /** The buffers are the validity bits, the offsets and the bytes. */
    private static void read(RecordBatch batch, ByteBuffer body, List<String> strings) {
        if (batch.compression() != null) {
            throw new UserException(
                    "Spark sent a compressed result, which Driftscope does not read.",
                    "Set spark.sql.execution.arrow.compression.codec to none.");
        }
        ByteBuffer offsets =
                slice(body, batch.buffers(1).offset(), batch.buffers(1).length());
        ByteBuffer bytes =
                slice(body, batch.buffers(2).offset(), batch.buffers(2).length());
        int width = offsets.limit() >= (batch.length() + 1) * Long.BYTES ? Long.BYTES : Integer.BYTES;
        for (int row = 0; row < batch.length(); row++) {
            int start = offsets.getInt(row * width);
            strings.add(UTF_8.decode(bytes.slice(start, offsets.getInt((row + 1) * width) - start))
                    .toString());
        }
    }

    private static ByteBuffer slice(ByteBuffer buffer, long offset, long length) {
        return buffer.slice(Math.toIntExact(offset), Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
