/** Progress, cancellation, errors for users, and private temporary folders. */
package io.driftscope.task;
