package io.driftscope.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spark through Spark Connect, at {@code sc://host:port/;use_ssl=true;token=…}. The protocol is spoken directly: four
 * calls are all that is needed, and Spark's own client brings 81 MB and a Scala runtime.
 */
public final class SparkLink implements Link {
    private static final Pattern ADDRESS = Pattern.compile("sc://(\\[[^]]+]|[^/:;]+)(?::(\\d{1,5}))?/?((?:;[^;]*)*)");
    private static final int DEFAULT_PORT = 15002;
    private static final long CONNECT_SECONDS = 60;
    private static final long FAREWELL_SECONDS = 3;

    private final ManagedChannel transport;
    private final Channel channel;
    private final SparkMessages messages;

    public SparkLink(EngineProfile profile) {
        Matcher address = ADDRESS.matcher(profile.property(EngineProfile.URL).orElseThrow());
        if (!address.matches()) {
            throw new UserException(
                    "The url of " + profile.name() + " is not a valid Spark Connect address.",
                    "Write it as sc://host:15002.");
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String parameter : address.group(3).split(";", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                parameters.put(pair[0], URLDecoder.decode(pair[1].replace("+", "%2B"), UTF_8));
            }
        }
        profile.property("token").ifPresent(token -> parameters.put("token", token));
        String host = address.group(1);
        // As in Spark's own client, a token travels in the clear to this machine only.
        boolean secure = Boolean.parseBoolean(parameters.remove("use_ssl"))
                || (parameters.containsKey("token") && !host.matches("localhost|127\\.0\\.0\\.1"));
        NettyChannelBuilder builder = NettyChannelBuilder.forAddress(
                        host, address.group(2) == null ? DEFAULT_PORT : Integer.parseInt(address.group(2)))
                .maxInboundMessageSize(128 << 20)
                .maxInboundMetadataSize(1 << 20)
                .keepAliveTime(6, TimeUnit.MINUTES);
        String user = requireNonNullElse(parameters.remove("user_id"), System.getProperty("user.name"));
        this.messages = new SparkMessages(
                UUID.randomUUID().toString(), profile.property("user").orElse(user));
        Metadata headers = new Metadata();
        parameters.forEach((key, value) -> headers.put(
                Metadata.Key.of(key.equals("token") ? "authorization" : key, Metadata.ASCII_STRING_MARSHALLER),
                key.equals("token") ? "Bearer " + value : value));
        this.transport = (secure ? builder.useTransportSecurity() : builder.usePlaintext()).build();
        this.channel = ClientInterceptors.intercept(transport, MetadataUtils.newAttachHeadersInterceptor(headers));
        try {
            call("Config", messages.set("spark.sql.session.timeZone", "UTC"), CONNECT_SECONDS);
        } catch (StatusRuntimeException failure) {
            transport.shutdownNow();
            throw failure;
        }
    }

    @Override
    public Heading stream(String sql, Progress progress, Consumer<List<@Nullable String>> reader) {
        String operation = UUID.randomUUID().toString();
        io.grpc.Context.CancellableContext stream = io.grpc.Context.current().withCancellation();
        Progress.Registration registration = progress.onCancel(() -> {
            tell("Interrupt", messages.interrupt(operation));
            // Spark also stops a query whose stream ends, which covers one that it had not registered yet.
            stream.cancel(null);
        });
        io.grpc.Context previous = stream.attach();
        try {
            progress.stopIfCancelled();
            JsonRows rows = new JsonRows(reader);
            Iterator<ByteString> responses = ClientCalls.blockingServerStreamingCall(
                    channel,
                    SparkMessages.method("ExecutePlan", true),
                    CallOptions.DEFAULT,
                    messages.execute(sql, operation));
            while (responses.hasNext()) {
                SparkMessages.arrowBatch(responses.next())
                        .ifPresent(batch -> ArrowStrings.read(batch).forEach(rows::add));
            }
            return new Heading(rows.columns(), Optional.of(operation));
        } finally {
            registration.end();
            stream.detachAndCancel(previous, null);
        }
    }

    @Override
    public Optional<String> version(Progress progress) throws SQLException {
        return run("SELECT version()", progress).single().map(version -> version.replaceFirst(" .*", ""));
    }

    private void call(String method, ByteString request, long seconds) {
        ClientCalls.blockingUnaryCall(
                channel,
                SparkMessages.method(method, false),
                CallOptions.DEFAULT.withDeadlineAfter(seconds, TimeUnit.SECONDS),
                request);
    }

    private void tell(String method, ByteString request) {
        try {
            call(method, request, FAREWELL_SECONDS);
        } catch (StatusRuntimeException gone) {
            // A server that is down, or too old for the call, tidies up by itself.
        }
    }

    @Override
    public void close() {
        tell("ReleaseSession", messages.release());
        transport.shutdownNow();
    }
}
