/** Reads the variables of NetCDF files: classic, 64-bit offset, CDF-5 and NetCDF-4. */
package dev.optweave.mesh.netcdf;
