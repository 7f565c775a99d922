/** Verifies a bundle, on its own and against its table. A bundle is untrusted input. */
package io.driftscope.bundle.inspection;
