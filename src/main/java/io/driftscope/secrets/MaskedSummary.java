package io.driftscope.secrets;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot's summary, whose credentials are masked when it is first read. Masking is slow, and a table may have a
 * hundred thousand snapshots of which few are ever shown.
 */
public final class MaskedSummary extends AbstractMap<String, String> {
    private final Map<String, String> recorded;
    private @Nullable Map<String, String> masked;

    public MaskedSummary(Map<String, String> recorded) {
        this.recorded = recorded;
    }

    private synchronized Map<String, String> masked() {
        if (masked == null) {
            masked = CredentialMask.inProperties(recorded);
        }
        return masked;
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
        return masked().entrySet();
    }

    /** Until the whole summary has been read, this masks the one value alone. */
    @Override
    public synchronized @Nullable String get(@Nullable Object key) {
        if (masked != null) {
            return masked.get(key);
        }
        return key instanceof String name && recorded.containsKey(name)
                ? CredentialMask.inProperty(name, recorded.getOrDefault(name, ""))
                : null;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }
}
