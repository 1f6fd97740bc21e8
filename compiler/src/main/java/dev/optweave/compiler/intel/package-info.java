/** Reads the .optrpt reports of Intel's classic and oneAPI compilers. */
package dev.optweave.compiler.intel;
