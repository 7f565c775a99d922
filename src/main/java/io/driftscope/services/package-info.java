/** The parts that the commands and the window both work with, as one value. */
package io.driftscope.services;
