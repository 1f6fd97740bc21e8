/** Reads and writes the graph and part files of METIS, which MPAS uses too. */
package dev.optweave.mesh.metis;
