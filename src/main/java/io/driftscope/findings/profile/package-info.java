/** Works out each load's net row changes in SQL, and sums them up in a compact profile that is kept on disk. */
package io.driftscope.findings.profile;
