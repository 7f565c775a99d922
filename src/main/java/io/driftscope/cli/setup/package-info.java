/** The commands that list tables and manage catalogs, engines, KPIs, the download cache and the demo lake. */
package io.driftscope.cli.setup;
