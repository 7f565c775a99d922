/** Presents any data or delete file, local or remote, as a Parquet file on this machine. */
package io.driftscope.scan.parquet;
