/** The view that this window shows, if it is a pop-out. A report uses this without the dock. */
export const poppedView = new URLSearchParams(location.search).get("view");
