/** The demo lake: its tables, their rows and the incident that they lead up to. */
package io.driftscope.demo;
