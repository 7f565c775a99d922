package io.driftscope.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.driftscope.task.UserException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;

/**
 * Turns stored properties into usable ones and back, for catalogs and engines alike, and keeps every secret that it has
 * seen out of messages. An owner is a phrase such as "catalog prod" or "engine trino". Calls may block.
 */
public final class Secrets {
    /** Asks the user. Empty if there is nobody to ask, or they decline. */
    public interface Prompt {
        Optional<String> ask(String owner, String key);
    }

    /**
     * Properties that are safe to write down.
     *
     * @param askedEachRun the keys whose secrets no keychain took
     */
    public record Protected(Map<String, String> properties, List<String> askedEachRun) {}

    private record Account(String owner, String key) {
        String name() {
            return owner + ": " + key;
        }
    }

    private static final int SHORTEST_MASKED = 4;

    private final Map<String, String> environment;
    private final Keychain keychain;
    private final Map<Account, String> thisRun = new ConcurrentHashMap<>();
    private final Set<Account> unconfirmed = ConcurrentHashMap.newKeySet();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Object asking = new Object();
    private volatile Prompt prompt;

    public Secrets(Map<String, String> environment, Keychain keychain, Prompt prompt) {
        this.environment = environment;
        this.keychain = keychain;
        this.prompt = prompt;
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** The window asks in a dialog instead of on the terminal. */
    public void askWith(Prompt other) {
        prompt = other;
    }

    /** Fills in each {@code ${ENV_VAR}}, and each {@code ${secret}} from the keychain or by asking. */
    public Map<String, String> resolve(String owner, Map<String, String> properties) {
        Map<String, String> resolved = new LinkedHashMap<>();
        properties.forEach((key, stored) -> {
            String value = SecretValues.REFERENCE
                    .matcher(stored)
                    .replaceAll(reference -> Matcher.quoteReplacement(
                            reference.group().equals(SecretValues.KEPT)
                                    ? kept(new Account(owner, key))
                                    : variable(reference.group(1), owner, key)));
            conceal(key, value);
            resolved.put(key, value);
        });
        return resolved;
    }

    /** Fills in the variables that are set, and leaves the rest. It never blocks or fails. */
    public Map<String, String> withKnownVariables(Map<String, String> properties) {
        Map<String, String> filled = new LinkedHashMap<>(properties);
        filled.replaceAll((key, stored) -> SecretValues.REFERENCE
                .matcher(stored)
                .replaceAll(reference ->
                        Matcher.quoteReplacement(environment.getOrDefault(reference.group(1), reference.group()))));
        return filled;
    }

    private String variable(String name, String owner, String key) {
        String value = environment.get(name);
        if (value == null) {
            throw new UserException(
                    "The " + owner + " takes " + key + " from the environment variable " + name + ", which is not set.",
                    "Set it, and start Driftscope again.");
        }
        return value;
    }

    private String kept(Account account) {
        String known = thisRun.get(account);
        if (known != null) {
            return known;
        }
        synchronized (asking) {
            String secret = Optional.ofNullable(thisRun.get(account))
                    .or(() -> keychain.find(account.name()))
                    .orElseGet(() -> asked(account));
            thisRun.put(account, secret);
            return secret;
        }
    }

    private String asked(Account account) {
        String secret = prompt.ask(account.owner(), account.key())
                .filter(answer -> !answer.isEmpty())
                .orElseThrow(
                        () -> new UserException(
                                "The " + account.owner() + " needs its " + account.key()
                                        + ", which is not in this machine's keychain and was not entered.",
                                "Enter it when asked, or set the property to ${NAME} to take it from an environment variable."));
        unconfirmed.add(account);
        return secret;
    }

    /** The owner's secrets worked, so those that were typed in go to the keychain, if there is one. */
    public void accepted(String owner) {
        for (Account account : List.copyOf(unconfirmed)) {
            String secret = thisRun.get(account);
            if (account.owner().equals(owner) && unconfirmed.remove(account) && secret != null) {
                keychain.store(account.name(), secret);
            }
        }
    }

    /** The owner's secrets were refused, so the next try looks them up or asks again. */
    public void refused(String owner) {
        thisRun.keySet().removeIf(account -> account.owner().equals(owner));
        unconfirmed.removeIf(account -> account.owner().equals(owner));
    }

    /** Moves each secret in plain text to the keychain, or holds it for this run, and leaves {@code ${secret}}. */
    public Protected protect(String owner, Map<String, String> properties) {
        Map<String, String> storable = new LinkedHashMap<>(properties);
        List<String> askedEachRun = new ArrayList<>();
        properties.forEach((key, value) -> {
            if (SecretValues.isExposed(key, value)) {
                Account account = new Account(owner, key);
                String secret =
                        requireNonNull(resolve(owner, Map.of(key, value)).get(key));
                thisRun.put(account, secret);
                if (!keychain.store(account.name(), secret)) {
                    askedEachRun.add(key);
                }
                storable.put(key, SecretValues.KEPT);
            }
        });
        return new Protected(storable, askedEachRun);
    }

    /** Removes from the keychain the secrets that these stored properties refer to. */
    public void forget(String owner, Map<String, String> properties) {
        properties.forEach((key, value) -> {
            if (value.contains(SecretValues.KEPT)) {
                Account account = new Account(owner, key);
                thisRun.remove(account);
                keychain.remove(account.name());
            }
        });
    }

    /** Masks the property's secret from now on, as for one that a server handed out. */
    public void conceal(String key, String value) {
        List<String> secrets = new ArrayList<>(SecretValues.insideAddress(value));
        if (SecretValues.isSecret(key)) {
            secrets.addAll(
                    List.of(value, value.substring(value.indexOf(':') + 1), value.substring(value.indexOf(' ') + 1)));
        }
        for (String secret : secrets) {
            if (secret.length() >= SHORTEST_MASKED) {
                seen.addAll(List.of(
                        secret,
                        URLEncoder.encode(secret, UTF_8),
                        Base64.getEncoder().encodeToString(secret.getBytes(UTF_8))));
            }
        }
    }

    public String redact(String text) {
        String safe = text;
        for (String secret : seen.stream()
                .filter(text::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            safe = safe.replace(secret, CredentialMask.MASK);
        }
        return CredentialMask.inAddresses(safe);
    }

    /**
     * The same failure with secrets masked in its message. Its cause keeps the stack trace, but not the other causes.
     */
    public UserException redact(UserException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        Throwable cause = new IllegalStateException(redact(root.toString()));
        cause.setStackTrace(root.getStackTrace());
        return new UserException(redact(failure.problem()), redact(failure.advice()), cause);
    }
}
