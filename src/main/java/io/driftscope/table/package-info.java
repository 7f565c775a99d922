/** The central types: an open table, a version of it, and a comparison of two versions. */
package io.driftscope.table;
