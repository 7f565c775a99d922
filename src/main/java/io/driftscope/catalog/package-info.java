/** Finds and opens tables: in folders, in object stores and through catalogs. It never writes to them. */
package io.driftscope.catalog;
