/** The places that dbt's artifacts are read from: folders, zip files and buckets. */
package io.driftscope.dbt.store;
