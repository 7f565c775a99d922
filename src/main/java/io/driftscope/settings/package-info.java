/** The settings file that a team shares: catalogs, engines and what is known about each table. */
package io.driftscope.settings;
