package dev.optweave.mesh.netcdf;

/** An axis that variables share. An unlimited one is as long as what has been written. */
public record Dimension(String name, int length, boolean isUnlimited) {}
