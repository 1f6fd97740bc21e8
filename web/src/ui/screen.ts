/** As on a small laptop, where fewer views fit side by side and rows must be low. */
export const isSmallScreen = () => globalThis.innerWidth < 1500 || globalThis.innerHeight < 800;
