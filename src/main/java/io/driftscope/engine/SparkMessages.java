package io.driftscope.engine;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The few messages of Spark Connect that are used, by the field numbers of its base, relations and expressions protos. */
record SparkMessages(String session, String user) {
    /** With each row as one JSON text, a result needs no Arrow type but strings. */
    private static final String ROW_AS_JSON = "to_json(struct(*), map('ignoreNullFields', 'false',"
            + " 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))";

    private static final int INTERRUPT_BY_OPERATION_ID = 3;

    static MethodDescriptor<ByteString, ByteString> method(String name, boolean streams) {
        MethodDescriptor.Marshaller<ByteString> bytes = new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(ByteString message) {
                return message.newInput();
            }

            @Override
            public ByteString parse(InputStream stream) {
                try {
                    return ByteString.readFrom(stream);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        };
        return MethodDescriptor.newBuilder(bytes, bytes)
                .setType(streams ? MethodDescriptor.MethodType.SERVER_STREAMING : MethodDescriptor.MethodType.UNARY)
                .setFullMethodName("spark.connect.SparkConnectService/" + name)
                .build();
    }

    ByteString execute(String sql, String operation) {
        ByteString query = field(10, field(1, sql));
        ByteString expression = field(4, field(1, ROW_AS_JSON));
        ByteString projection = field(3, field(1, query).concat(field(3, expression)));
        return request(field(3, field(1, projection)))
                .concat(field(4, "driftscope"))
                .concat(field(6, operation));
    }

    ByteString set(String key, String value) {
        ByteString pair = field(1, key).concat(field(2, value));
        return request(field(3, field(1, field(1, pair))));
    }

    ByteString interrupt(String operation) {
        return request(field(4, UnknownFieldSet.Field.newBuilder().addVarint(INTERRUPT_BY_OPERATION_ID))
                .concat(field(6, operation)));
    }

    ByteString release() {
        return request(ByteString.EMPTY);
    }

    /** The Arrow stream in a response, if it carries rows. */
    static Optional<ByteBuffer> arrowBatch(ByteString response) {
        return find(response, 2).flatMap(batch -> find(batch, 2)).map(ByteString::asReadOnlyByteBuffer);
    }

    private ByteString request(ByteString rest) {
        return field(1, session).concat(field(2, field(1, user))).concat(rest);
    }

    private static Optional<ByteString> find(ByteString message, int number) {
        try {
            return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList().stream()
                    .findFirst();
        } catch (InvalidProtocolBufferException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static ByteString field(int number, String text) {
        return field(number, ByteString.copyFromUtf8(text));
    }

    private static ByteString field(int number, ByteString content) {
        return field(number, UnknownFieldSet.Field.newBuilder().addLengthDelimited(content));
    }

    private static ByteString field(int number, UnknownFieldSet.Field.Builder value) {
        return value.build().toByteString(number);
    }
}
