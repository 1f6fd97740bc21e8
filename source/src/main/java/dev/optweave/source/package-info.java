/** Reads C, C++ and Fortran source text. */
package dev.optweave.source;
