/** Applies position deletes, deletion vectors and equality deletes. */
package io.driftscope.scan.deletes;
