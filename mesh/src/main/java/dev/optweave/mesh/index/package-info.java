/** The .mpas index, which lists a mesh, its partitions and files of values. */
package dev.optweave.mesh.index;
