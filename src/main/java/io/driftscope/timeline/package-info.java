/**
 * What a table's metadata tells about its history. {@link io.driftscope.timeline.Run} is the only source of the state
 * before a commit.
 */
package io.driftscope.timeline;
