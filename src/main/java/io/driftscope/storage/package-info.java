/** Reads from object stores, within a download limit and through a bounded cache. */
package io.driftscope.storage;
