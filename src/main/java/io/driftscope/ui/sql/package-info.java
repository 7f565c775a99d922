/** The SQL tab. */
package io.driftscope.ui.sql;
