/**
 * What a run did that the table's earlier runs did not. This package has the results. Its sub-packages produce them, in
 * the order {@code shape}, {@code profile}, {@code detect}, {@code effect}, and {@code search} puts those steps together.
 */
package io.driftscope.findings;
