/** Settles a table's key and event time, from what the user said or else from its rows. */
package io.driftscope.roles;
