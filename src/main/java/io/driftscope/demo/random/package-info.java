/** The draws behind the demo's rows: times of day, weighted choices, and orders that add up to a given total. */
package io.driftscope.demo.random;
