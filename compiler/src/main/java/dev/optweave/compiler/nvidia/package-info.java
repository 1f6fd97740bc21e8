/** Reads the -Minfo messages of NVIDIA's and PGI's compilers. */
package dev.optweave.compiler.nvidia;
