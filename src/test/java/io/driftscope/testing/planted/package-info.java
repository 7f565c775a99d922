/** Seeded, noisy tables of events, and faults to plant in them whose run, segment and effect are known. */
package io.driftscope.testing.planted;
