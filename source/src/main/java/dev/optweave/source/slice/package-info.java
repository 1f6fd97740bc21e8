/** Control flow, def-use chains and slices of C and C++ functions. */
package dev.optweave.source.slice;
