/** Resolves secrets from the environment and the keychain, and masks credentials in text. */
package io.driftscope.secrets;
