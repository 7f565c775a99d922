/** Reads the catalog settings of PyIceberg, Spark and Trino. */
package io.driftscope.settings.importer;
