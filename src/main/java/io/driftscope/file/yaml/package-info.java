/** Reads and edits YAML files that people also edit, keeping their comments. */
package io.driftscope.file.yaml;
