/** One client for each kind of catalog. */
package io.driftscope.catalog.client;
