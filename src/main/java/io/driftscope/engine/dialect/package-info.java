/**
 * Everything that differs between engines. Each has a {@code SqlDialect}, which spells its SQL, and an
 * {@code EngineTraits}, which knows the rest. No other package asks which engine it is dealing with.
 */
package io.driftscope.engine.dialect;
