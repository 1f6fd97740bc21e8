/** Reads the modules, procedures, types, calls and metrics of Fortran sources. */
package dev.optweave.source.fortran;
