/** A simulation's mesh, and how its cells are shared among ranks. */
package dev.optweave.mesh;
