/** A page of text, tables and charts, and its printers for the terminal, Markdown and HTML. */
package io.driftscope.report.page;
