/** Has an engine read the rows in which findings are sought. {@code RemoteRows} is the way in. */
package io.driftscope.findings.engine;
