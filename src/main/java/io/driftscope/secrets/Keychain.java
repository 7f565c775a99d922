package io.driftscope.secrets;

import java.util.Optional;

/** A place that keeps secrets between runs. Calls may block, so none belongs on the FX thread. */
public interface Keychain {
    Optional<String> find(String account);

    /** Returns whether the secret was stored. */
    boolean store(String account, String secret);

    void remove(String account);

    /** A keychain that stores nothing, for a machine without one. */
    static Keychain none() {
        return new Keychain() {
            @Override
            public Optional<String> find(String account) {
                return Optional.empty();
            }

            @Override
            public boolean store(String account, String secret) {
                return false;
            }

            @Override
            public void remove(String account) {}
        };
    }
}
