package io.driftscope.secrets;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The macOS Keychain, the Windows Credential Manager or a Linux Secret Service, looked for at first use. */
public final class SystemKeychain implements Keychain {
    private static final String SERVICE = "Driftscope";

    private @Nullable Keyring keyring;
    private boolean lookedFor;

    private synchronized Optional<Keyring> keyring() {
        if (!lookedFor) {
            lookedFor = true;
            try {
                keyring = Keyring.create();
            } catch (BackendNotSupportedException | RuntimeException | LinkageError absent) {
                keyring = null;
            }
        }
        return Optional.ofNullable(keyring);
    }

    @Override
    public Optional<String> find(String account) {
        try {
            return keyring().isEmpty()
                    ? Optional.empty()
                    : Optional.ofNullable(keyring().orElseThrow().getPassword(SERVICE, account));
        } catch (PasswordAccessException | RuntimeException absentOrLocked) {
            return Optional.empty();
        }
    }

    @Override
    public boolean store(String account, String secret) {
        try {
            if (keyring().isPresent()) {
                keyring().orElseThrow().setPassword(SERVICE, account, secret);
            }
            return find(account).filter(secret::equals).isPresent();
        } catch (PasswordAccessException | RuntimeException locked) {
            return false;
        }
    }

    @Override
    public void remove(String account) {
        try {
            if (keyring().isPresent()) {
                keyring().orElseThrow().deletePassword(SERVICE, account);
            }
        } catch (PasswordAccessException | RuntimeException absent) {
            // There was nothing to remove.
        }
    }
}
